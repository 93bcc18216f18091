use serde::{Deserialize, Serialize};
use tickwright::Rng;

/// What a match is set up with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(crate) mode: Mode,
    pub(crate) seconds: u32,
    pub(crate) crates: u8,
    /// How hard the pitch rocks, like a ship's deck, in metres a second each second.
    pub(crate) swell: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mode {
    Ball,
    Hunt,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { mode: Mode::Ball, seconds: 120, crates: 8, swell: 0.0 }
    }
}

impl Settings {
    /// A match of `ball` that lasts this long.
    pub fn ball(seconds: u32) -> Settings {
        Settings { seconds, ..Settings::default() }
    }

    /// A hunt that lasts this long.
    pub fn hunt(seconds: u32) -> Settings {
        Settings { mode: Mode::Hunt, seconds, ..Settings::default() }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if !(5..=3600).contains(&self.seconds) {
            Err("a match lasts from 5 to 3600 seconds".into())
        } else if self.crates > 60 {
            Err("there is room for 60 crates".into())
        } else if !(0.0..=10.0).contains(&self.swell) {
            Err("the swell is from 0 to 10".into())
        } else {
            Ok(())
        }
    }

    pub(crate) fn random(rng: &mut Rng) -> Settings {
        Settings {
            seconds: 30 + rng.below(60),
            crates: rng.below(24) as u8,
            swell: if rng.chance(25) { 2.5 } else { 0.0 },
            mode: if rng.chance(50) { Mode::Ball } else { Mode::Hunt },
        }
    }
}

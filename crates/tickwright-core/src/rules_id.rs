use std::any::TypeId;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::state::Floats;
use crate::{Controls, Game, Seat};

/// Names one version of a game's rules, such as `pong-2-5f0c1e9b7a33d410`: its name, its declared
/// version, and a hash of its tick rate, seats, controls, fixed data, physics library and bound on lag.
///
/// It holds only lower-case letters, digits and hyphens, so it is safe in a URL or a file name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct RulesId(String);

const MAX_NAME_BYTES: usize = 40;
const MAX_BYTES: usize = MAX_NAME_BYTES + "-4294967295-0123456789abcdef".len();

impl RulesId {
    /// The id of `G`. A game whose constants are out of range fails to compile here.
    ///
    /// # Panics
    /// If the game's fixed data holds a float, and it has not set [`Game::FLOATS`].
    pub fn of<G: Game>() -> RulesId {
        const {
            assert!(
                G::NAME.len() <= MAX_NAME_BYTES && is_plain(G::NAME),
                "Game::NAME must be 1 to 40 lower-case letters, digits and hyphens"
            );
            assert!(G::TICK_RATE >= 1 && G::TICK_RATE <= 240, "Game::TICK_RATE must be 1 to 240");
            let min = *G::SEATS.start();
            let max = *G::SEATS.end();
            assert!(
                min >= 1 && min <= max && max as usize <= Seat::LIMIT,
                "Game::SEATS must lie within 1 to 64"
            );
            assert!(
                G::SPECTATOR_DELAY_SECONDS <= 600,
                "Game::SPECTATOR_DELAY_SECONDS must be at most 600"
            );
            assert!(
                G::MAX_SECONDS >= 1 && G::MAX_SECONDS <= 7 * 24 * 3600,
                "Game::MAX_SECONDS must be from a second to a week"
            );
        }
        // Rooms ask often, and a game's fixed data may be large.
        thread_local!(static KNOWN: RefCell<BTreeMap<TypeId, RulesId>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            known.entry(TypeId::of::<G>()).or_insert_with(RulesId::compute::<G>).clone()
        })
    }

    fn compute<G: Game>() -> RulesId {
        let controls = (G::Controls::BUTTONS, G::Controls::AXES);
        let fixed = (G::TICK_RATE, G::SEATS.into_inner(), controls, G::data());
        let hash = match (G::PHYSICS, G::MAX_LAG_TICKS) {
            (None, 0) => Floats::of::<G>().hash(&fixed),
            (Some(library), 0) => Floats::of::<G>().hash(&(fixed, library)),
            later => Floats::of::<G>().hash(&(fixed, later)),
        };
        let fixed = hash
            .unwrap_or_else(|error| panic!("the fixed data of {} is unusable: {error}", G::NAME));
        RulesId(format!("{}-{}-{fixed:016x}", G::NAME, G::VERSION))
    }

    /// The id as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for RulesId {
    type Error = &'static str;

    fn try_from(text: String) -> Result<RulesId, Self::Error> {
        let valid = text.len() <= MAX_BYTES && is_plain(&text);
        if valid { Ok(RulesId(text)) } else { Err("not a rules id") }
    }
}

impl fmt::Display for RulesId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

const fn is_plain(text: &str) -> bool {
    let mut rest = text.as_bytes();
    while let [b'a'..=b'z' | b'0'..=b'9' | b'-', tail @ ..] = rest {
        rest = tail;
    }
    !text.is_empty() && rest.is_empty()
}

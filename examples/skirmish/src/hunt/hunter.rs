//! One hunter: running, aiming, firing, falling and getting up again.

use serde::{Deserialize, Serialize};
use tickwright::{Angle, Mpx, Rng, Segment, Vec2};

use super::maze;
use crate::{Look, Pad};

pub(super) const RADIUS: Mpx = Mpx::px(16);
/// How far a hunter runs in a tick.
pub(super) const SPEED: Mpx = Mpx(3500);
const FULL_HEALTH: u8 = 3;
const RELOAD_TICKS: u8 = 24;
const FALLEN_TICKS: u8 = 120;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Hunter {
    pub(super) at: Vec2,
    pub(super) aim: Angle,
    pub(super) health: u8,
    /// A number that changes when they get up. Nothing blends or hits from one life to the next.
    pub(super) life: u16,
    /// The ticks until they can fire again, or if they have fallen until they get up.
    wait_ticks: u8,
    pub(super) score: i32,
    pub(super) look: Option<Look>,
}

impl Hunter {
    pub(super) fn new(look: Option<Look>, rng: &mut Rng) -> Hunter {
        let at = maze::random_crossing(rng);
        Hunter { at, aim: Angle::ZERO, health: FULL_HEALTH, life: 0, wait_ticks: 0, score: 0, look }
    }

    pub(super) fn is_standing(&self) -> bool {
        self.health > 0
    }

    /// The hunter without what others cannot tell by looking.
    pub(super) fn outside(&self) -> Hunter {
        Hunter { wait_ticks: 0, score: 0, ..*self }
    }

    /// Aims, fires and runs, in that order, so that a shot leaves from where the player saw themselves.
    /// Gives the line of the shot, as far as the first wall.
    pub(super) fn step(&mut self, pad: Pad) -> Option<Segment> {
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        if !self.is_standing() {
            return None;
        }
        let run = Vec2::from_stick(pad.x, pad.y, SPEED);
        let aim = Vec2::from_stick(pad.aim_x, pad.aim_y, maze::SIGHT);
        if let Some(direction) = [aim, run].into_iter().find(|stick| *stick != Vec2::ZERO) {
            self.aim = direction.angle();
        }
        let mut shot = None;
        if pad.strike && self.wait_ticks == 0 {
            self.wait_ticks = RELOAD_TICKS;
            shot = Some(maze::line_of_fire(self.at, self.aim));
        }
        self.at = maze::slide(self.at, run);
        shot
    }

    /// Takes a hit, and says whether it was the last.
    pub(super) fn wound(&mut self) -> bool {
        self.health -= 1;
        if self.health == 0 {
            self.wait_ticks = FALLEN_TICKS;
        }
        self.health == 0
    }

    /// Gets up somewhere else, once it is time. It takes the secret generator, so no browser can
    /// predict it.
    pub(super) fn recover(&mut self, rng: &mut Rng) {
        if !self.is_standing() && self.wait_ticks == 0 {
            *self = Hunter {
                score: self.score,
                life: self.life.wrapping_add(1),
                ..Hunter::new(self.look, rng)
            };
        }
    }
}

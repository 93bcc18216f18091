//! How a boat handles.

use serde::{Deserialize, Serialize};
use tickwright::{Angle, Circle, Mpx, Presence, Seat, Tick, Vec2};

use crate::Sticks;
use crate::pond::{MIDDLE, POND, Shot};

const THRUST: Mpx = Mpx(1300);
const DASH_SPEED: Mpx = Mpx::px(17);
const DASH_COOLDOWN_TICKS: u8 = 60;
const RELOAD_TICKS: u8 = 16;
pub(crate) const SHOT_SPEED: Mpx = Mpx::px(15);
pub(crate) const SHOT_TICKS: u32 = 24;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Boat {
    pub(crate) presence: Presence,
    pub(crate) hull: Circle,
    pub(crate) velocity: Vec2,
    pub(crate) heading: Angle,
    pub(crate) aim: Angle,
    pub(crate) pearls: i32,
    /// Ticks until the boat can be hit.
    pub(crate) shield: u8,
    /// Ticks until the boat can dash.
    pub(crate) winded: u8,
    /// Ticks until the boat can fire.
    pub(crate) reload: u8,
}

impl Boat {
    /// Makes a boat at this seat's starting place. The second seat's is opposite the first's.
    pub(crate) fn launch(seat: Seat) -> Boat {
        let bearing = Angle::degrees([180, 0, 270, 90, 215, 35, 325, 145][seat.index()]);
        let at = MIDDLE + Vec2::new(bearing.cos(Mpx::px(400)), bearing.sin(Mpx::px(220)));
        let heading = (MIDDLE - at).angle();
        let hull = Circle::new(at, hull_radius(0));
        Boat {
            presence: Presence::Present,
            hull,
            heading,
            aim: heading,
            shield: 45,
            ..Boat::default()
        }
    }

    /// Whether the boat takes part. One whose player is cut off does not, but keeps its pearls.
    pub(crate) fn is_in_play(&self) -> bool {
        self.presence == Presence::Present
    }

    pub(crate) fn sail(&mut self, sticks: Sticks, dashes: bool) {
        for timer in [&mut self.shield, &mut self.winded, &mut self.reload] {
            *timer = timer.saturating_sub(1);
        }
        let thrust = Vec2::from_stick(sticks.x, sticks.y, THRUST);
        if thrust != Vec2::ZERO {
            self.heading = self.heading.turned_toward(thrust.angle(), Angle::degrees(20));
        }
        self.velocity = self.velocity.pct(82) + thrust;
        if dashes && self.winded == 0 {
            self.velocity = Vec2::polar(self.heading, DASH_SPEED);
            self.winded = DASH_COOLDOWN_TICKS;
        }
        self.hull = Circle::new(self.hull.centre + self.velocity, hull_radius(self.pearls));
        self.hull.centre = POND.clear_position(self.hull);
    }

    /// Aims the cannon with the second stick, and fires it if that is pushed at least half way.
    pub(crate) fn fire(&mut self, sticks: Sticks, owner: Seat, now: Tick) -> Option<Shot> {
        let aim_stick = Vec2::from_stick(sticks.aim_x, sticks.aim_y, Mpx(1000));
        if aim_stick != Vec2::ZERO {
            self.aim = aim_stick.angle();
        }
        if aim_stick.length() < Mpx(500) || self.reload > 0 {
            return None;
        }
        self.reload = RELOAD_TICKS;
        let muzzle = self.hull.centre + Vec2::polar(self.aim, self.hull.radius);
        let body = Circle::new(muzzle, Mpx::px(5));
        let velocity = Vec2::polar(self.aim, SHOT_SPEED);
        Some(Shot { owner, sinks: now.0 + SHOT_TICKS, body, velocity })
    }
}

/// The radius of a boat with this many pearls. A rich boat is a bigger target, so others catch up.
fn hull_radius(pearls: i32) -> Mpx {
    Mpx::px(15) + Mpx(500) * pearls.min(40)
}

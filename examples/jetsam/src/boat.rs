//! How a boat handles.

use serde::{Deserialize, Serialize};
use tickwright::{Angle, Circle, Mpx, Presence, Seat, Tick, Vec2};

use crate::Sticks;
use crate::pond::{MIDDLE, POND, Shot};

const THRUST: Mpx = Mpx(1300);
const DASH: Mpx = Mpx::px(17);
const DASH_TICKS: u8 = 60;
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
    /// Ticks until it can be hit, can dash and can fire.
    pub(crate) shield: u8,
    pub(crate) winded: u8,
    pub(crate) reload: u8,
}

impl Boat {
    /// Each seat has its own mooring, and the second is across the pond from the first.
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

    /// A boat whose player is cut off keeps its pearls, and is out of play until they are back.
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
            (self.velocity, self.winded) = (Vec2::polar(self.heading, DASH), DASH_TICKS);
        }
        self.hull = Circle::new(self.hull.centre + self.velocity, hull_radius(self.pearls));
        self.hull.centre = POND.afloat(self.hull);
    }

    /// The cannon points where the second stick does, and fires while that is pushed half way.
    pub(crate) fn fire(&mut self, sticks: Sticks, owner: Seat, now: Tick) -> Option<Shot> {
        let push = Vec2::from_stick(sticks.aim_x, sticks.aim_y, Mpx(1000));
        if push != Vec2::ZERO {
            self.aim = push.angle();
        }
        (push.length() >= Mpx(500) && self.reload == 0).then(|| {
            self.reload = RELOAD_TICKS;
            let muzzle = self.hull.centre + Vec2::polar(self.aim, self.hull.radius);
            let (body, velocity) =
                (Circle::new(muzzle, Mpx::px(5)), Vec2::polar(self.aim, SHOT_SPEED));
            Shot { owner, sinks: now.0 + SHOT_TICKS, body, velocity }
        })
    }
}

/// A laden boat is a bigger target, which lets a newcomer catch up.
fn hull_radius(pearls: i32) -> Mpx {
    Mpx::px(15) + Mpx(500) * pearls.min(40)
}

//! Thrown things. Each fighter has at most one in the air.

use serde::{Deserialize, Serialize};
use tickwright::{Blend, Context, Mpx, Seat};

use crate::fighter::Fighter;
use crate::geometry::{Direction, Rect, Velocity};
use crate::moves::{Effect, Move, MoveId};
use crate::stage::WALL;
use crate::{Event, FighterId, Overtime};

const LOB_GRAVITY: Mpx = Mpx(700);
/// How far past a wall something flies before it is gone.
const OUT_OF_SIGHT: Mpx = Mpx::px(160);
/// The least time between two hits of one projectile.
pub(crate) const REHIT_TICKS: u8 = 4;

/// Something that can be thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ProjectileId {
    Coffee,
    PaperPlane,
    Calculator,
    PaperStorm,
}

/// How a projectile flies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Flight {
    pub(crate) id: ProjectileId,
    speed: Velocity,
    gravity: Mpx,
    life_ticks: u8,
}

/// A projectile in flight. Its position is a function of its age, so flying changes only one word
/// of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Projectile {
    pub(crate) age: u8,
    /// How many more times the projectile can hit. It is 0 when there is nothing in the air.
    pub(crate) hits_left: u8,
    /// The age from which the projectile can hit.
    armed_at: u8,
    /// Where the thrower's feet were, less any distance that a victim has held the projectile up.
    pub(crate) from_x: Mpx,
    pub(crate) heading: Direction,
    move_id: MoveId,
    thrower: FighterId,
}

impl Flight {
    /// Makes a flight that goes straight ahead, at `speed` pixels a tick.
    pub(crate) const fn level(id: ProjectileId, speed: i32) -> Flight {
        Flight { id, speed: Velocity::px(speed, 0), gravity: Mpx::ZERO, life_ticks: 200 }
    }

    pub(crate) const fn lobbed(self, up: i32) -> Flight {
        Flight { speed: Velocity { y: Mpx::px(up), ..self.speed }, gravity: LOB_GRAVITY, ..self }
    }

    pub(crate) const fn lasting(self, life_ticks: u8) -> Flight {
        Flight { life_ticks, ..self }
    }

    pub(crate) fn is_level(self) -> bool {
        self.gravity == Mpx::ZERO
    }
}

impl Projectile {
    pub(crate) const NONE: Projectile = Projectile {
        age: 0,
        hits_left: 0,
        armed_at: 0,
        from_x: Mpx::ZERO,
        heading: Direction::Right,
        move_id: MoveId::Special,
        thrower: FighterId::Intern,
    };

    /// The projectile that `thrower` lets go of on this tick, if there is one.
    pub(crate) fn thrown_by(thrower: &Fighter) -> Option<Projectile> {
        let move_data =
            thrower.current_move().filter(|move_data| thrower.age == move_data.startup_ticks)?;
        matches!(move_data.effect, Effect::Toss(_)).then_some(Projectile {
            hits_left: move_data.hits,
            from_x: thrower.x,
            heading: thrower.facing,
            move_id: move_data.id,
            thrower: thrower.id,
            ..Projectile::NONE
        })
    }

    /// The move that threw this projectile.
    pub(crate) fn move_data(&self) -> &'static Move {
        self.thrower.spec().move_data(self.move_id)
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.hits_left > 0
    }

    pub(crate) fn flight(&self) -> Option<Flight> {
        match self.is_flying().then(|| self.move_data().effect) {
            Some(Effect::Toss(flight)) => Some(flight),
            _ => None,
        }
    }

    /// The projectile's box on the stage, if it is in the air.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let Flight { speed, gravity, .. } = self.flight()?;
        let age = i32::from(self.age);
        let x = self.from_x + speed.x * (age * self.heading.sign());
        let y = speed.y * age - gravity * (age * (age - 1) / 2);
        Some(self.move_data().hit_box.placed(x, y, self.heading))
    }

    pub(crate) fn velocity(&self) -> Option<Velocity> {
        let Flight { speed, gravity, .. } = self.flight()?;
        Some(Velocity { x: speed.x * self.heading.sign(), y: speed.y - gravity * self.age.into() })
    }

    /// The projectile's box, if it can hit on this tick.
    pub(crate) fn hit_box(&self) -> Option<Rect> {
        self.bounds().filter(|_| self.age >= self.armed_at)
    }

    pub(crate) fn spend_hit(&mut self) {
        self.hits_left -= 1;
        self.armed_at = self.age + REHIT_TICKS;
        if !self.is_flying() {
            *self = Projectile::NONE;
        }
    }

    /// Between two of its hits, keeps the projectile from leaving `target` behind on this tick.
    fn wait_for(&mut self, target: &Fighter) {
        let Some(speed) = self.velocity() else { return };
        if self.age < self.armed_at && self.is_passing_through(target) {
            // This takes back the step that flying adds.
            self.from_x -= speed.x;
        }
    }

    pub(crate) fn fly(&mut self) {
        let Some(flight) = self.flight() else { return };
        self.age += 1;
        let in_play =
            |at: Rect| at.bottom >= Mpx::ZERO && at.centre().0.abs() < WALL + OUT_OF_SIGHT;
        if self.age == flight.life_ticks || !self.bounds().is_some_and(in_play) {
            *self = Projectile::NONE;
        }
    }

    /// Whether the projectile still touches `target`, but all of it is past their middle.
    fn is_passing_through(&self, target: &Fighter) -> bool {
        let Some(bounds) = self.bounds() else { return false };
        let is_past = match self.heading {
            Direction::Left => bounds.right <= target.x,
            Direction::Right => bounds.left >= target.x,
        };
        is_past && target.struck_at(self.move_id, bounds).is_some()
    }

    /// Moves part of the way to `next` for drawing, if that is the same projectile later on.
    pub(crate) fn blend_toward(&mut self, next: &Projectile, blend: Blend) {
        let same =
            (self.from_x, self.move_id) == (next.from_x, next.move_id) && self.age <= next.age;
        if let Some(speed) = self.velocity().filter(|_| same && next.is_flying()) {
            // Whole ticks go to the age, and the rest of one to where it started.
            let milli_ticks = blend.i32(0, i32::from(next.age - self.age) * 1000);
            self.age += (milli_ticks / 1000) as u8;
            self.from_x += speed.x * (milli_ticks % 1000) / 1000;
        }
    }
}

impl Overtime {
    /// Moves the projectiles, and adds any that are thrown on this tick. Two that meet each lose a
    /// hit.
    pub(crate) fn fly_projectiles(&mut self, context: &mut Context<'_, Overtime>) {
        for (seat, fighter) in Seat::all(2).zip(&self.fighters) {
            let projectile = &mut self.projectiles[seat.index()];
            projectile.wait_for(&self.fighters[1 - seat.index()]);
            projectile.fly();
            if let Some(thrown) = Projectile::thrown_by(fighter)
                && let Some(flight) = thrown.flight()
            {
                *projectile = thrown;
                Event::Toss { seat, id: flight.id }.emit(context);
            }
        }
        let [a, b] = &mut self.projectiles;
        if let Some(shared) = a.bounds().and_then(|place| place.overlap(b.bounds()?)) {
            a.spend_hit();
            b.spend_hit();
            let (x, y) = shared.centre();
            Event::Clash { x, y }.emit(context);
        }
    }
}

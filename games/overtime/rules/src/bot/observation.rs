//! What a bot knows: itself as it is, and the other fighter as it was a moment ago.

use std::collections::VecDeque;

use tickwright::{Mpx, Seat};

use crate::Overtime;
use crate::fighter::{Action, Fighter};
use crate::geometry::Direction;
use crate::moves::{Move, MoveId, Stance};
use crate::projectile::Projectile;
use crate::stage::WALL;

/// How far ahead a bot follows a projectile's flight.
const FORESIGHT_TICKS: u8 = 110;

pub(super) struct Observer {
    delay_ticks: u8,
    /// A sample of each of the last `delay_ticks` ticks and of this one, oldest first.
    samples: VecDeque<Sample>,
}

struct Sample {
    opponent: Fighter,
    projectile: Projectile,
    /// Whether anything moves on the tick after.
    is_moving: bool,
}

/// All that a bot knows when it makes a decision.
pub(super) struct Observation {
    pub(super) me: Fighter,
    /// The other fighter, had it kept going since it was seen.
    pub(super) opponent: Fighter,
    /// The other fighter as it was when it was seen.
    pub(super) seen: Fighter,
    pub(super) toward: Direction,
    incoming: Projectile,
    has_projectile: bool,
}

impl Observer {
    pub(super) fn new(delay_ticks: u8) -> Observer {
        Observer { delay_ticks, samples: VecDeque::with_capacity(usize::from(delay_ticks) + 1) }
    }

    pub(super) fn watch(&mut self, view: &Overtime, seat: Seat) {
        if self.samples.len() > usize::from(self.delay_ticks) {
            self.samples.pop_front();
        }
        let opponent = *view.opponent(seat);
        let projectile = view.projectiles[1 - seat.index()];
        self.samples.push_back(Sample {
            opponent,
            projectile,
            is_moving: view.frozen_ticks() == 0,
        });
    }

    /// Works out what the bot knows on this tick. Call [`watch`](Observer::watch) first.
    pub(super) fn observation(&self, view: &Overtime, seat: Seat) -> Observation {
        let me = view.fighters[seat.index()];
        let Sample { opponent: seen, projectile: mut incoming, .. } = self.samples[0];
        let mut opponent = seen;
        for _ in self.samples.iter().rev().skip(1).filter(|sample| sample.is_moving) {
            extrapolate_up_to(&mut opponent, &me);
            incoming.fly();
            if let Some(thrown) = Projectile::thrown_by(&opponent) {
                incoming = thrown;
            }
        }
        if opponent.action == Action::Free && !opponent.is_airborne() {
            opponent.vx = Mpx::ZERO;
        }
        let toward = match (opponent.x - me.x).signum() {
            _ if me.is_airborne() => me.facing,
            0 => me.facing,
            1 => Direction::Right,
            _ => Direction::Left,
        };
        let has_projectile = view.projectiles[seat.index()].is_flying();
        Observation { me, opponent, seen, toward, incoming, has_projectile }
    }
}

impl Observation {
    /// The distance between the two fighters' feet.
    pub(super) fn gap(&self) -> Mpx {
        (self.opponent.x - self.me.x).abs()
    }

    /// How far the bot's fighter could back away before it meets the wall.
    pub(super) fn room_behind(&self) -> Mpx {
        WALL + self.me.x * self.toward.sign()
    }

    pub(super) fn move_data(&self, id: MoveId) -> &'static Move {
        self.me.spec().move_data(id)
    }

    pub(super) fn can_afford(&self, id: MoveId) -> bool {
        self.me.can_afford(id, self.has_projectile)
    }

    /// In how many ticks `id` would touch if it started now, if it could start and would touch.
    pub(super) fn ticks_to_touch(&self, id: MoveId) -> Option<u8> {
        let in_the_air = id.stance() == Stance::Airborne;
        if in_the_air != self.me.is_airborne() || !self.can_afford(id) {
            return None;
        }
        let mut me = self.me;
        let mut opponent = self.opponent;
        let move_data = self.move_data(id);
        me.facing = self.toward;
        me.perform(id);
        for tick in 1..move_data.recovery_starts() {
            extrapolate_up_to(&mut me, &opponent);
            extrapolate_up_to(&mut opponent, &me);
            if let Some(thrown) = Projectile::thrown_by(&me) {
                return Some(tick + flight_ticks(thrown, opponent)?);
            }
            let Some(move_data) = me.active_move() else { continue };
            let hit_box = me.place(move_data.hit_box);
            let touches = if move_data.is_throw() {
                opponent.is_caught(id, hit_box)
            } else {
                opponent.struck_at(id, hit_box).is_some()
            };
            if touches {
                return Some(tick);
            }
        }
        None
    }

    pub(super) fn reaches(&self, id: MoveId) -> bool {
        self.ticks_to_touch(id).is_some()
    }

    /// In how many ticks the other fighter's projectile will arrive, if the bot stays where it is.
    pub(super) fn ticks_to_impact(&self) -> Option<u8> {
        let mut standing = self.me;
        standing.begin(Action::Free, 0);
        standing.vx = Mpx::ZERO;
        standing.stance = Stance::Standing;
        flight_ticks(self.incoming, standing)
    }
}

/// Moves a fighter on by one tick, as if its player changed nothing.
fn extrapolate(fighter: &mut Fighter) {
    match fighter.advance_action() {
        Some(Action::TakeOff) => fighter.jump(None),
        Some(_) if !fighter.is_airborne() => fighter.vx = Mpx::ZERO,
        _ => {}
    }
    fighter.apply_velocity();
    fighter.x = fighter.x.clamp(-WALL, WALL);
}

/// Moves a fighter on by one tick as if its player changed nothing, but not through `other` on the
/// floor.
fn extrapolate_up_to(fighter: &mut Fighter, other: &Fighter) {
    let before = fighter.x;
    extrapolate(fighter);
    if !fighter.is_airborne() && fighter.push_box().overlap(other.push_box()).is_some() {
        fighter.x = before;
    }
}

fn flight_ticks(mut projectile: Projectile, mut target: Fighter) -> Option<u8> {
    for tick in 0..FORESIGHT_TICKS {
        if target.struck_at(projectile.move_data().id, projectile.bounds()?).is_some() {
            return Some(tick);
        }
        projectile.fly();
        extrapolate(&mut target);
    }
    None
}

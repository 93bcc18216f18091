//! What a bot knows: itself as it is, and the other fighter as it was a moment ago.

use std::collections::VecDeque;

use tickwright::{Mpx, Seat};

use crate::Overtime;
use crate::fighter::{Action, Fighter};
use crate::geometry::Direction;
use crate::moves::{Move, MoveId, Stance};
use crate::projectile::Projectile;
use crate::stage::WALL;

/// How far ahead it follows a projectile.
const FORESIGHT_TICKS: u8 = 110;

pub(super) struct Eyes {
    delay_ticks: u8,
    /// The last `delay_ticks` ticks and this one, oldest first.
    sightings: VecDeque<Sighting>,
}

struct Sighting {
    foe: Fighter,
    projectile: Projectile,
    /// Whether anything moves on the tick after.
    live: bool,
}

/// What a decision is made from.
pub(super) struct Sight {
    pub(super) me: Fighter,
    /// The other fighter, had it kept going since it was seen.
    pub(super) foe: Fighter,
    /// What it was doing when it was seen.
    pub(super) seen: Fighter,
    pub(super) toward: Direction,
    incoming: Projectile,
    has_projectile: bool,
}

impl Eyes {
    pub(super) fn new(delay_ticks: u8) -> Eyes {
        Eyes { delay_ticks, sightings: VecDeque::with_capacity(usize::from(delay_ticks) + 1) }
    }

    pub(super) fn watch(&mut self, view: &Overtime, seat: Seat) {
        if self.sightings.len() > usize::from(self.delay_ticks) {
            self.sightings.pop_front();
        }
        let (foe, projectile) = (*view.foe(seat), view.projectiles[1 - seat.index()]);
        self.sightings.push_back(Sighting { foe, projectile, live: view.frozen_ticks() == 0 });
    }

    /// Call it after [`watch`](Eyes::watch).
    pub(super) fn sight(&self, view: &Overtime, seat: Seat) -> Sight {
        let me = view.fighters[seat.index()];
        let Sighting { foe: seen, projectile: mut incoming, .. } = self.sightings[0];
        let mut foe = seen;
        for _ in self.sightings.iter().rev().skip(1).filter(|sighting| sighting.live) {
            coast(&mut foe, &me);
            incoming.fly();
            if let Some(thrown) = Projectile::thrown_by(&foe) {
                incoming = thrown;
            }
        }
        if foe.action == Action::Free && !foe.is_airborne() {
            foe.vx = Mpx::ZERO;
        }
        let toward = match (foe.x - me.x).signum() {
            _ if me.is_airborne() => me.facing,
            0 => me.facing,
            1 => Direction::Right,
            _ => Direction::Left,
        };
        let has_projectile = view.projectiles[seat.index()].is_flying();
        Sight { me, foe, seen, toward, incoming, has_projectile }
    }
}

impl Sight {
    /// From feet to feet.
    pub(super) fn gap(&self) -> Mpx {
        (self.foe.x - self.me.x).abs()
    }

    /// How far it could back away.
    pub(super) fn room_behind(&self) -> Mpx {
        WALL + self.me.x * self.toward.sign()
    }

    pub(super) fn row(&self, id: MoveId) -> &'static Move {
        self.me.spec().row(id)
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
        let (mut me, mut foe, row) = (self.me, self.foe, self.row(id));
        me.facing = self.toward;
        me.perform(id);
        for tick in 1..row.recovery_starts() {
            coast(&mut me, &foe);
            coast(&mut foe, &me);
            if let Some(thrown) = Projectile::thrown_by(&me) {
                return Some(tick + flight_ticks(thrown, foe)?);
            }
            let Some(row) = me.threat() else { continue };
            let hit_box = me.place(row.hit_box);
            let touches = if row.is_throw() {
                foe.is_caught(id, hit_box)
            } else {
                foe.struck_at(id, hit_box).is_some()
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

    /// In how many ticks the other fighter's projectile will arrive, if it stays where it is.
    pub(super) fn ticks_to_impact(&self) -> Option<u8> {
        let mut standing = self.me;
        standing.begin(Action::Free, 0);
        (standing.vx, standing.stance) = (Mpx::ZERO, Stance::Standing);
        flight_ticks(self.incoming, standing)
    }
}

/// One more tick of the same.
fn drift(fighter: &mut Fighter) {
    match fighter.grow_older() {
        Some(Action::TakeOff) => fighter.jump(None),
        Some(_) if !fighter.is_airborne() => fighter.vx = Mpx::ZERO,
        _ => {}
    }
    fighter.travel();
    fighter.x = fighter.x.clamp(-WALL, WALL);
}

/// As [`drift`], but on the floor it stops at `other`.
fn coast(fighter: &mut Fighter, other: &Fighter) {
    let before = fighter.x;
    drift(fighter);
    if !fighter.is_airborne() && fighter.push_box().overlap(other.push_box()).is_some() {
        fighter.x = before;
    }
}

fn flight_ticks(mut projectile: Projectile, mut target: Fighter) -> Option<u8> {
    for tick in 0..FORESIGHT_TICKS {
        if target.struck_at(projectile.row().id, projectile.place()?).is_some() {
            return Some(tick);
        }
        projectile.fly();
        drift(&mut target);
    }
    None
}

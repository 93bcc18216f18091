//! The mode `hunt`: everyone against everyone in a maze, each seeing only what is in their line of
//! sight. A shot lands at once, on whoever was in its way as the shooter saw it.

mod bot;
mod hunter;
mod maze;
mod picture;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tickwright::{
    Blend, Circle, Context, Game, History, Outcome, Presence, Rng, Seat, Segment, Setup, Vec2,
    Viewer,
};

pub(crate) use bot::Stalker;
use hunter::{Hunter, RADIUS};
pub(crate) use maze::Maze;
use picture::point;
pub(crate) use picture::{HuntPicture, Point};

use crate::{Burst, Skirmish};

/// How many of the best scores everyone is shown.
const LEADERS: usize = 5;

/// The state of a hunt, or one viewer's view of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hunt {
    ticks_left: u32,
    leaders: Vec<(Seat, i32)>,
    hunters: BTreeMap<Seat, Hunter>,
    seat_count: u8,
    targets: History<Vec<Target>>,
    rng: Rng,
}

/// Where a hunter could be hit, on one tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Target {
    seat: Seat,
    life: u16,
    at: Vec2,
}

impl Hunt {
    pub(crate) fn new(seed: u64, setup: &Setup<Skirmish>) -> Hunt {
        let mut hunt = Hunt {
            ticks_left: setup.settings.seconds * Skirmish::TICK_RATE,
            seat_count: setup.seats.len() as u8,
            rng: Rng::new(seed),
            ..Hunt::default()
        };
        for seat in Seat::all(setup.seats.len()) {
            if let Some(options) = setup.options(seat) {
                hunt.hunters.insert(seat, Hunter::new(options.look, &mut hunt.rng));
            }
        }
        hunt
    }

    pub(crate) fn step(&mut self, context: &mut Context<'_, Skirmish>) {
        self.ticks_left -= 1;
        self.follow_comings_and_goings(context);
        let standing = self.hunters.iter().filter(|(_, hunter)| hunter.is_standing());
        let targets = standing.map(|(&seat, it)| Target { seat, life: it.life, at: it.at });
        self.targets.record(context, targets.collect());

        // Everyone fires before anyone falls, so a low seat has no advantage.
        let mut shots = Vec::new();
        for seat in context.seats() {
            shots.extend(self.step_hunter(seat, context).map(|shot| (seat, shot)));
        }
        for (seat, shot) in shots {
            self.land_shot(seat, shot, context);
        }
        for hunter in self.hunters.values_mut() {
            hunter.recover(&mut self.rng);
        }
    }

    /// Runs one tick of the hunter in `seat`, and gives the shot that they fire, if any. This is the
    /// part of the rules that their browser predicts.
    pub(crate) fn step_hunter(
        &mut self,
        seat: Seat,
        context: &mut Context<'_, Skirmish>,
    ) -> Option<Segment> {
        let shot = self.hunters.get_mut(&seat)?.step(context.held(seat))?;
        context.emit_to(seat, "own shot", Burst::Shot(point(shot.from), point(shot.to)));
        Some(shot)
    }

    pub(crate) fn copy_hunter(&mut self, seat: Seat, from: &Hunt) {
        if let Some(&hunter) = from.hunters.get(&seat) {
            self.hunters.insert(seat, hunter);
        }
    }

    /// What `viewer` may know. Spectators see every hunter, but late.
    pub(crate) fn seen_by(&self, viewer: Viewer) -> Hunt {
        let hunters = match viewer {
            Viewer::Seat(seat) => self.hunters_seen_from(seat),
            Viewer::Spectator => {
                self.hunters.iter().map(|(&seat, it)| (seat, it.outside())).collect()
            }
        };
        self.view_with(hunters)
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let score = |seat| self.hunters.get(&seat).map(|hunter| hunter.score);
        let scores = Seat::all(self.seat_count.into()).map(score);
        (self.ticks_left == 0).then(|| Outcome::by_score(scores))
    }

    pub(crate) fn blend(&self, other: &Hunt, blend: Blend) -> Hunt {
        let mut hunters = self.hunters.clone();
        for (seat, hunter) in &mut hunters {
            if let Some(other) = other.hunters.get(seat).filter(|other| other.life == hunter.life) {
                hunter.at = blend.vec2(hunter.at, other.at);
                hunter.aim = blend.angle(hunter.aim, other.aim);
            }
        }
        self.view_with(hunters)
    }

    /// A view of `hunters` and of what everyone may know.
    fn view_with(&self, hunters: BTreeMap<Seat, Hunter>) -> Hunt {
        Hunt {
            ticks_left: self.ticks_left,
            leaders: self.leaders.clone(),
            hunters,
            ..Hunt::default()
        }
    }

    fn follow_comings_and_goings(&mut self, context: &Context<'_, Skirmish>) {
        for seat in context.seats() {
            if context.presence(seat) == Presence::Left {
                if self.hunters.remove(&seat).is_some() {
                    self.rank();
                }
            } else if let Some(options) = context.joined(seat) {
                // A shot at whoever had the seat until now must not hit the newcomer.
                let mut newcomer = Hunter::new(options.look, &mut self.rng);
                newcomer.life = context.tick().0 as u16;
                self.hunters.insert(seat, newcomer);
                self.rank();
            }
        }
    }

    fn land_shot(&mut self, shooter: Seat, shot: Segment, context: &mut Context<'_, Skirmish>) {
        let others = self.witnesses(shot.from).filter(|viewer| *viewer != Viewer::Seat(shooter));
        context.emit_among(
            others,
            ("shot", shooter),
            Burst::Shot(point(shot.from), point(shot.to)),
        );

        let Some(Target { seat, at, .. }) = self.first_target(shooter, shot, context) else {
            return;
        };
        let victim = self.hunters.get_mut(&seat).expect("a target is still standing");
        let has_fallen = victim.wound();
        let now_at = victim.at;
        let burst = if has_fallen { Burst::Fall } else { Burst::Wound };
        // The shooter is shown the hit where they saw it, and is not told where the victim has got to.
        context.emit_to(shooter, "own hit", burst(point(at)));
        let others = self.witnesses(now_at).filter(|viewer| *viewer != Viewer::Seat(shooter));
        context.emit_among(others, ("hit", seat), burst(point(now_at)));
        if has_fallen {
            self.hunters.entry(shooter).and_modify(|hunter| hunter.score += 1);
            self.rank();
        }
    }

    /// Who was first in the way of `shot` on the tick that `shooter` was looking at.
    fn first_target(
        &self,
        shooter: Seat,
        shot: Segment,
        context: &Context<'_, Skirmish>,
    ) -> Option<Target> {
        let still_stands = |target: &Target| {
            self.hunters
                .get(&target.seat)
                .is_some_and(|it| it.life == target.life && it.is_standing())
        };
        let reach = Circle::new(shot.from, maze::SIGHT + RADIUS);
        let mut targets = self.targets.seen_by(context, shooter)?.clone();
        targets.retain(|it| it.seat != shooter && reach.contains(it.at) && still_stands(it));
        let hit = shot.cast(targets.iter().map(|target| Circle::new(target.at, RADIUS)))?;
        Some(targets[hit.index])
    }

    fn hunters_seen_from(&self, own_seat: Seat) -> BTreeMap<Seat, Hunter> {
        let Some(&own) = self.hunters.get(&own_seat) else { return BTreeMap::new() };
        let mut seen = BTreeMap::from([(own_seat, own)]);
        for (&seat, hunter) in &self.hunters {
            if seat != own_seat && hunter.is_standing() && maze::can_see(own.at, hunter.at) {
                seen.insert(seat, hunter.outside());
            }
        }
        seen
    }

    /// Everyone who can see a hunter at `place`.
    fn witnesses(&self, place: Vec2) -> impl Iterator<Item = Viewer> {
        let near = self.hunters.iter().filter(move |(_, hunter)| maze::can_see(hunter.at, place));
        near.map(|(&seat, _)| Viewer::Seat(seat)).chain([Viewer::Spectator])
    }

    fn rank(&mut self) {
        let scorers = self.hunters.iter().filter(|(_, hunter)| hunter.score > 0);
        self.leaders = scorers.map(|(&seat, hunter)| (seat, hunter.score)).collect();
        self.leaders.sort_by_key(|&(_, score)| Reverse(score));
        self.leaders.truncate(LEADERS);
    }
}

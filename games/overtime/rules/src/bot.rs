//! A computer player with a person's limits: it sees the other fighter late, and its hands are slow.
//!
//! It reads reach and timing from the tables, so it can play any fighter.

use std::collections::VecDeque;

use tickwright::{Bot, Mpx, Rng, Seat};

use crate::fighter::{Action, Fighter};
use crate::geometry::Direction;
use crate::moves::{Button, Height, Move, Stance};
use crate::round::Phase;
use crate::{Overtime, Pad};

/// The least time between two changes of what is held: 7.5 changes a second.
const HAND_TICKS: u32 = 8;
/// Within this distance the other fighter is a threat.
const DANGER: Mpx = Mpx::px(290);
/// Within this distance a forward jump reaches the other fighter.
const JUMP_RANGE: Mpx = Mpx::px(390);

const LEVELS: [Skill; 3] = [
    Skill { delay_ticks: 28, alertness_pct: 15, aggression_pct: 35, dither_pct: 40 },
    Skill { delay_ticks: 19, alertness_pct: 55, aggression_pct: 55, dither_pct: 18 },
    Skill { delay_ticks: 13, alertness_pct: 95, aggression_pct: 75, dither_pct: 0 },
];

struct Skill {
    /// How old its view of the other fighter is.
    delay_ticks: u8,
    /// How often it answers what it sees.
    alertness_pct: u32,
    /// How often it attacks when something would reach.
    aggression_pct: u32,
    /// How often it stands and does nothing.
    dither_pct: u32,
}

pub(crate) struct Sparring {
    skill: &'static Skill,
    rng: Rng,
    /// The other fighter on the last `delay_ticks` ticks, oldest first.
    sightings: VecDeque<Fighter>,
    held: Pad,
    held_ticks: u32,
    /// Until it next makes up its mind, unless a reflex cuts in.
    plan_ticks: u32,
    alert: bool,
}

/// What a decision is made from.
struct Sight {
    me: Fighter,
    /// Where the other fighter would be now, had it kept going since it was seen.
    foe: Fighter,
    toward: Direction,
}

impl Sparring {
    pub(crate) fn new(level: u8, seed: u64) -> Option<Sparring> {
        Some(Sparring {
            skill: LEVELS.get(usize::from(level))?,
            rng: Rng::new(seed),
            sightings: VecDeque::new(),
            held: Pad::default(),
            held_ticks: HAND_TICKS,
            plan_ticks: 0,
            alert: false,
        })
    }

    fn look(&mut self, view: &Overtime, seat: Seat) -> Sight {
        if self.sightings.len() > usize::from(self.skill.delay_ticks) {
            self.sightings.pop_front();
        }
        self.sightings.push_back(view.fighters[1 - seat.index()]);
        let me = view.fighters[seat.index()];
        let foe = coast(self.sightings[0], self.skill.delay_ticks);
        let toward = if me.is_airborne() { me.facing } else { view.toward(seat) };
        Sight { me, foe, toward }
    }

    fn decide(&mut self, sight: &Sight) -> Pad {
        let plan_is_over = self.plan_ticks == 0;
        if plan_is_over {
            self.alert = self.rng.chance(self.skill.alertness_pct);
            self.plan_ticks = HAND_TICKS + self.rng.below(8);
        }
        let reflex = sight.air_attack().or_else(|| self.alert.then(|| sight.answer()).flatten());
        let pad = reflex.unwrap_or_else(|| if plan_is_over { self.plan(sight) } else { self.held });
        // A button must come up before it can be pressed again.
        Pad { light: pad.light && !self.held.light, heavy: pad.heavy && !self.held.heavy, ..pad }
    }

    fn plan(&mut self, sight: &Sight) -> Pad {
        if sight.me.is_airborne() || self.rng.chance(self.skill.dither_pct) {
            return Pad::default();
        }
        let (forward, distance) = (walk(sight.toward), sight.distance());
        let choices = sight.reaching_moves().count() as u32;
        if let Some(row) = sight.reaching_moves().nth(self.rng.below(choices) as usize) {
            let attacks = self.rng.chance(self.skill.aggression_pct);
            return if attacks { press(row) } else { sight.guard(self.rng.chance(60)) };
        }
        match self.rng.below(100) {
            0..15 if distance < JUMP_RANGE => Pad { up: true, ..forward },
            15..30 if distance < DANGER => sight.guard(false),
            _ => forward,
        }
    }
}

impl Bot<Overtime> for Sparring {
    fn play(&mut self, view: &Overtime, seat: Seat) -> Pad {
        let sight = self.look(view, seat);
        self.held_ticks = self.held_ticks.saturating_add(1);
        self.plan_ticks = self.plan_ticks.saturating_sub(1);
        if self.held_ticks >= HAND_TICKS {
            let pad = if view.phase == Phase::Fight { self.decide(&sight) } else { Pad::default() };
            if pad != self.held {
                (self.held, self.held_ticks) = (pad, 0);
            }
        }
        self.held
    }
}

impl Sight {
    fn distance(&self) -> Mpx {
        (self.foe.x - self.me.x).abs()
    }

    /// The moves that can start now and would touch when they come out, in table order.
    fn reaching_moves(&self) -> impl Iterator<Item = &'static Move> {
        self.me.spec().moves.iter().filter(|row| {
            let (me, foe) = (coast(self.me, row.startup_ticks), coast(self.foe, row.startup_ticks));
            let x = if me.is_airborne() { me.x } else { self.me.x };
            let hit_box = row.hit_box.placed(x, me.y, self.toward);
            let body = foe.place(foe.spec().body_box(foe.stance));
            (row.stance == Stance::Airborne) == self.me.is_airborne()
                && body.overlap(hit_box).is_some()
        })
    }

    fn air_attack(&self) -> Option<Pad> {
        let falling = self.me.action == Action::Free && self.me.vy < Mpx::ZERO;
        falling.then(|| strongest(self.reaching_moves())).flatten()
    }

    /// The right reply to what is going on, if it calls for one.
    fn answer(&self) -> Option<Pad> {
        let Sight { me, foe, .. } = self;
        if me.is_airborne() || self.distance() > DANGER {
            return None;
        }
        if me.action != Action::Free {
            return Some(self.guard(!foe.is_airborne()));
        }
        if foe.is_airborne() && foe.action != Action::Tumble {
            return strongest(self.reaching_moves()).or(Some(self.guard(false)));
        }
        let row = foe.attack()?;
        if foe.age < row.startup_ticks + row.active_ticks {
            return Some(self.guard(row.height != Height::High));
        }
        let opening_ticks = foe.duration - foe.age;
        strongest(self.reaching_moves().filter(|reply| reply.startup_ticks < opening_ticks))
    }

    fn guard(&self, low: bool) -> Pad {
        Pad { down: low, ..walk(self.toward.opposite()) }
    }
}

/// `fighter` after `ticks` more of the same.
fn coast(mut fighter: Fighter, ticks: u8) -> Fighter {
    for _ in 0..ticks {
        fighter.travel();
    }
    fighter.age = fighter.age.saturating_add(ticks).min(fighter.duration);
    fighter
}

fn strongest(moves: impl Iterator<Item = &'static Move>) -> Option<Pad> {
    moves.max_by_key(|row| row.on_hit.damage).map(press)
}

fn press(row: &Move) -> Pad {
    Pad {
        down: row.stance == Stance::Crouching,
        light: row.button == Button::Light,
        heavy: row.button == Button::Heavy,
        ..Pad::default()
    }
}

fn walk(direction: Direction) -> Pad {
    Pad {
        left: direction == Direction::Left,
        right: direction == Direction::Right,
        ..Pad::default()
    }
}

//! A computer player with a person's limits: it sees the other fighter late, and presses slowly.
//!
//! It reads reach and timing from the tables (`observation`), answers what it sees (`reflex`), and
//! otherwise does what its fighter is good at (`style`).

mod observation;
mod reflex;
mod style;

use observation::{Observation, Observer};
use tickwright::{Bot, Rng, Seat};

use crate::fighter::Action;
use crate::geometry::Direction;
use crate::moves::{Hold, MoveId};
use crate::pad::Button;
use crate::round::Phase;
use crate::{Overtime, Pad};

/// The least time for which a bot holds its controls before it changes them.
pub(crate) const MIN_HOLD_TICKS: u8 = 5;

pub(crate) static LEVEL_NAMES: [&str; 3] = ["Temp", "Manager", "Director"];
static LEVELS: [Skill; 3] = [
    Skill { delay_ticks: 28, alertness_pct: 20, combo_pct: 20, caution_pct: 15, idle_pct: 55 },
    Skill { delay_ticks: 20, alertness_pct: 50, combo_pct: 55, caution_pct: 35, idle_pct: 22 },
    Skill { delay_ticks: 14, alertness_pct: 85, combo_pct: 95, caution_pct: 55, idle_pct: 0 },
];

struct Skill {
    /// How old the bot's view of the other fighter is.
    delay_ticks: u8,
    /// How often the bot answers what it sees.
    alertness_pct: u32,
    /// How often the bot follows a hit up.
    combo_pct: u32,
    /// How often the bot blocks on a guess, when it is in reach and not attacking.
    caution_pct: u32,
    /// How often the bot stands and does nothing.
    idle_pct: u32,
}

/// What a bot has decided to do with its controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Decision {
    Wait,
    Walk(Direction),
    Dash(Direction),
    Jump(Direction),
    Guard { low: bool },
    Use(MoveId),
}

/// A bot's random rolls for the next few ticks. They are made once, so that a chance is not tried
/// again on every tick.
#[derive(Clone, Copy, Default)]
struct Rolls {
    alert: bool,
    follows_up: bool,
    cautious: bool,
    /// A roll from 0 to 99, which chooses among answers that would all do.
    choice_roll: u32,
}

pub(crate) struct ComputerPlayer {
    skill: &'static Skill,
    rng: Rng,
    observer: Observer,
    rolls: Rolls,
    ticks_to_reroll: u32,
    plan: Option<Decision>,
    held: Pad,
    held_ticks: u8,
    /// How many times the bot has tapped the direction of a planned dash.
    taps: u8,
}

impl ComputerPlayer {
    pub(crate) fn new(level: u8, seed: u64) -> Option<ComputerPlayer> {
        let skill = LEVELS.get(usize::from(level))?;
        Some(ComputerPlayer {
            skill,
            rng: Rng::new(seed),
            observer: Observer::new(skill.delay_ticks),
            rolls: Rolls::default(),
            ticks_to_reroll: 0,
            plan: None,
            held: Pad::default(),
            held_ticks: MIN_HOLD_TICKS,
            taps: 0,
        })
    }

    fn reroll(&mut self) {
        let rng = &mut self.rng;
        let skill = self.skill;
        self.rolls = Rolls {
            alert: rng.chance(skill.alertness_pct),
            follows_up: rng.chance(skill.combo_pct),
            cautious: rng.chance(skill.caution_pct),
            choice_roll: rng.below(100),
        };
        self.ticks_to_reroll = 10 + rng.below(14);
        // A dash takes two taps, so only that plan outlasts a new roll.
        if !matches!(self.plan, Some(Decision::Dash(_))) {
            self.plan = None;
        }
    }

    fn decide(&mut self, observation: &Observation) -> Decision {
        if let Some(decision) = observation.reflex(self.rolls) {
            self.plan = None;
            return decision;
        }
        let decision = self.plan.unwrap_or_else(|| {
            self.taps = 0;
            let idles = self.rng.chance(self.skill.idle_pct);
            if idles { Decision::Wait } else { observation.plan(self.rolls, &mut self.rng) }
        });
        self.plan = (!matches!(decision, Decision::Use(_))).then_some(decision);
        decision
    }

    fn controls(&mut self, decision: Decision, toward: Direction) -> Pad {
        let idle = Pad::default();
        match decision {
            Decision::Wait => idle,
            Decision::Walk(way) => walk(way),
            Decision::Jump(way) => Pad { up: true, ..walk(way) },
            Decision::Guard { low } => Pad { down: low, ..walk(toward.opposite()) },
            Decision::Dash(_) if self.held != idle => idle,
            Decision::Dash(way) => {
                self.taps += 1;
                if self.taps >= 2 {
                    self.plan = None;
                }
                walk(way)
            }
            // A button must come up before it can be pressed again.
            Decision::Use(id) if pad_for_move(id, toward) == self.held => idle,
            Decision::Use(id) => pad_for_move(id, toward),
        }
    }
}

impl Bot<Overtime> for ComputerPlayer {
    fn play(&mut self, view: &Overtime, seat: Seat) -> Pad {
        self.observer.watch(view, seat);
        self.ticks_to_reroll = self.ticks_to_reroll.saturating_sub(1);
        if self.ticks_to_reroll == 0 {
            self.reroll();
        }
        self.held_ticks = self.held_ticks.saturating_add(1);
        let me = &view.fighters[seat.index()];
        // Letting go during the take-off would straighten the jump.
        if self.held_ticks < MIN_HOLD_TICKS || me.action == Action::TakeOff {
            return self.held;
        }
        let pad = if view.phase == Phase::Fight {
            let observation = self.observer.observation(view, seat);
            let decision = self.decide(&observation);
            self.controls(decision, observation.toward)
        } else {
            Pad::default()
        };
        if pad != self.held {
            self.held = pad;
            self.held_ticks = 0;
        }
        self.held
    }
}

/// The controls that ask for the move `id`, when the other fighter is in the direction `toward`.
pub(crate) fn pad_for_move(id: MoveId, toward: Direction) -> Pad {
    let (hold, button) = id.input();
    let stick = match hold {
        Some(Hold::Forward) => walk(toward),
        Some(Hold::Back) => walk(toward.opposite()),
        _ => Pad { down: hold == Some(Hold::Down), ..Pad::default() },
    };
    Pad {
        light: button == Button::Light,
        heavy: button == Button::Heavy,
        special: button == Button::Special,
        grab: button == Button::Grab,
        finisher: button == Button::Finisher,
        ..stick
    }
}

pub(crate) fn walk(way: Direction) -> Pad {
    Pad { left: way == Direction::Left, right: way == Direction::Right, ..Pad::default() }
}

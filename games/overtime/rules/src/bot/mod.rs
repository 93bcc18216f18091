//! A computer player with a person's limits: it sees the other fighter late, and its hands are slow.
//!
//! It reads reach and timing from the tables (`sight`), answers what it sees (`reflex`), and
//! otherwise does what its fighter is good at (`style`).

mod reflex;
mod sight;
mod style;

use sight::{Eyes, Sight};
use tickwright::{Bot, Rng, Seat};

use crate::fighter::Action;
use crate::geometry::Direction;
use crate::moves::{Hold, MoveId};
use crate::pad::Button;
use crate::round::Phase;
use crate::{Overtime, Pad};

/// The least time between two things that its hands do.
pub(crate) const HAND_TICKS: u8 = 5;

pub(crate) static LEVEL_NAMES: [&str; 3] = ["Temp", "Manager", "Director"];
static LEVELS: [Skill; 3] = [
    Skill { delay_ticks: 28, alertness_pct: 20, combo_pct: 20, caution_pct: 15, dither_pct: 55 },
    Skill { delay_ticks: 20, alertness_pct: 50, combo_pct: 55, caution_pct: 35, dither_pct: 22 },
    Skill { delay_ticks: 14, alertness_pct: 85, combo_pct: 95, caution_pct: 55, dither_pct: 0 },
];

struct Skill {
    /// How old its view of the other fighter is.
    delay_ticks: u8,
    /// How often it answers what it sees.
    alertness_pct: u32,
    /// How often it follows a hit up.
    combo_pct: u32,
    /// How often it blocks on a guess, when it is in reach and not attacking.
    caution_pct: u32,
    /// How often it stands and does nothing.
    dither_pct: u32,
}

/// Something to do with the controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Deed {
    Wait,
    Walk(Direction),
    Dash(Direction),
    Jump(Direction),
    Guard { low: bool },
    Use(MoveId),
}

/// The dice for the next few ticks, thrown once so that a chance is not tried again on every tick.
#[derive(Clone, Copy, Default)]
struct Mood {
    alert: bool,
    follows_up: bool,
    cautious: bool,
    /// From 0 to 99, to choose among answers that would all do.
    whim: u32,
}

pub(crate) struct Sparring {
    skill: &'static Skill,
    rng: Rng,
    eyes: Eyes,
    mood: Mood,
    mood_ticks: u32,
    plan: Option<Deed>,
    held: Pad,
    held_ticks: u8,
    /// How often it has tapped the direction of a planned dash.
    taps: u8,
}

impl Sparring {
    pub(crate) fn new(level: u8, seed: u64) -> Option<Sparring> {
        let skill = LEVELS.get(usize::from(level))?;
        Some(Sparring {
            skill,
            rng: Rng::new(seed),
            eyes: Eyes::new(skill.delay_ticks),
            mood: Mood::default(),
            mood_ticks: 0,
            plan: None,
            held: Pad::default(),
            held_ticks: HAND_TICKS,
            taps: 0,
        })
    }

    fn change_mood(&mut self) {
        let (rng, skill) = (&mut self.rng, self.skill);
        self.mood = Mood {
            alert: rng.chance(skill.alertness_pct),
            follows_up: rng.chance(skill.combo_pct),
            cautious: rng.chance(skill.caution_pct),
            whim: rng.below(100),
        };
        self.mood_ticks = 10 + rng.below(14);
        self.plan = self.plan.filter(|plan| matches!(plan, Deed::Dash(_)));
    }

    fn decide(&mut self, sight: &Sight) -> Deed {
        if let Some(deed) = sight.reflex(self.mood) {
            self.plan = None;
            return deed;
        }
        let deed = self.plan.unwrap_or_else(|| {
            self.taps = 0;
            let dithers = self.rng.chance(self.skill.dither_pct);
            if dithers { Deed::Wait } else { sight.plan(self.mood, &mut self.rng) }
        });
        self.plan = (!matches!(deed, Deed::Use(_))).then_some(deed);
        deed
    }

    fn controls(&mut self, deed: Deed, toward: Direction) -> Pad {
        let idle = Pad::default();
        match deed {
            Deed::Wait => idle,
            Deed::Walk(way) => walk(way),
            Deed::Jump(way) => Pad { up: true, ..walk(way) },
            Deed::Guard { low } => Pad { down: low, ..walk(toward.opposite()) },
            Deed::Dash(_) if self.held != idle => idle,
            Deed::Dash(way) => {
                self.taps += 1;
                self.plan = self.plan.filter(|_| self.taps < 2);
                walk(way)
            }
            // A button must come up before it can be pressed again.
            Deed::Use(id) if shortcut(id, toward) == self.held => idle,
            Deed::Use(id) => shortcut(id, toward),
        }
    }
}

impl Bot<Overtime> for Sparring {
    fn play(&mut self, view: &Overtime, seat: Seat) -> Pad {
        self.eyes.watch(view, seat);
        self.mood_ticks = self.mood_ticks.saturating_sub(1);
        if self.mood_ticks == 0 {
            self.change_mood();
        }
        self.held_ticks = self.held_ticks.saturating_add(1);
        let me = &view.fighters[seat.index()];
        // Letting go during the take-off would straighten the jump.
        if self.held_ticks < HAND_TICKS || me.action == Action::TakeOff {
            return self.held;
        }
        let pad = if view.phase == Phase::Fight {
            let sight = self.eyes.sight(view, seat);
            let deed = self.decide(&sight);
            self.controls(deed, sight.toward)
        } else {
            Pad::default()
        };
        if pad != self.held {
            (self.held, self.held_ticks) = (pad, 0);
        }
        self.held
    }
}

/// What to hold for `id`, with the other fighter `toward`.
pub(crate) fn shortcut(id: MoveId, toward: Direction) -> Pad {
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

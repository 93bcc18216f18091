//! The state of a match, and its face to the engine.

use serde::{Deserialize, Serialize};
use tickwright::{Blend, Bot, Context, Game, Mpx, Outcome, Rng, Seat, Setup, Standing};

use crate::attendance::Attendance;
use crate::bot::Sparring;
use crate::fighter::Fighter;
use crate::geometry::Direction;
use crate::pad::Intent;
use crate::picture::Picture;
use crate::roster::{FighterSpec, ROSTER};
use crate::round::{Phase, full_clock, on_their_marks};
use crate::{Event, Options, Pad, Settings, stage};

pub(crate) const TICKS_PER_SECOND: u16 = 60;

/// A match of Overtime.
// No field is an `Option` or an enum with contents, so the state always flattens to the same
// number of words and a delta holds only the ones that changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overtime {
    pub(crate) fighters: [Fighter; 2],
    /// What is left of the round.
    pub(crate) clock_ticks: u16,
    /// What is left of the freeze after a hit or a block. The clock freezes too.
    pub(crate) hitstop_ticks: u8,
    /// The direction from seat 0 to seat 1.
    pub(crate) order: Direction,
    pub(crate) phase: Phase,
    /// Ticks into the intro or the outro.
    pub(crate) phase_ticks: u8,
    /// Counted from 1.
    pub(crate) round: u8,
    pub(crate) wins: [u8; 2],
    pub(crate) attendance: [Attendance; 2],
    pub(crate) settings: Settings,
}

/// The fixed data. Lengths are in milli-pixels.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Tables {
    /// How far from the middle a fighter's feet may go.
    #[cfg_attr(test, ts(type = "number"))]
    wall: Mpx,
    fighters: &'static [FighterSpec],
}

impl Game for Overtime {
    const NAME: &'static str = "overtime";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = TICKS_PER_SECOND as u32;

    type Controls = Pad;
    type Settings = Settings;
    type Options = Options;
    type Command = ();
    type Event = Event;

    fn new(_seed: u64, setup: &Setup<Self>) -> Self {
        let pick = |seat| setup.options(seat).copied().unwrap_or_default().fighter;
        Overtime {
            fighters: on_their_marks([Seat(0), Seat(1)].map(pick)),
            clock_ticks: full_clock(setup.settings),
            hitstop_ticks: 0,
            order: Direction::Right,
            phase: Phase::Intro,
            phase_ticks: 0,
            round: 1,
            wins: [0; 2],
            attendance: [Attendance::FULL; 2],
            settings: setup.settings,
        }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        if self.take_attendance(context) {
            self.play_round(context);
        }
    }

    /// The score is rounds won. A forfeit loses whatever the score, and two at once draw.
    fn outcome(&self) -> Option<Outcome> {
        if self.phase != Phase::Over {
            return None;
        }
        let merit = |seat: usize| (!self.attendance[seat].has_forfeited()).then(|| self.wins[seat]);
        Some(Outcome::new([0, 1].map(|seat| Standing {
            placing: if merit(seat) < merit(1 - seat) { 2 } else { 1 },
            score: self.wins[seat].into(),
        })))
    }

    fn data() -> impl Serialize {
        Tables { wall: stage::WALL, fighters: ROSTER }
    }

    fn check_settings(settings: &Settings) -> Result<(), String> {
        settings.check()
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        crate::blend::states(self, other, blend)
    }

    fn picture(&self) -> impl Serialize {
        Picture::of(self)
    }

    fn bot(level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Sparring::new(level, seed)?))
    }

    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        let mut pick = || rng.pick(ROSTER).map(|spec| spec.id).unwrap_or_default();
        Setup::new(Settings::default(), [pick(), pick()].map(|fighter| Options { fighter }))
    }
}

impl Overtime {
    /// The direction from `seat` to the other fighter.
    pub(crate) fn toward(&self, seat: Seat) -> Direction {
        if seat == Seat(0) { self.order } else { self.order.opposite() }
    }

    /// Lets both fighters act and move. Returns false if the tick went to hitstop instead.
    pub(crate) fn move_fighters(
        &mut self,
        intents: [Intent; 2],
        context: &mut Context<'_, Self>,
    ) -> bool {
        for (fighter, intent) in self.fighters.iter_mut().zip(intents) {
            fighter.listen(intent);
        }
        if self.hitstop_ticks > 0 {
            self.hitstop_ticks -= 1;
            return false;
        }
        for (seat, intent) in Seat::all(2).zip(intents) {
            let toward = self.toward(seat);
            let fighter = &mut self.fighters[seat.index()];
            if let Some(event) = fighter.act(seat, intent, toward) {
                event.emit(context);
            }
            if fighter.travel() {
                Event::Land { seat }.emit(context);
            }
        }
        stage::settle(&mut self.fighters, &mut self.order);
        true
    }
}

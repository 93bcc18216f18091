//! The state of a match, and its implementation of `Game`.

use serde::{Deserialize, Serialize};
use tickwright::{Blend, Bot, Context, Data, Game, Outcome, Rng, Seat, Setup, Standing};

use crate::attendance::Attendance;
use crate::bot::ComputerPlayer;
use crate::fighter::{Action, Fighter, FighterContext};
use crate::geometry::Direction;
use crate::pad::Intent;
use crate::picture::Picture;
use crate::projectile::Projectile;
use crate::roster::ROSTER;
use crate::round::{Phase, full_clock, starting_fighters};
use crate::tables::{STAGES, Tables};
use crate::training::Training;
use crate::{Event, MoveId, Options, Pad, Settings, TrainingCommand, stage};

pub(crate) const TICKS_PER_SECOND: u16 = 60;
pub(crate) const SUPER_FREEZE_TICKS: u8 = 30;

/// A match of Overtime.
// No field is an `Option` or an enum with contents, so the state always flattens to the same
// number of words and a delta holds only the ones that changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overtime {
    pub(crate) fighters: [Fighter; 2],
    /// The ticks that are left of the round.
    pub(crate) clock_ticks: u16,
    /// What is left of the freeze after a hit or a block. The clock freezes too.
    pub(crate) hitstop_ticks: u8,
    /// What is left of the freeze that announces a super.
    pub(crate) super_freeze_ticks: u8,
    /// Each seat's projectile.
    pub(crate) projectiles: [Projectile; 2],
    /// The direction from seat 0 to seat 1.
    pub(crate) order: Direction,
    pub(crate) phase: Phase,
    /// Ticks into the intro or the outro.
    pub(crate) phase_ticks: u8,
    /// The number of this round, counted from 1.
    pub(crate) round: u8,
    /// A count that changes whenever the fighters are put in new positions, so that blending does
    /// not slide them there.
    pub(crate) line_ups: u8,
    pub(crate) wins: [u8; 2],
    pub(crate) attendance: [Attendance; 2],
    pub(crate) training: Training,
    pub(crate) settings: Settings,
}

impl Game for Overtime {
    const NAME: &'static str = "overtime";
    const VERSION: u32 = 3;
    const TICK_RATE: u32 = TICKS_PER_SECOND as u32;

    type Controls = Pad;
    type Settings = Settings;
    type Options = Options;
    type Command = TrainingCommand;
    type Event = Event;

    fn new(_seed: u64, setup: &Setup<Self>) -> Self {
        let pick = |seat| setup.options(seat).copied().unwrap_or_default().fighter;
        Overtime {
            fighters: starting_fighters([Seat(0), Seat(1)].map(pick), stage::START_POSITIONS),
            clock_ticks: full_clock(setup.settings),
            hitstop_ticks: 0,
            super_freeze_ticks: 0,
            projectiles: [Projectile::NONE; 2],
            order: Direction::Right,
            phase: if setup.settings.training { Phase::Fight } else { Phase::Intro },
            phase_ticks: 0,
            round: 1,
            line_ups: 0,
            wins: [0; 2],
            attendance: [Attendance::FULL; 2],
            training: Training::START,
            settings: setup.settings,
        }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        if self.settings.training {
            for seat in Seat::all(2) {
                if let Some(command) = context.command(seat) {
                    self.apply_training_command(command);
                }
            }
        }
        if self.update_attendance(context) {
            self.play_round(context);
        }
    }

    /// Places the fighters by rounds won. A forfeit loses whatever the score, and two at once draw.
    fn outcome(&self) -> Option<Outcome> {
        if self.phase != Phase::Over {
            return None;
        }
        let rank = |seat: usize| (!self.attendance[seat].has_forfeited()).then(|| self.wins[seat]);
        Some(Outcome::new([0, 1].map(|seat| Standing {
            placing: if rank(seat) < rank(1 - seat) { 2 } else { 1 },
            score: self.wins[seat].into(),
        })))
    }

    fn data() -> impl Serialize {
        Tables::new()
    }

    fn check_settings(settings: &Settings) -> Result<(), String> {
        settings.check()
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        crate::blend::states(self, other, blend)
    }

    fn picture(&self) -> impl Data {
        Picture::of(self)
    }

    fn bot(level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(ComputerPlayer::new(level, seed)?))
    }

    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        #[cfg(test)]
        if let Some(setup) = crate::tests::PINNED_SETUP.with_borrow(Clone::clone) {
            return setup;
        }
        let mut pick = || rng.pick(&ROSTER).map(|spec| spec.id).unwrap_or_default();
        let options = [pick(), pick()].map(|fighter| Options { fighter });
        let stage = STAGES[rng.below(STAGES.len() as u32) as usize].id;
        Setup::new(Settings { stage, ..Settings::default() }, options)
    }

    fn random_command(rng: &mut Rng) -> Option<TrainingCommand> {
        rng.pick(&TrainingCommand::ALL).copied()
    }
}

impl Overtime {
    /// The direction from `seat` to the other fighter.
    pub(crate) fn toward(&self, seat: Seat) -> Direction {
        if seat == Seat(0) { self.order } else { self.order.opposite() }
    }

    /// The fighter that `seat` is up against.
    pub(crate) fn opponent(&self, seat: Seat) -> &Fighter {
        &self.fighters[1 - seat.index()]
    }

    /// For how many more ticks nothing moves.
    pub(crate) fn frozen_ticks(&self) -> u8 {
        self.hitstop_ticks + self.super_freeze_ticks
    }

    /// Lets both fighters act and move. Returns false if the tick went to a freeze instead.
    pub(crate) fn move_fighters(
        &mut self,
        intents: [Intent; 2],
        context: &mut Context<'_, Self>,
    ) -> bool {
        for (seat, intent) in Seat::all(2).zip(intents) {
            let toward = self.toward(seat);
            self.fighters[seat.index()].read_input(intent, toward);
        }
        for freeze in [&mut self.hitstop_ticks, &mut self.super_freeze_ticks] {
            if *freeze > 0 {
                *freeze -= 1;
                return false;
            }
        }
        for (seat, intent) in Seat::all(2).zip(intents) {
            let has_projectile = self.projectiles[seat.index()].is_flying();
            let fighter_context = FighterContext { toward: self.toward(seat), has_projectile };
            let fighter = &mut self.fighters[seat.index()];
            if let Some(event) = fighter.act(seat, intent, fighter_context) {
                if let Event::Swing { id: MoveId::Super, .. } = event {
                    self.super_freeze_ticks = SUPER_FREEZE_TICKS;
                }
                event.emit(context);
            }
            if fighter.apply_velocity() {
                let fallen = matches!(fighter.action, Action::Down | Action::KnockedOut);
                let event = if fallen { Event::Knockdown { seat } } else { Event::Land { seat } };
                event.emit(context);
            }
        }
        stage::resolve_collisions(&mut self.fighters, &mut self.order);
        true
    }
}

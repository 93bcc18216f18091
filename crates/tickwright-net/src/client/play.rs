//! One match as one socket delivers it.

use tickwright_core::internal::{Action, Change, Reader, WireError, Words};
use tickwright_core::{Game, Seat, Simulation, Tick, diff};

use super::input_clock::InputClock;
use super::interpolator::{Interpolator, read_state};
use super::ledger::Ledger;
use super::predictor::Predictor;
use super::sender::Sender;
use super::{Desync, Frame, Stats};
use crate::protocol::{MAX_DESYNC_FIELD_BYTES, MAX_DESYNC_FIELDS, UpdateHeader};

/// More than a server's catch-up can put in one update, so a bad one cannot stall the client.
const MAX_UPDATE_TICKS: u32 = 4096;

pub(super) struct Play<G: Game> {
    /// Every tick before this is final.
    pub(super) received: Tick,
    pub(super) clock: InputClock,
    pub(super) sender: Sender,
    pub(super) picture: Picture<G>,
    /// The first tick whose hash did not match, until the server's state comes.
    mismatch: Option<Tick>,
    changes: Vec<Change>,
}

pub(super) enum Picture<G: Game> {
    Predicted(Box<Predictor<G>>),
    Interpolated(Box<Interpolator<G>>),
}

impl<G: Game> Play<G> {
    pub(super) fn predicted(seat: Seat, body: &mut Reader) -> Result<Self, WireError> {
        let simulation: Simulation<G> = read_state(&mut Words::default(), body)?;
        let tick = simulation.tick();
        Ok(Play::new(tick, Picture::Predicted(Box::new(Predictor::new(simulation, seat)))))
    }

    pub(super) fn interpolated(interpolator: Interpolator<G>) -> Self {
        Play::new(interpolator.newest().0, Picture::Interpolated(Box::new(interpolator)))
    }

    fn new(received: Tick, picture: Picture<G>) -> Self {
        let (clock, sender) = (InputClock::new(received), Sender::default());
        Play { received, clock, sender, picture, mismatch: None, changes: Vec::new() }
    }

    /// Takes an update, and says whether it showed a new mismatch.
    pub(super) fn receive(
        &mut self,
        now: f64,
        header: &UpdateHeader,
        body: &mut Reader,
        ledger: &mut Ledger<G::Event>,
        stats: &mut Stats,
    ) -> Result<bool, WireError> {
        if !(1..=MAX_UPDATE_TICKS).contains(&header.ticks) {
            return Err(WireError::Invalid("number of ticks"));
        }
        let (from, to) = (self.received, self.received + header.ticks);
        let was_sound = self.mismatch.is_none();
        self.received = to;
        let settled_commands = match &mut self.picture {
            Picture::Interpolated(interpolator) => {
                interpolator.receive(now, to, body)?;
                // Nothing is guessed on this feed, so none need be remembered.
                self.sender.commands.len()
            }
            Picture::Predicted(predictor) => {
                read_changes(from, to, body, &mut self.changes)?;
                stats.late_inputs += count_late(&self.changes, predictor.seat(), &self.sender);
                let mut changes = self.changes.as_slice();
                if let Some(hash) = header.hash {
                    let second = Tick(to.0 - to.0 % G::TICK_RATE);
                    changes = predictor.confirm(second, changes, ledger);
                    if predictor.confirmed().hash() as u32 != hash {
                        self.mismatch.get_or_insert(second);
                    }
                }
                predictor.confirm(to, changes, ledger);
                ledger.cancel_before(to);
                let own = self.changes.iter().filter(|change| change.seat == predictor.seat());
                own.filter(|change| matches!(change.action, Action::Command(_))).count()
            }
        };
        let settled = header.settled_age.map(|age| Tick(to.0.saturating_sub(age)));
        self.sender.settle(settled, settled_commands);
        Ok(was_sound && self.mismatch.is_some())
    }

    /// Takes the whole state that was asked for after a mismatch, and says what differed.
    pub(super) fn resync(&mut self, body: &mut Reader) -> Result<Desync, WireError> {
        let theirs: Simulation<G> = read_state(&mut Words::default(), body)?;
        let (Picture::Predicted(predictor), Some(tick), true) =
            (&mut self.picture, self.mismatch.take(), theirs.tick() == self.received)
        else {
            return Err(WireError::Invalid("state, which was not asked for"));
        };
        let differences = diff(predictor.confirmed().state(), theirs.state()).unwrap_or_default();
        let fields = differences.iter().take(MAX_DESYNC_FIELDS.into()).map(|field| {
            let mut text = field.to_string();
            text.truncate(text.floor_char_boundary(MAX_DESYNC_FIELD_BYTES.into()));
            text
        });
        let desync = Desync { tick, fields: fields.collect() };
        predictor.replace(theirs);
        Ok(desync)
    }

    /// Brings the picture up to `now`. Unless the match is `running`, nothing is guessed.
    pub(super) fn advance_picture(
        &mut self,
        now: f64,
        running: bool,
        ledger: &mut Ledger<G::Event>,
        stats: &mut Stats,
    ) {
        match &mut self.picture {
            Picture::Interpolated(interpolator) => interpolator.advance(now, ledger),
            Picture::Predicted(predictor) if running => {
                if let Some(depth) = predictor.predict(self.clock.tick(), &self.sender, ledger) {
                    stats.rollbacks += 1;
                    stats.rollback_ticks = depth;
                }
            }
            Picture::Predicted(_) => {}
        }
    }

    pub(super) fn frame(&mut self, running: bool) -> Frame<G> {
        match &mut self.picture {
            Picture::Interpolated(it) => Frame { tick: it.position(), view: it.view() },
            Picture::Predicted(predictor) if running => {
                let tick = self.clock.position();
                Frame { tick, view: predictor.view(tick, &self.sender) }
            }
            Picture::Predicted(_) => {
                Frame { tick: self.received.0.into(), view: self.state().clone() }
            }
        }
    }

    /// The newest state that is final, which is at `received`.
    pub(super) fn state(&self) -> &G {
        match &self.picture {
            Picture::Interpolated(interpolator) => &interpolator.newest().1,
            Picture::Predicted(predictor) => predictor.confirmed().state(),
        }
    }

    pub(super) fn position(&self) -> f64 {
        match &self.picture {
            Picture::Interpolated(interpolator) => interpolator.position(),
            Picture::Predicted(_) => self.clock.position(),
        }
    }

    pub(super) fn is_starved(&self) -> bool {
        match &self.picture {
            Picture::Interpolated(interpolator) => interpolator.is_starved(),
            Picture::Predicted(_) => self.clock.is_held_back(),
        }
    }
}

fn read_changes(
    from: Tick,
    to: Tick,
    body: &mut Reader,
    changes: &mut Vec<Change>,
) -> Result<(), WireError> {
    changes.clear();
    while !body.is_empty() {
        let change = Change::decode(changes.last().map_or(from, |last| last.tick), body)?;
        if change.tick >= to {
            return Err(WireError::Invalid("tick of an input change"));
        }
        changes.push(change);
    }
    Ok(())
}

/// The player's own button changes that fell on a tick which none was addressed to.
fn count_late(changes: &[Change], seat: Seat, sender: &Sender) -> u32 {
    let own = changes.iter().filter(|it| it.seat == seat && matches!(it.action, Action::Toggle(_)));
    let waiting = |tick| sender.changes.front().is_some_and(|(first, _)| *first < tick);
    own.filter(|it| waiting(it.tick) && !sender.changes.iter().any(|(tick, _)| *tick == it.tick))
        .count() as u32
}

//! One match as one connection delivers it.

use tickwright_core::internal::{Action, Change, Packed, Reader, WireError, Words};
use tickwright_core::{Game, Seat, Simulation, Tick};

use super::events::EventTracker;
use super::input_clock::InputClock;
use super::input_sender::InputSender;
use super::interpolator::{Interpolator, read_state};
use super::lag_reporter::LagReporter;
use super::outgoing::Outgoing;
use super::predictor::Predictor;
use super::work_budget::WorkBudget;
use super::{Desync, Frame, Stats};
use crate::protocol::{
    MAX_DESYNC_FIELD_BYTES, MAX_DESYNC_FIELDS, UpdateHeader, WireSimulation, tick_of_age,
};

/// This is more ticks than a server's catch-up can put in one update. On `inputs` a longer one is
/// refused, so that it cannot stall the client.
const MAX_UPDATE_TICKS: u32 = 4096;

/// A client's copy of a match, from the whole state that began it.
pub(super) struct ClientMatch<G: Game> {
    /// Every tick before this one is final.
    pub(super) confirmed_tick: Tick,
    pub(super) clock: InputClock,
    pub(super) sender: InputSender,
    lag_reporter: LagReporter,
    picture: Picture<G>,
    /// The first tick whose hash did not match, until the server's state comes.
    desync_tick: Option<Tick>,
    /// Working space for the changes of one update.
    changes: Vec<Change>,
}

/// Where the picture comes from, which depends on the feed.
enum Picture<G: Game> {
    Predicted(Box<Predictor<G>>),
    /// A player of a game with [`Game::PREDICT`] has a predictor too, for their own things.
    Interpolated(Box<Interpolator<G>>, Option<Box<Predictor<G>>>),
}

impl<G: Game> ClientMatch<G> {
    /// Begins on the `inputs` feed, from the whole simulation in `body`.
    pub(super) fn predicted(seat: Seat, body: &mut Reader) -> Result<Self, WireError> {
        let simulation = read_simulation::<G>(body)?;
        let tick = simulation.tick();
        let predictor = Predictor::new(simulation, seat);
        Ok(ClientMatch::new(tick, Picture::Predicted(Box::new(predictor))))
    }

    /// Begins on the `snapshots` feed, from the whole view in `body`.
    pub(super) fn interpolated(
        seat: Option<Seat>,
        tick: Tick,
        interval_ticks: u32,
        body: &mut Reader,
    ) -> Result<Self, WireError> {
        let interpolator = Interpolator::new(tick, interval_ticks, body)?;
        let predictor = seat.filter(|_| G::PREDICT.is_some()).map(|seat| {
            Box::new(Predictor::new(newest_view(&interpolator, seat, Packed::default()), seat))
        });
        Ok(ClientMatch::new(tick, Picture::Interpolated(Box::new(interpolator), predictor)))
    }

    fn new(confirmed_tick: Tick, picture: Picture<G>) -> Self {
        ClientMatch {
            confirmed_tick,
            clock: InputClock::new(confirmed_tick),
            sender: InputSender::default(),
            lag_reporter: LagReporter::default(),
            picture,
            desync_tick: None,
            changes: Vec::new(),
        }
    }

    /// Whether a hash has not matched, and the server's state is yet to come.
    pub(super) fn is_desynced(&self) -> bool {
        self.desync_tick.is_some()
    }

    /// Takes an update, which makes more ticks final.
    pub(super) fn handle_update(
        &mut self,
        now: f64,
        header: &UpdateHeader,
        body: &mut Reader,
        event_tracker: &mut EventTracker<G::Event>,
        stats: &mut Stats,
    ) -> Result<(), WireError> {
        let is_simulated = matches!(self.picture, Picture::Predicted(_));
        if header.ticks == 0 || (is_simulated && header.ticks > MAX_UPDATE_TICKS) {
            return Err(WireError::Invalid("number of ticks"));
        }
        let from = self.confirmed_tick;
        let to = from + header.ticks;
        self.confirmed_tick = to;
        match &mut self.picture {
            Picture::Interpolated(interpolator, _) => {
                interpolator.receive(now, to, body, event_tracker)?;
                // A snapshot does not say which commands have run, so each is taken to be on time.
                self.sender.unacked_commands.retain(|(addressed, _)| *addressed >= to);
            }
            Picture::Predicted(predictor) => {
                read_changes(from, to, body, &mut self.changes)?;
                note_own_changes(&self.changes, predictor.seat(), &mut self.sender, stats);
                let mut changes = self.changes.as_slice();
                if let Some(hash) = header.hash {
                    let whole_second = Tick(to.0 - to.0 % G::TICK_RATE);
                    changes = predictor.confirm(whole_second, changes, event_tracker);
                    if predictor.confirmed().hash() as u32 != hash {
                        self.desync_tick.get_or_insert(whole_second);
                    }
                }
                predictor.confirm(to, changes, event_tracker);
            }
        }
        event_tracker.cancel_before(to);
        if let Some(age) = header.ack_age {
            self.sender.ack_changes(tick_of_age(to, age)?);
        }
        if let Picture::Interpolated(interpolator, Some(predictor)) = &mut self.picture {
            predictor.replace(newest_view(
                interpolator,
                predictor.seat(),
                self.sender.acked_controls,
            ));
        }
        Ok(())
    }

    /// Sends the input that is waiting, once the clock can address it.
    pub(super) fn send_input(&mut self, outgoing: &mut Outgoing, stats: &mut Stats) {
        let Some(tick) = self.clock.address() else { return };
        let has_pressed = self.sender.send::<G>(tick, outgoing, stats);
        if G::MAX_LAG_TICKS > 0
            && let Picture::Interpolated(interpolator, _) = &self.picture
        {
            self.lag_reporter.send::<G>(tick, has_pressed, interpolator.position(), outgoing);
        }
    }

    /// Takes the whole state that was asked for after a desync, and says what differed.
    pub(super) fn resync(&mut self, body: &mut Reader) -> Result<Desync, WireError> {
        const UNASKED: WireError = WireError::Invalid("state, which was not asked for");
        let theirs = read_simulation::<G>(body)?;
        let tick = self.desync_tick.take().ok_or(UNASKED)?;
        let Picture::Predicted(predictor) = &mut self.picture else {
            unreachable!("only a client that predicts checks hashes");
        };
        if theirs.tick() != self.confirmed_tick {
            return Err(UNASKED);
        }
        let differences = predictor.confirmed().diff(&theirs).unwrap_or_default();
        let mut fields = Vec::new();
        for difference in differences.iter().take(MAX_DESYNC_FIELDS.into()) {
            let mut text = difference.to_string();
            text.truncate(text.floor_char_boundary(MAX_DESYNC_FIELD_BYTES.into()));
            fields.push(text);
        }
        predictor.replace(theirs);
        Ok(Desync { tick, fields })
    }

    /// Brings the picture up to `now`. Nothing is predicted unless the match is running.
    pub(super) fn advance_picture(
        &mut self,
        now: f64,
        is_running: bool,
        budget: &WorkBudget,
        event_tracker: &mut EventTracker<G::Event>,
        stats: &mut Stats,
    ) {
        let is_predicting = is_running && budget.can_predict();
        match &mut self.picture {
            Picture::Interpolated(interpolator, predictor) => {
                interpolator.advance(now, event_tracker);
                if let Some(predictor) = predictor
                    && is_predicting
                {
                    predictor.predict(now, self.clock.tick(), &self.sender, budget, event_tracker);
                }
            }
            Picture::Predicted(predictor) if is_predicting => {
                let end = self.clock.tick();
                let rollback = predictor.predict(now, end, &self.sender, budget, event_tracker);
                if let Some(ticks) = rollback {
                    stats.rollbacks += 1;
                    stats.rollback_ticks = ticks;
                }
            }
            Picture::Predicted(_) => {}
        }
    }

    /// What to draw. Unless it `is_predicting`, that is only what the server has made final.
    pub(super) fn frame(&mut self, is_predicting: bool) -> Frame<G> {
        let tick = self.position();
        match &mut self.picture {
            Picture::Interpolated(interpolator, predictor) => {
                self.lag_reporter.note_drawn(tick);
                let mut view = interpolator.view();
                if let (Some(prediction), Some(predictor)) = (G::PREDICT, predictor)
                    && is_predicting
                {
                    let predicted = predictor.view(self.clock.position(), &self.sender);
                    prediction.copy_own(&mut view, predictor.seat(), &predicted);
                }
                Frame { tick, view }
            }
            Picture::Predicted(predictor) if is_predicting => {
                Frame { tick, view: predictor.view(tick, &self.sender) }
            }
            Picture::Predicted(_) => {
                Frame { tick: self.confirmed_tick.0.into(), view: self.confirmed_state().clone() }
            }
        }
    }

    /// How many steps of the rules have run since this was last called.
    pub(super) fn take_steps(&mut self) -> u32 {
        match &mut self.picture {
            Picture::Interpolated(_, None) => 0,
            Picture::Interpolated(_, Some(predictor)) | Picture::Predicted(predictor) => {
                predictor.take_steps()
            }
        }
    }

    /// The newest state that is final, which is at `confirmed_tick`.
    pub(super) fn confirmed_state(&self) -> &G {
        match &self.picture {
            Picture::Interpolated(interpolator, _) => interpolator.newest().1,
            Picture::Predicted(predictor) => predictor.confirmed().state(),
        }
    }

    /// The tick being drawn, with its fraction.
    pub(super) fn position(&self) -> f64 {
        match &self.picture {
            Picture::Interpolated(interpolator, _) => interpolator.position(),
            Picture::Predicted(_) => self.clock.position(),
        }
    }

    /// Whether the picture has stopped for want of news from the server.
    pub(super) fn is_starved(&self) -> bool {
        match &self.picture {
            Picture::Interpolated(interpolator, _) => interpolator.is_starved(),
            Picture::Predicted(_) => self.clock.is_held_back(),
        }
    }
}

/// The newest snapshot, to predict from. The server has `seat` holding `held` there.
fn newest_view<G: Game>(interpolator: &Interpolator<G>, seat: Seat, held: Packed) -> Simulation<G> {
    let (tick, view) = interpolator.newest();
    Simulation::from_view(tick, view.clone(), seat, held)
}

fn read_simulation<G: Game>(body: &mut Reader) -> Result<Simulation<G>, WireError> {
    let wire: WireSimulation<G> = read_state(&mut Words::default(), body)?;
    Ok(wire.into_simulation())
}

/// Reads the changes of the ticks `from..to` into `changes`.
fn read_changes(
    from: Tick,
    to: Tick,
    body: &mut Reader,
    changes: &mut Vec<Change>,
) -> Result<(), WireError> {
    changes.clear();
    let mut previous_tick = from;
    while !body.is_empty() {
        let change = Change::decode(previous_tick, body)?;
        if change.tick >= to {
            return Err(WireError::Invalid("tick of an input change"));
        }
        previous_tick = change.tick;
        changes.push(change);
    }
    Ok(())
}

/// Counts the player's own presses that the server applied late, and forgets each command that it
/// has run.
fn note_own_changes(changes: &[Change], seat: Seat, sender: &mut InputSender, stats: &mut Stats) {
    for change in changes.iter().filter(|change| change.seat == seat) {
        match change.action {
            Action::Toggle(_) if sender.was_applied_late(change.tick) => stats.late_inputs += 1,
            Action::Command(_) => {
                sender.unacked_commands.pop_front();
            }
            _ => {}
        }
    }
}

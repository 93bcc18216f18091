//! The client's side of the `snapshots` feed.

use std::collections::VecDeque;

use tickwright_core::internal::{Reader, WireError, Words};
use tickwright_core::{Blend, Game, Tick};

use super::delay_estimator::DelayEstimator;
use super::events::EventTracker;
use super::smooth_clock::SmoothClock;
use crate::protocol::SentEvent;

/// Past this the oldest snapshot goes, drawn or not, and its events with it.
const MAX_SNAPSHOTS: usize = 64;
/// This many ticks of delay are kept in hand for a snapshot later than any seen lately.
const MARGIN_TICKS: f64 = 1.0;
/// Snapshots that arrive closer together than this were held up by the same stall.
const BURST_TICKS: f64 = 0.25;

/// Keeps recent snapshots and draws a little in the past, between two of them.
pub(super) struct Interpolator<G: Game> {
    /// The newest view, which the next delta is applied to.
    baseline: Words,
    /// The snapshots that the picture has not passed, oldest first. There is always one.
    snapshots: VecDeque<(Tick, G)>,
    /// Events that the picture has not reached yet.
    events: VecDeque<(Tick, G::Event)>,
    interval_ticks: u32,
    /// When a snapshot arrives, less its tick.
    lateness: DelayEstimator,
    last_arrival: f64,
    clock: SmoothClock,
    is_starved: bool,
}

impl<G: Game> Interpolator<G> {
    pub(super) fn new(
        tick: Tick,
        interval_ticks: u32,
        body: &mut Reader,
    ) -> Result<Self, WireError> {
        let mut baseline = Words::default();
        let view = read_state(&mut baseline, body)?;
        Ok(Interpolator {
            baseline,
            snapshots: VecDeque::from([(tick, view)]),
            events: VecDeque::new(),
            interval_ticks,
            lateness: DelayEstimator::default(),
            last_arrival: f64::NEG_INFINITY,
            clock: SmoothClock::at(tick.0.into()),
            is_starved: false,
        })
    }

    /// Takes the body of the update that reaches `tick`. An event with a key is of the player's own
    /// things, which are not drawn in the past, so it is announced at once.
    pub(super) fn receive(
        &mut self,
        now: f64,
        tick: Tick,
        body: &mut Reader,
        event_tracker: &mut EventTracker<G::Event>,
    ) -> Result<(), WireError> {
        self.snapshots.push_back((tick, read_state(&mut self.baseline, body)?));
        while !body.is_empty() {
            let SentEvent { tick: happened, key, event } = SentEvent::decode(tick, body)?;
            match key {
                Some(key) => event_tracker.confirm(happened, key, event),
                None => self.events.push_back((happened, event)),
            }
        }
        if self.snapshots.len() > MAX_SNAPSHOTS {
            self.snapshots.pop_front();
            let oldest = self.snapshots[0].0;
            while self.events.pop_front_if(|(happened, _)| *happened < oldest).is_some() {}
            self.clock.skip_to(oldest.0.into());
        }
        // A burst counts once, or one stall would pass for the usual delay.
        if now - self.last_arrival >= BURST_TICKS {
            self.lateness.add(now - f64::from(tick.0));
        }
        self.last_arrival = now;
        Ok(())
    }

    /// Moves the picture on to `now`, and announces the events that it passes.
    pub(super) fn advance(&mut self, now: f64, event_tracker: &mut EventTracker<G::Event>) {
        let Some(lateness) = self.lateness.bound() else { return };
        let margin = MARGIN_TICKS + self.lateness.uncertainty();
        let target = now - lateness - f64::from(self.interval_ticks) - margin;
        let (newest_tick, _) = self.newest();
        self.is_starved = self.clock.follow(now, target, newest_tick.0.into());
        let drawn = Tick(self.position() as u32);
        while self.snapshots.get(1).is_some_and(|(tick, _)| *tick <= drawn) {
            self.snapshots.pop_front();
        }
        while let Some((tick, event)) = self.events.pop_front_if(|(tick, _)| *tick < drawn) {
            event_tracker.announce(tick, event);
        }
    }

    pub(super) fn view(&self) -> G {
        let (from, older) = &self.snapshots[0];
        match self.snapshots.get(1) {
            Some((to, newer)) => older.blend(newer, Blend::between(*from, *to, self.position())),
            None => older.clone(),
        }
    }

    pub(super) fn newest(&self) -> (Tick, &G) {
        let (tick, view) = self.snapshots.back().expect("the last snapshot is never dropped");
        (*tick, view)
    }

    pub(super) fn position(&self) -> f64 {
        self.clock.position()
    }

    /// Whether the picture has stopped at the newest snapshot.
    pub(super) fn is_starved(&self) -> bool {
        self.is_starved
    }
}

/// Applies the delta at the front of `body` to `baseline` and reads the result.
pub(super) fn read_state<T: serde::de::DeserializeOwned>(
    baseline: &mut Words,
    body: &mut Reader,
) -> Result<T, WireError> {
    baseline.apply(body)?;
    baseline.read().map_err(|_| WireError::Invalid("state"))
}

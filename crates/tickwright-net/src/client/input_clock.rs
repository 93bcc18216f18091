use tickwright_core::{Game, Tick};

use super::delay_estimator::DelayEstimator;
use super::smooth_clock::SmoothClock;
use crate::protocol::window_ticks;

/// This many ticks of lead are kept in hand for a delay longer than any seen lately.
const MARGIN_TICKS: f64 = 1.0;
const MAX_AUTOMATIC_DELAY_TICKS: f64 = 3.0;

/// Works out which tick to simulate now, and which to address an input to so that it is in time.
/// Every time here is in ticks, with a fraction.
#[derive(Debug)]
pub(super) struct InputClock {
    /// The first server tick that a message is in time for, less the moment it was sent.
    arrival: DelayEstimator,
    round_trips: DelayEstimator,
    /// The median of `round_trips`.
    round_trip: Option<f64>,
    /// The input delay that suits the round trip and the device.
    automatic_delay: u32,
    /// The deepest rollback that the device can afford.
    affordable_depth: f64,
    /// The input delay in force, which the player may have set.
    delay: u32,
    clock: SmoothClock,
    address: Option<Tick>,
    is_held_back: bool,
}

impl InputClock {
    pub(super) fn new(start: Tick) -> InputClock {
        InputClock {
            arrival: DelayEstimator::default(),
            round_trips: DelayEstimator::default(),
            round_trip: None,
            automatic_delay: 0,
            affordable_depth: f64::INFINITY,
            delay: 0,
            clock: SmoothClock::at(start.0.into()),
            address: None,
            is_held_back: false,
        }
    }

    /// Learns from the clock of an earlier match on the same connection.
    pub(super) fn learn_from(&mut self, earlier: &InputClock) {
        self.arrival.expect_jitter_of(&earlier.arrival);
    }

    /// Has the automatic input delay hide whatever part of the trip is deeper than `ticks`.
    pub(super) fn keep_rollbacks_within(&mut self, ticks: f64) {
        self.affordable_depth = ticks;
    }

    /// Notes that a message which left at `sent` was in time for tick `arrival`, and that the room
    /// answered it `held_ticks` later.
    pub(super) fn sample(&mut self, now: f64, sent: f64, arrival: Tick, held_ticks: u32) {
        self.arrival.add(f64::from(arrival.0) - sent);
        // On average a message waits half a tick for the first step after it.
        self.round_trips.add(now - sent - f64::from(held_ticks) + 0.5);
        self.round_trip = self.round_trips.median().map(|ticks| ticks.max(0.0));
        // Half the trip is hidden by delay and the rest by rollback. The slack stops dithering.
        let trip = self.round_trip.unwrap_or(0.0);
        let usual = (trip / 2.0).min(MAX_AUTOMATIC_DELAY_TICKS + 0.25);
        let wanted = usual.max(trip + MARGIN_TICKS - self.affordable_depth);
        if (wanted - f64::from(self.automatic_delay)).abs() > 0.75 {
            self.automatic_delay = wanted.round() as u32;
        }
    }

    /// How much longer than usual a message took that left at `sent`, and was in time for `arrival`.
    pub(super) fn extra_delay(&self, sent: f64, arrival: Tick) -> f64 {
        self.arrival.median().map_or(0.0, |usual| f64::from(arrival.0) - sent - usual)
    }

    /// Moves on to `now`, given the newest final tick and the input delay that the player set.
    pub(super) fn advance<G: Game>(&mut self, now: f64, confirmed: Tick, delay: Option<u32>) {
        let (Some(bound), Some(round_trip)) = (self.arrival.bound(), self.round_trip) else {
            self.clock.skip_to(confirmed.0.into());
            return;
        };
        self.delay = delay.unwrap_or(self.automatic_delay).min(window_ticks::<G>() / 4);
        let last_address = confirmed + window_ticks::<G>();
        // Delay beyond the round trip would put this clock behind ticks that are already final.
        let lag = f64::from(self.delay).min(round_trip.ceil());
        let limit = f64::from(last_address.0 - self.delay);
        let margin = MARGIN_TICKS + self.arrival.uncertainty();
        self.is_held_back = self.clock.follow(now, now + bound + margin - lag, limit);
        // This comes second. If it came first, the time since the last call would be counted twice.
        self.clock.skip_to(confirmed.0.into());
        // While the clock catches up with a longer trip, inputs are still addressed in time.
        let in_time = Tick((now + bound) as u32);
        self.address = Some((self.tick() + self.delay).max(in_time).min(last_address));
    }

    /// The tick being drawn, with its fraction.
    pub(super) fn position(&self) -> f64 {
        self.clock.position()
    }

    /// The next tick to simulate.
    pub(super) fn tick(&self) -> Tick {
        Tick(self.position() as u32)
    }

    /// The tick for an input made now. There is none until the server has timed a message.
    pub(super) fn address(&self) -> Option<Tick> {
        self.address
    }

    /// Whether the clock has stopped at the edge of the prediction window.
    pub(super) fn is_held_back(&self) -> bool {
        self.is_held_back
    }

    /// Where the server's own clock is at `now`, taking the trip to be as long each way.
    pub(super) fn server_position(&self, now: f64) -> Option<f64> {
        Some(now + self.arrival.median()? - self.round_trip? / 2.0)
    }

    pub(super) fn delay(&self) -> u32 {
        self.delay
    }

    pub(super) fn round_trip(&self) -> Option<f64> {
        self.round_trip
    }
}

#[cfg(test)]
mod tests {
    use tickwright_toy::Toy;

    use super::*;

    #[test]
    fn the_lead_does_not_depend_on_how_often_the_clock_is_advanced() {
        let position_at_600 = |every: usize| {
            let mut clock = InputClock::new(Tick(0));
            for _ in 0..32 {
                clock.sample(0.0, 0.0, Tick(0), 0);
            }
            for now in (0..=600).step_by(every) {
                clock.advance::<Toy>(now.into(), Tick(now), None);
            }
            clock.position()
        };
        assert_eq!([4, 6, 15].map(position_at_600), [position_at_600(1); 3]);
    }
}

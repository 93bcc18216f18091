use tickwright_core::{Game, Tick};

use super::outgoing::Outgoing;
use crate::protocol::{ClientPart, quarter_second_ticks};

/// Without a press, a lag is reported only when it has changed by this much. Frames do not fall on
/// ticks, so it wavers by one all the time.
const DRIFT_TICKS: u8 = 2;

/// Tells the room which tick the player is looking at, in a game that compensates for lag.
#[derive(Debug, Default)]
pub(super) struct LagReporter {
    /// The tick that was last drawn, with its fraction.
    drawn: Option<f64>,
    /// The tick and the lag of the last report.
    reported: (Tick, u8),
}

impl LagReporter {
    pub(super) fn note_drawn(&mut self, tick: f64) {
        self.drawn = Some(tick);
    }

    /// Reports the lag of input that is addressed to `tick`, if it `has_pressed` or the lag has
    /// drifted. A client that has not drawn lately is taken to look at `position`.
    pub(super) fn send<G: Game>(
        &mut self,
        tick: Tick,
        has_pressed: bool,
        position: f64,
        outgoing: &mut Outgoing,
    ) {
        let quarter_second = quarter_second_ticks::<G>();
        let drawn = self.drawn.filter(|drawn| position - drawn <= quarter_second.into());
        let lag = (f64::from(tick.0) - drawn.unwrap_or(position)).round() as u8;
        let (reported_at, reported_lag) = self.reported;
        let has_drifted =
            lag.abs_diff(reported_lag) >= DRIFT_TICKS && tick.since(reported_at) >= quarter_second;
        if has_pressed || has_drifted {
            outgoing.push::<G>(&ClientPart::Lag(tick, lag));
            self.reported = (tick, lag);
        }
    }
}

//! Datagrams, as their two ends experience them.

use std::collections::VecDeque;
use std::time::Duration;

use super::conditions::{Conditions, Dice};

const MAX_REORDER_MS: u32 = 50;
/// A session opens after QUIC's retry and handshake, and WebTransport's request.
const OPENING_ROUND_TRIPS: u32 = 3;
/// About what a lost packet adds to that.
const OPENING_RETRY: Duration = Duration::from_millis(300);

/// The datagrams that go one way.
pub(super) struct DatagramPipe {
    /// When each arrives, soonest first.
    in_flight: VecDeque<(Duration, Vec<u8>)>,
    /// Nothing that is sent from now on arrives before this.
    earliest: Duration,
    dice: Dice,
}

impl DatagramPipe {
    pub(super) fn new(seed: u64) -> DatagramPipe {
        DatagramPipe { in_flight: VecDeque::new(), earliest: Duration::ZERO, dice: Dice::new(seed) }
    }

    pub(super) fn send(&mut self, now: Duration, conditions: &Conditions, datagram: Vec<u8>) {
        if self.dice.is_lost(now, conditions) {
            return;
        }
        self.earliest = self.earliest.max(now + self.dice.trip(conditions));
        if self.dice.chance(conditions.duplicate_pct) {
            self.deliver_later(conditions, datagram.clone());
        }
        self.deliver_later(conditions, datagram);
    }

    /// Delivers nothing before `until`.
    pub(super) fn stall(&mut self, until: Duration) {
        self.earliest = self.earliest.max(until);
        for (arrives, _) in &mut self.in_flight {
            *arrives = until.max(*arrives);
        }
    }

    /// Loses what is on its way.
    pub(super) fn clear(&mut self) {
        self.in_flight.clear();
    }

    pub(super) fn receive(&mut self, now: Duration) -> Option<Vec<u8>> {
        self.in_flight.pop_front_if(|(arrives, _)| *arrives <= now).map(|(_, datagram)| datagram)
    }

    pub(super) fn next_arrival(&self) -> Option<Duration> {
        self.in_flight.front().map(|(arrives, _)| *arrives)
    }

    /// Draws when a session that is begun `now` is open.
    pub(super) fn draw_opening(&mut self, now: Duration, conditions: &Conditions) -> Duration {
        let mut opens = now;
        for _ in 0..2 * OPENING_ROUND_TRIPS {
            if self.dice.is_lost(opens, conditions) {
                opens += OPENING_RETRY;
            }
            opens += self.dice.trip(conditions);
        }
        opens
    }

    fn deliver_later(&mut self, conditions: &Conditions, datagram: Vec<u8>) {
        let mut arrives = self.earliest;
        if self.dice.chance(conditions.reorder_pct) {
            arrives += Duration::from_millis(self.dice.rng.below(MAX_REORDER_MS + 1).into());
        }
        let place = self.in_flight.partition_point(|(other, _)| *other <= arrives);
        self.in_flight.insert(place, (arrives, datagram));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sends 20,000 numbered datagrams 10 ms apart, and gives the numbers as they arrive.
    fn arrivals(change: impl FnOnce(&mut Conditions)) -> Vec<u16> {
        let mut conditions = Conditions::new(100, 20, 0.0);
        change(&mut conditions);
        let mut pipe = DatagramPipe::new(1);
        for number in 0..20_000u16 {
            let now = Duration::from_millis(10) * number.into();
            pipe.send(now, &conditions, number.to_le_bytes().into());
        }
        let received = std::iter::from_fn(|| pipe.receive(Duration::MAX));
        received.map(|bytes| u16::from_le_bytes([bytes[0], bytes[1]])).collect()
    }

    fn gaps(numbers: &[u16]) -> Vec<u16> {
        numbers.windows(2).map(|pair| pair[1] - pair[0] - 1).filter(|&gap| gap > 0).collect()
    }

    #[test]
    fn the_same_share_is_lost_alone_or_in_bursts() {
        let alone = gaps(&arrivals(|it| it.loss_pct = 5.0));
        let bursts = gaps(&arrivals(|it| (it.loss_pct, it.burst_ms) = (5.0, 100)));
        assert!(alone.iter().all(|&gap| gap < 5) && bursts.iter().all(|gap| gap % 10 == 0));
        for lost in [alone, bursts].map(|gaps| gaps.iter().sum::<u16>()) {
            assert!((800..1200).contains(&lost), "{lost}");
        }
    }

    #[test]
    fn datagrams_keep_their_order_and_number_unless_told_otherwise() {
        assert!(arrivals(|_| ()).into_iter().eq(0..20_000));
        let reordered = arrivals(|it| it.reorder_pct = 10.0);
        assert!(reordered.len() == 20_000 && !reordered.is_sorted());
        assert!((21_800..22_200).contains(&arrivals(|it| it.duplicate_pct = 10.0).len()));
    }
}

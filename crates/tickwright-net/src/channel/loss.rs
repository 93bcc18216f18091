//! Measuring how many datagrams are lost, and choosing how often to repeat a message.

/// The share follows about this many datagrams.
const MEMORY: u32 = 128;
/// While there have been few, one counts for no more than if there had been this many.
const LEAST_MEMORY: u32 = 32;
/// An outage counts as no more losses than this, so that it is soon forgotten.
const MAX_GAP: u64 = 32;

/// Works out what share of the far end's datagrams are lost, from the gaps in their numbers.
#[derive(Debug)]
pub(super) struct LossMeter {
    /// One more than the highest number that has come.
    seen: u64,
    /// Which of the last eight numbers have come, the highest in bit 0. A datagram that is any
    /// later than that counts as lost.
    recent: u8,
    /// How many datagrams the share is made of, up to `MEMORY`.
    judged: u32,
    share: f32,
}

impl LossMeter {
    pub(super) fn new() -> LossMeter {
        LossMeter { seen: 0, recent: u8::MAX, judged: 0, share: 0.0 }
    }

    /// Notes that datagram `number` has come, and gives how many are now found to be lost.
    pub(super) fn note(&mut self, number: u64) -> u64 {
        let mut lost = 0;
        for _ in 0..(number + 1).saturating_sub(self.seen).min(MAX_GAP) {
            let is_lost = self.recent & 0x80 == 0;
            self.recent <<= 1;
            self.judged = MEMORY.min(self.judged + 1);
            let memory = self.judged.max(LEAST_MEMORY) as f32;
            self.share += (f32::from(is_lost) - self.share) / memory;
            lost += u64::from(is_lost);
        }
        self.seen = self.seen.max(number + 1);
        let age = self.seen - 1 - number;
        if age < u8::BITS.into() {
            self.recent |= 1 << age;
        }
        lost
    }

    pub(super) fn seen(&self) -> u64 {
        self.seen
    }

    pub(super) fn share(&self) -> f32 {
        self.share
    }

    /// How many times to repeat each message, when the far end reports `far_share`. It is enough
    /// that about one in 2,000 loses every copy, up to 15% of loss.
    pub(super) fn repeats(&self, far_share: f32) -> u8 {
        let needed = match self.share.max(far_share) {
            ..0.002 => 0,
            ..0.02 => 1,
            ..0.08 => 2,
            _ => 3,
        };
        // A path is opened because of loss, so it is taken for lossy until it has been measured.
        if self.judged < MEMORY / 2 { needed.max(2) } else { needed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(numbers: impl Iterator<Item = u64>) -> (u64, LossMeter) {
        let mut meter = LossMeter::new();
        (numbers.map(|number| meter.note(number)).sum(), meter)
    }

    #[test]
    fn one_in_twenty_reads_as_five_percent() {
        let (lost, meter) = measure((0..1010).filter(|number| number % 20 != 19));
        assert_eq!((lost, (meter.share() * 100.0).round(), meter.repeats(0.0)), (50, 5.0, 2));
    }

    #[test]
    fn datagrams_that_are_swapped_or_doubled_are_not_lost() {
        let (lost, meter) = measure((0..1000).flat_map(|number| [number ^ 3; 2]));
        assert_eq!((lost, meter.share(), meter.repeats(0.0)), (0, 0.0, 0));
    }

    #[test]
    fn a_path_is_taken_for_lossy_at_first_and_when_the_far_end_says_so() {
        assert_eq!(measure(0..10).1.repeats(0.0), 2);
        assert_eq!(measure(0..1000).1.repeats(0.1), 3);
    }
}

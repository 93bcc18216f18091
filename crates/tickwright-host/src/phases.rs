use std::time::Duration;

use tickwright_net::Schedule;

use crate::sockets::RoomKey;

/// Eighths of a tick, in an order that keeps those in use evenly spread.
const OFFSETS: [u32; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

/// A phase takes this many rooms before the next is used. Each phase in use costs a wake-up a
/// tick, and each room in a phase delays those after it.
const ROOMS_BEFORE_NEXT: usize = 64;

/// Spreads a shard's rooms over the tick, so that they are not all due together.
pub(crate) struct Phases([Phase; OFFSETS.len()]);

pub(crate) struct Phase {
    pub(crate) schedule: Schedule,
    pub(crate) rooms: Vec<RoomKey>,
}

impl Phases {
    pub(crate) const COUNT: usize = OFFSETS.len();

    pub(crate) fn new(tick_rate: u32) -> Phases {
        Phases(OFFSETS.map(|eighths| {
            let origin = Duration::from_secs(1) * eighths / (tick_rate * Self::COUNT as u32);
            Phase { schedule: Schedule::new(origin, tick_rate), rooms: Vec::new() }
        }))
    }

    /// The phase for a new room.
    pub(crate) fn choose(&mut self, now: Duration) -> &mut Phase {
        let load = |index: &usize| self.0[*index].rooms.len().max(ROOMS_BEFORE_NEXT - 1);
        let phase = &mut self.0[(0..Self::COUNT).min_by_key(load).unwrap_or(0)];
        if phase.rooms.is_empty() {
            phase.schedule.take_due(now);
        }
        phase
    }

    /// The phase with rooms that is due first, and when.
    pub(crate) fn next(&self) -> Option<(Duration, usize)> {
        let used = self.0.iter().zip(0..).filter(|(phase, _)| !phase.rooms.is_empty());
        used.map(|(phase, index)| (phase.schedule.next(), index)).min()
    }

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut Phase {
        &mut self.0[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loads(rooms: usize) -> [usize; 8] {
        let mut phases = Phases::new(60);
        (0..rooms).for_each(|room| phases.choose(Duration::ZERO).rooms.push(room));
        phases.0.map(|phase| phase.rooms.len())
    }

    #[test]
    fn few_rooms_share_a_wake_up_and_many_spread_over_the_tick() {
        assert_eq!(loads(100), [64, 36, 0, 0, 0, 0, 0, 0]);
        assert_eq!(loads(1000), [125; 8]);
    }
}

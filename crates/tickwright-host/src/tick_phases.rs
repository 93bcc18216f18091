use std::time::Duration;

use tickwright_net::Schedule;

use crate::sockets::RoomKey;

/// Eighths of a tick, in an order that keeps those in use evenly spread.
const OFFSETS: [u32; 8] = [0, 4, 2, 6, 1, 5, 3, 7];

/// A phase takes this many rooms before the next is used. Each phase in use costs a wake-up a
/// tick, and each room in a phase delays those after it.
const ROOMS_BEFORE_NEXT: usize = 64;

/// Spreads a shard's rooms over the tick, so that they are not all due together.
pub(crate) struct TickPhases([TickPhase; OFFSETS.len()]);

/// The rooms that are due at the same point of every tick.
pub(crate) struct TickPhase {
    pub(crate) schedule: Schedule,
    pub(crate) rooms: Vec<RoomKey>,
}

impl TickPhases {
    pub(crate) const COUNT: usize = OFFSETS.len();

    pub(crate) fn new(tick_rate: u32) -> TickPhases {
        TickPhases(OFFSETS.map(|eighths| {
            let origin = Duration::from_secs(1) * eighths / (tick_rate * Self::COUNT as u32);
            TickPhase { schedule: Schedule::new(origin, tick_rate), rooms: Vec::new() }
        }))
    }

    /// The phase for a new room.
    pub(crate) fn choose(&mut self, now: Duration) -> &mut TickPhase {
        // All phases that are not yet full count as equal, so the first of them is chosen.
        let fullness = |index: &usize| self.0[*index].rooms.len().max(ROOMS_BEFORE_NEXT - 1);
        let index = (0..Self::COUNT).min_by_key(fullness).unwrap_or(0);
        let phase = &mut self.0[index];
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

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut TickPhase {
        &mut self.0[index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn loads(rooms: usize) -> [usize; 8] {
        let mut phases = TickPhases::new(60);
        for room in 0..rooms {
            phases.choose(Duration::ZERO).rooms.push(room);
        }
        phases.0.map(|phase| phase.rooms.len())
    }

    #[test]
    fn few_rooms_share_a_wake_up_and_many_spread_over_the_tick() {
        assert_eq!(loads(100), [64, 36, 0, 0, 0, 0, 0, 0]);
        assert_eq!(loads(1000), [125; 8]);
    }
}

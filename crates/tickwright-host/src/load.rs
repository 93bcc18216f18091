//! How busy a shard is, and how many rooms it can therefore be expected to bear.

use std::time::Duration;

const WINDOW: Duration = Duration::from_millis(250);
/// A shard takes no room that would bring it past this load, so that those it has still keep time.
const LIMIT_PERCENT: usize = 80;
/// Past this load, spectators make way for players.
const SPECTATOR_LIMIT_PERCENT: usize = 70;
/// This many spectators cost too little to be worth sending away.
const FREE_SPECTATORS: usize = 64;
/// The most rooms that may be about to start, as what they will cost may not be known at all.
pub(crate) const MAX_STARTING_ROOMS: usize = 1500;
/// With fewer rooms playing, most of the load is the shard's own and says little of a room's.
const FEWEST_ROOMS_MEASURED: usize = 16;

/// The share of its time that a shard spends working, over about the last second.
#[derive(Debug, Default)]
pub(crate) struct Load {
    window_start: Duration,
    worked: Duration,
    /// The part of `worked` that went to the ticks of matches and to messages.
    played: Duration,
    busy_percent: usize,
    play_permille: usize,
    /// How many rooms were playing, averaged over the same time as the load.
    measured_rooms: usize,
    last_playing: usize,
    /// How many playing rooms the shard could bear, when it last had enough to tell.
    last_bearable: Option<usize>,
}

/// What a shard holds at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub(crate) rooms: usize,
    pub(crate) playing: usize,
    /// The rooms that are new or counting down, and so are expected to play soon.
    pub(crate) starting: usize,
    pub(crate) sockets: usize,
    pub(crate) spectators: usize,
}

impl Load {
    /// Adds a wake-up that ended `now`, and says whether it is time to [`measure`](Load::measure).
    pub(crate) fn add(&mut self, now: Duration, worked: Duration, played: Duration) -> bool {
        self.worked += worked;
        self.played += played;
        now - self.window_start >= WINDOW
    }

    /// Takes in the wake-ups since the last call. `playing` is how many rooms are playing now.
    pub(crate) fn measure(&mut self, now: Duration, playing: usize) {
        let elapsed = (now - self.window_start).as_micros();
        let permille = |time: Duration| (time.as_micros() * 1000 / elapsed) as usize;
        self.busy_percent = (self.busy_percent + permille(self.worked) / 10) / 2;
        self.play_permille = (self.play_permille + permille(self.played)) / 2;
        let playing_in_window = (self.last_playing + playing).div_ceil(2);
        self.measured_rooms = (self.measured_rooms + playing_in_window).div_ceil(2);
        self.last_playing = playing;
        self.window_start = now;
        self.worked = Duration::ZERO;
        self.played = Duration::ZERO;
    }

    pub(crate) fn busy_percent(&self) -> usize {
        self.busy_percent
    }

    /// How many rooms the shard may have in all, if each new one is to cost what those playing do.
    /// The spectators' part of the load is left out, as they would make way.
    pub(crate) fn room_limit(&mut self, census: Census) -> usize {
        let staying = census.sockets - census.spare_spectators();
        let without_spectators = |load: usize| load * (staying + 1) / (census.sockets + 1);
        if without_spectators(self.busy_percent) >= LIMIT_PERCENT {
            return 0;
        }
        let measured = self.measured_rooms.max(FEWEST_ROOMS_MEASURED);
        let bearable =
            LIMIT_PERCENT * 10 * measured / without_spectators(self.play_permille).max(1);
        if census.playing >= FEWEST_ROOMS_MEASURED {
            self.last_bearable = Some(bearable);
        }
        let bearable = match census.playing {
            0 => self.last_bearable.unwrap_or(usize::MAX).max(FEWEST_ROOMS_MEASURED),
            _ => bearable,
        };
        let idle = census.rooms.saturating_sub(census.playing + census.starting);
        idle + bearable.min(census.playing + MAX_STARTING_ROOMS)
    }

    /// How many spectators the shard may have. While it is too busy, that falls by a fifth of the
    /// spare ones at each measurement.
    pub(crate) fn spectator_limit(&self, census: Census) -> usize {
        if self.busy_percent < SPECTATOR_LIMIT_PERCENT {
            return usize::MAX;
        }
        FREE_SPECTATORS + census.spare_spectators() * 4 / 5
    }
}

impl Census {
    fn spare_spectators(&self) -> usize {
        self.spectators.saturating_sub(FREE_SPECTATORS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `wake_ups` of 10 ms, each with this much work.
    fn run(load: &mut Load, wake_ups: u32, worked_ms: u64, playing: usize) {
        let worked = Duration::from_millis(worked_ms);
        let mut now = load.window_start;
        for _ in 0..wake_ups {
            now += Duration::from_millis(10);
            if load.add(now, worked, worked) {
                load.measure(now, playing);
            }
        }
    }

    fn playing(rooms: usize) -> Census {
        Census { rooms, playing: rooms, sockets: 2 * rooms, ..Census::default() }
    }

    #[test]
    fn a_second_of_overload_passes_the_limit_and_a_short_stall_does_not() {
        let mut load = Load::default();
        let overloaded = [(100, 2), (25, 10), (100, 2), (100, 9), (25, 2)].map(|(wake_ups, ms)| {
            run(&mut load, wake_ups, ms, 10);
            load.room_limit(playing(10)) <= 10
        });
        assert_eq!(overloaded, [false, false, false, true, false]);
    }

    #[test]
    fn a_burst_is_let_in_by_what_it_will_cost_and_idle_rooms_cost_nothing() {
        let mut load = Load::default();
        assert_eq!(load.room_limit(Census::default()), MAX_STARTING_ROOMS);
        run(&mut load, 1000, 2, 100);
        let burst = Census { rooms: 350, starting: 250, ..playing(100) };
        assert!((398..=404).contains(&load.room_limit(burst)), "{}", load.room_limit(burst));
        assert_eq!(load.room_limit(Census { rooms: 1350, ..burst }), load.room_limit(burst) + 1000);

        run(&mut load, 1000, 0, 0);
        assert!(load.room_limit(Census::default()) <= 404, "the cost of a room is forgotten");
    }

    #[test]
    fn spectators_make_way_and_keep_no_room_out() {
        let mut load = Load::default();
        let crowd = Census { sockets: 4040, spectators: 4000, ..playing(20) };
        run(&mut load, 1000, 6, 20);
        assert_eq!(load.spectator_limit(crowd), usize::MAX);
        run(&mut load, 1000, 10, 20);
        assert!(load.spectator_limit(crowd) < 3300 && load.room_limit(crowd) > 500);
    }
}

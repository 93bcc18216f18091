//! Who beat whom, by the replay alone.

use std::cmp::Reverse;

use tickwright_core::{Presence, Replay, Standing};

/// Someone cut off for this long when a match ends has left it.
const DESERTION_SECONDS: u32 = 30;
/// Rules often end a match a little after it is decided. Leaving that late changes nothing.
const EPILOGUE_SECONDS: u32 = 5;
/// A connection is given up for dead within this, so drops this close together may have one cause.
const OUTAGE_SECONDS: u32 = 10;

/// How a player's part in a match ended.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// The tick at which their connection went, if it never came back.
    cut_off: Option<u32>,
    /// The tick at which they gave up their seat, or lost the connection before that.
    left: Option<u32>,
}

/// Gives, for each seat that was played, how many did better; nothing if the match is not to be
/// rated. `resumed_at` has the ticks at which the server had to rebuild it.
pub(super) fn rank(replay: &Replay, resumed_at: &[u32]) -> Vec<Option<usize>> {
    let mut exits: Vec<Option<Exit>> = vec![None; replay.seat_count()];
    for (tick, seat, presence) in replay.attendance() {
        let Some(exit) = exits.get_mut(seat.index()) else { continue };
        match (presence, exit.as_mut()) {
            (Some(Presence::Absent), Some(exit)) => exit.cut_off = Some(tick.0),
            (Some(Presence::Left), Some(exit)) => exit.left = exit.cut_off.or(Some(tick.0)),
            _ => *exit = Some(Exit::default()),
        }
    }
    let standings = replay.outcome().map(|outcome| outcome.standings());
    order(&exits, standings, resumed_at, replay.ticks(), replay.tick_rate())
}

/// Whoever left is below all who stayed, whatever the rules made of it, and the first to go is last.
fn order(
    exits: &[Option<Exit>],
    standings: Option<&[Standing]>,
    resumed_at: &[u32],
    ticks: u32,
    tick_rate: u32,
) -> Vec<Option<usize>> {
    let played: Vec<Exit> = exits.iter().flatten().copied().collect();
    let gone_at = |exit: &Exit| {
        let deserted = exit.cut_off.filter(|at| ticks >= at + DESERTION_SECONDS * tick_rate);
        let matters = |at: &u32| standings.is_none() || ticks > at + EPILOGUE_SECONDS * tick_rate;
        exit.left.filter(matters).or(deserted)
    };
    let is_decided = standings.is_some() || played.iter().any(|exit| gone_at(exit).is_some());
    if played.len() < 2 || !is_decided || was_outage(&played, resumed_at, tick_rate) {
        return Vec::new();
    }

    let sort_key = |(seat, exit): (usize, &Option<Exit>)| {
        let gone_at = gone_at(exit.as_ref()?);
        let placing = standings.and_then(|all| all.get(seat)).map_or(0, |it| it.placing);
        let is_unplaced = placing == 0;
        Some((gone_at.map(Reverse), is_unplaced, placing))
    };
    let keys: Vec<_> = exits.iter().enumerate().map(sort_key).collect();
    let count_better = |own| keys.iter().flatten().filter(|other| **other < own).count();
    keys.iter().map(|key| key.map(count_better)).collect()
}

/// Whether players were cut off by the server's going down, or by its being cut off itself.
fn was_outage(played: &[Exit], resumed_at: &[u32], tick_rate: u32) -> bool {
    let together = |a: u32, b: u32| a.abs_diff(b) <= OUTAGE_SECONDS * tick_rate;
    let drops: Vec<u32> = played.iter().filter_map(|exit| exit.cut_off).collect();
    let was_rebuilt = drops.iter().any(|at| resumed_at.iter().any(|it| together(*at, *it)));
    let nobody_stayed = played.iter().all(|exit| exit.cut_off.is_some() || exit.left.is_some());
    let all_at_once = drops.len() > 1 && drops.iter().all(|at| together(*at, drops[0]));
    was_rebuilt || (nobody_stayed && all_at_once)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAYED: Exit = Exit { cut_off: None, left: None };

    fn left(at: u32) -> Exit {
        Exit { cut_off: None, left: Some(at) }
    }

    fn cut_off(at: u32) -> Exit {
        Exit { cut_off: Some(at), left: None }
    }

    /// A match of 100 seconds, at one tick a second.
    fn ranks(exits: &[Exit], placings: Option<&[u8]>, resumed_at: &[u32]) -> Vec<usize> {
        let standing = |placing: &u8| Standing { placing: *placing, score: 0 };
        let standings = placings.map(|all| Vec::from_iter(all.iter().map(standing)));
        let exits = Vec::from_iter(exits.iter().copied().map(Some));
        order(&exits, standings.as_deref(), resumed_at, 100, 1).into_iter().flatten().collect()
    }

    #[test]
    fn those_who_stay_are_ranked_by_the_rules() {
        assert_eq!(ranks(&[STAYED; 4], Some(&[3, 1, 1, 0]), &[50]), [2, 0, 0, 3]);
        assert_eq!(ranks(&[cut_off(99), STAYED], Some(&[1, 2]), &[]), [0, 1]);
        assert_eq!(ranks(&[left(95), STAYED], Some(&[1, 2]), &[]), [0, 1]);
    }

    #[test]
    fn leaving_is_a_loss_even_where_the_rules_do_not_care() {
        assert_eq!(ranks(&[left(10), STAYED, left(20)], Some(&[1, 3, 2]), &[]), [2, 0, 1]);
        assert_eq!(ranks(&[cut_off(70), STAYED], Some(&[1, 2]), &[20]), [1, 0]);
        assert_eq!(ranks(&[left(10), left(11)], None, &[10]), [1, 0]);
    }

    #[test]
    fn an_outage_a_closed_room_or_a_lone_player_rates_nobody() {
        assert_eq!(ranks(&[cut_off(50), STAYED], Some(&[2, 1]), &[49]), [0; 0]);
        assert_eq!(ranks(&[cut_off(50), cut_off(53)], Some(&[2, 1]), &[]), [0; 0]);
        assert_eq!(ranks(&[left(5), cut_off(50), cut_off(53)], None, &[]), [0; 0]);
        assert_eq!(ranks(&[STAYED; 2], None, &[]), [0; 0]);
        assert_eq!(ranks(&[STAYED], Some(&[1]), &[]), [0; 0]);
    }
}

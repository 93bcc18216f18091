//! Who beat whom, by the replay alone, and what that does to their ratings.

use std::cmp::Reverse;

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use tickwright_core::{Presence, Replay, Standing};

/// The model's usual scale, times 60, so that a newcomer has 1500.
const BETA: f64 = 250.0;
/// The model only ever grows surer. This keeps a veteran's rating able to move.
const LEAST_UNCERTAINTY: f64 = 90.0;
/// Someone cut off for this long when a match ends has left it.
const DESERTION_SECONDS: u32 = 30;
/// Rules often end a match a little after it is decided. Leaving that late changes nothing.
const EPILOGUE_SECONDS: u32 = 5;
/// A link is given up for dead within this, so drops this close together may have one cause.
const OUTAGE_SECONDS: u32 = 10;

/// A Weng-Lin rating, in thousandths of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skill {
    pub(crate) rating: i64,
    pub(crate) uncertainty: i64,
}

/// How a player's part in a match ended.
#[derive(Clone, Copy, Default)]
struct Exit {
    /// When their link went, if it never came back.
    cut_off: Option<u32>,
    left: Option<u32>,
}

impl Default for Skill {
    fn default() -> Skill {
        Skill { rating: 1_500_000, uncertainty: 500_000 }
    }
}

/// A rating as it is shown.
pub(crate) fn points(rating: i64) -> i64 {
    rating / 1000
}

/// Everyone's new skill, from their old one and their rank.
pub(crate) fn rate(field: &[(Skill, usize)]) -> Vec<Skill> {
    let team = |Skill { rating, uncertainty }| {
        [WengLinRating { rating: rating as f64 / 1e3, uncertainty: uncertainty as f64 / 1e3 }]
    };
    let teams = Vec::from_iter(field.iter().map(|(skill, rank)| (team(*skill), *rank)));
    let teams =
        Vec::from_iter(teams.iter().map(|(team, rank)| (&team[..], MultiTeamOutcome::new(*rank))));
    let skill = |WengLinRating { rating, uncertainty }| Skill {
        rating: (rating * 1e3).round() as i64,
        uncertainty: (uncertainty.max(LEAST_UNCERTAINTY) * 1e3).round() as i64,
    };
    let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
    weng_lin_multi_team(&teams, &config).into_iter().flatten().map(skill).collect()
}

/// For each seat that was played, how many did better; empty if the match is not to be rated.
/// `resumed_at` has the ticks at which the server had to rebuild it.
pub(crate) fn rank(replay: &Replay, resumed_at: &[u32]) -> Vec<Option<usize>> {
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
    order(&exits, standings, resumed_at, (replay.ticks(), replay.tick_rate()))
}

/// Whoever left is below all who stayed, whatever the rules made of it, and the first to go is last.
fn order(
    exits: &[Option<Exit>],
    standings: Option<&[Standing]>,
    resumed_at: &[u32],
    (ticks, tick_rate): (u32, u32),
) -> Vec<Option<usize>> {
    let together = |a: u32, b: u32| a.abs_diff(b) <= OUTAGE_SECONDS * tick_rate;
    let played = Vec::from_iter(exits.iter().flatten());
    let drops = Vec::from_iter(played.iter().filter_map(|exit| exit.cut_off));
    let was_server_down = drops.iter().any(|at| resumed_at.iter().any(|it| together(*at, *it)));
    let remaining =
        played.iter().filter(|exit| exit.cut_off.is_some() || exit.left.is_none()).count();
    let was_server_cut_off =
        drops.len() == remaining && remaining > 1 && drops.iter().all(|at| together(*at, drops[0]));
    let gone = |exit: &Exit| {
        let deserted = exit.cut_off.filter(|at| ticks >= at + DESERTION_SECONDS * tick_rate);
        let left =
            exit.left.filter(|at| standings.is_none() || ticks > at + EPILOGUE_SECONDS * tick_rate);
        left.or(deserted)
    };
    let is_decided = standings.is_some() || played.iter().any(|exit| gone(exit).is_some());
    if played.len() < 2 || !is_decided || was_server_down || was_server_cut_off {
        return Vec::new();
    }
    let key = |(seat, exit): (usize, &Option<Exit>)| {
        let placing = standings.and_then(|all| all.get(seat)).map_or(0, |it| it.placing);
        // No placing is 0, which this puts after every other.
        Some((gone(exit.as_ref()?).map(Reverse), placing.wrapping_sub(1)))
    };
    let keys = Vec::from_iter(exits.iter().enumerate().map(key));
    let rank = |mine| keys.iter().flatten().filter(|other| **other < mine).count();
    keys.iter().map(|key| key.map(rank)).collect()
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
        order(&exits, standings.as_deref(), resumed_at, (100, 1)).into_iter().flatten().collect()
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

    #[test]
    fn newcomers_move_far_and_veterans_a_little() {
        let after = |skill| {
            Vec::from_iter(rate(&[(skill, 0), (skill, 1)]).iter().map(|it| points(it.rating)))
        };
        assert_eq!(after(Skill::default()), [1658, 1341]);
        assert_eq!(after(Skill { uncertainty: 90_000, ..Skill::default() }), [1510, 1489]);
        assert_eq!(
            rate(&[(Skill { rating: 0, uncertainty: 90_000 }, 0); 2])[0].uncertainty,
            90_000
        );
    }
}

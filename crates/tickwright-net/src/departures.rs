//! What leaving a match does to its result. A room, a replay and the store all ask here, and so
//! they agree.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::{pack, unpack};
use tickwright_core::{Ending, Outcome, Presence, Replay, Seat, Standing, Tick};

use crate::{Forfeit, MatchResult};

/// Someone cut off for this long when a match ends has left it.
const DESERTION_SECONDS: u32 = 30;
/// Rules often end a match a little after it is decided. Leaving that late changes nothing.
const EPILOGUE_SECONDS: u32 = 5;
/// A connection is given up for dead within this, so drops this close together may have one cause.
const OUTAGE_SECONDS: u32 = 10;

/// Who has gone from a match, and when.
#[derive(Clone, Debug)]
pub struct Departures {
    /// There is one for each seat, which is `None` if nobody has played it.
    exits: Vec<Option<Exit>>,
    /// How many ticks the match has run.
    ticks: u32,
    tick_rate: u32,
    /// The ticks at which the server had to rebuild the match.
    resumed_at: Vec<u32>,
}

/// How a player's part in a match ended. The default is that they stayed. A checkpoint holds these
/// packed, so their fields and the order of those are a format.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Exit {
    /// The tick at which their connection went, if it never came back.
    cut_off: Option<u32>,
    /// The tick at which their seat was given up.
    left: Option<u32>,
    /// How long they were cut off for, on the occasions when they came back.
    earlier_absence_ticks: u32,
}

impl Departures {
    /// Reads who went from `replay`. `resumed_at` has the ticks at which the server rebuilt it.
    pub fn of(replay: &Replay, resumed_at: &[u32]) -> Departures {
        Departures::since(Tick(0), vec![None; replay.seat_count()], replay, resumed_at)
    }

    /// Reads who went from `replay`, given the `exits` that were packed before the tick `start`.
    pub(crate) fn from_checkpoint(
        start: Tick,
        exits: &[u8],
        replay: &Replay,
        resumed_at: &[u32],
    ) -> Option<Departures> {
        let exits: Vec<Option<Exit>> = unpack(exits).ok()?;
        let fits = exits.len() == replay.seat_count();
        fits.then(|| Departures::since(start, exits, replay, resumed_at))
    }

    pub(crate) fn pack_exits(&self, out: &mut Vec<u8>) {
        pack(&self.exits, out).expect("exits hold only integers");
    }

    fn since(start: Tick, exits: Vec<Option<Exit>>, replay: &Replay, resumed_at: &[u32]) -> Self {
        let mut departures = Departures {
            exits,
            ticks: replay.ticks(),
            tick_rate: replay.tick_rate(),
            resumed_at: resumed_at.to_vec(),
        };
        for (tick, seat, presence) in replay.attendance().filter(|(tick, ..)| *tick >= start) {
            departures.note(tick, seat, presence);
        }
        departures
    }

    /// The result to show. If the match `is_ranked`, its placings are the [ranks](Self::ranks).
    pub fn result(
        &self,
        ending: Ending,
        outcome: Option<&Outcome>,
        is_ranked: bool,
    ) -> MatchResult {
        let ranks = if is_ranked { self.ranks(ending, outcome) } else { Vec::new() };
        let mut result = if ranks.is_empty() {
            MatchResult::new(ending, outcome)
        } else {
            MatchResult::new(ending, Some(&placed_by_rank(&ranks, outcome)))
        };
        for (seat, standing) in Seat::all(self.exits.len()).zip(&result.standings) {
            let has_lost = standing.placing > 0 && !result.winners.contains(&seat);
            if has_lost && let Some(exit) = &self.exits[seat.index()] {
                result.forfeits[seat.index()] = self.forfeit(exit, outcome.is_some());
            }
        }
        result
    }

    /// Gives, for each seat of a ranked match that was played, how many did better. Whoever left is
    /// below all who stayed, whatever the rules made of it, and the first to go is last.
    ///
    /// The list is empty if the match is not to be rated.
    pub fn ranks(&self, ending: Ending, outcome: Option<&Outcome>) -> Vec<Option<usize>> {
        let gone_at = |exit: &Exit| self.gone_at(exit, outcome.is_some());
        let is_decided = match ending {
            Ending::Result => true,
            Ending::Closed => self.played().any(|exit| gone_at(exit).is_some()),
            _ => false,
        };
        if !is_decided || self.played().count() < 2 || self.was_outage() {
            return Vec::new();
        }

        let sort_key = |(seat, exit): (usize, &Option<Exit>)| {
            let gone_at = gone_at(exit.as_ref()?);
            let placing = standing_of(seat, outcome).placing;
            let is_unplaced = placing == 0;
            Some((gone_at.map(Reverse), is_unplaced, placing))
        };
        let keys: Vec<_> = self.exits.iter().enumerate().map(sort_key).collect();
        let count_better = |own| keys.iter().flatten().filter(|other| **other < own).count();
        keys.iter().map(|key| key.map(count_better)).collect()
    }

    /// Starts to follow a match, given whether each of its seats has a player.
    pub(crate) fn new(is_played: impl Iterator<Item = bool>, tick_rate: u32) -> Departures {
        let exits = is_played.map(|is_played| is_played.then(Exit::default)).collect();
        Departures { exits, ticks: 0, tick_rate, resumed_at: Vec::new() }
    }

    /// Notes a seat's new presence, or with `None` that a new player has sat down in it.
    pub(crate) fn note(&mut self, tick: Tick, seat: Seat, presence: Option<Presence>) {
        let Some(exit) = self.exits.get_mut(seat.index()) else { return };
        match (presence, exit.as_mut()) {
            (Some(Presence::Absent), Some(exit)) => exit.cut_off = Some(tick.0),
            (Some(Presence::Left), Some(exit)) => exit.left = Some(tick.0),
            (Some(Presence::Present), Some(exit)) => {
                *exit =
                    Exit { earlier_absence_ticks: exit.absence_ticks(tick.0), ..Exit::default() };
            }
            _ => *exit = Some(Exit::default()),
        }
    }

    /// Notes that the match has ended, with `tick` as the first that did not run.
    pub(crate) fn end_at(&mut self, tick: Tick) {
        self.ticks = tick.0;
    }

    /// The tick at which a player went, if that counts against them in a ranked match.
    fn gone_at(&self, exit: &Exit, has_outcome: bool) -> Option<u32> {
        let went_at = exit.cut_off.or(exit.left)?;
        let counts = if exit.left.is_some() {
            !has_outcome || self.is_before_epilogue(went_at)
        } else {
            self.ticks >= went_at + DESERTION_SECONDS * self.tick_rate
        };
        counts.then_some(went_at)
    }

    /// How a player who lost came to forfeit, unless they went only once the match was decided.
    fn forfeit(&self, exit: &Exit, has_outcome: bool) -> Option<Forfeit> {
        let went_at = exit.cut_off.or(exit.left)?;
        let ended_it = exit.left.is_some_and(|left| !has_outcome || left + 1 == self.ticks);
        let kept_dropping = exit.cut_off.is_some()
            && exit.absence_ticks(self.ticks) >= DESERTION_SECONDS * self.tick_rate;
        let forfeit = if exit.cut_off.is_some() { Forfeit::CutOff } else { Forfeit::Left };
        (ended_it || kept_dropping || self.is_before_epilogue(went_at)).then_some(forfeit)
    }

    fn is_before_epilogue(&self, tick: u32) -> bool {
        self.ticks > tick + EPILOGUE_SECONDS * self.tick_rate
    }

    /// Whether players were cut off by the server's going down, or by its being cut off itself.
    fn was_outage(&self) -> bool {
        let together = |a: u32, b: u32| a.abs_diff(b) <= OUTAGE_SECONDS * self.tick_rate;
        let drops: Vec<u32> = self.played().filter_map(|exit| exit.cut_off).collect();
        let was_rebuilt =
            drops.iter().any(|at| self.resumed_at.iter().any(|it| together(*at, *it)));
        let nobody_stayed = self.played().all(|exit| exit.cut_off.is_some() || exit.left.is_some());
        let all_at_once = drops.len() > 1 && drops.iter().all(|at| together(*at, drops[0]));
        // Whoever could still say that they were leaving had a server.
        let left_later = |exit: &Exit| exit.cut_off.is_none() && exit.left > drops.first().copied();
        was_rebuilt || (nobody_stayed && all_at_once && !self.played().any(left_later))
    }

    fn played(&self) -> impl Iterator<Item = &Exit> {
        self.exits.iter().flatten()
    }
}

impl Exit {
    /// How long the player has been cut off for in all, by `tick`.
    fn absence_ticks(&self, tick: u32) -> u32 {
        let latest = self.cut_off.map_or(0, |at| tick.saturating_sub(at));
        self.earlier_absence_ticks.saturating_add(latest)
    }
}

/// The seats that have won, given the `best` placed. A team wins together, but for those who have
/// forfeited. If every team has one of the best, it is a draw.
///
/// `sides` has each seat that was played, its team if there are teams, and its forfeit.
#[doc(hidden)]
pub fn winners_by_team(
    best: Vec<Seat>,
    sides: &[(Seat, Option<u8>, Option<Forfeit>)],
) -> Vec<Seat> {
    let teams: BTreeSet<u8> = sides.iter().filter_map(|(_, team, _)| *team).collect();
    if teams.len() < 2 {
        return best;
    }
    let best_sides = sides.iter().filter(|(seat, ..)| best.contains(seat));
    let winning: BTreeSet<u8> = best_sides.filter_map(|(_, team, _)| *team).collect();
    if winning == teams {
        return Vec::new();
    }
    let stayed = sides.iter().filter(|(.., forfeit)| forfeit.is_none());
    let winners = stayed.filter(|(_, team, _)| team.is_some_and(|team| winning.contains(&team)));
    winners.map(|(seat, ..)| *seat).collect()
}

/// Gives each seat the placing of its rank, and the score that the rules gave it.
fn placed_by_rank(ranks: &[Option<usize>], outcome: Option<&Outcome>) -> Outcome {
    Outcome::new(ranks.iter().enumerate().map(|(seat, rank)| {
        let placing = rank.map_or(0, |rank| rank as u8 + 1);
        Standing { placing, ..standing_of(seat, outcome) }
    }))
}

fn standing_of(seat: usize, outcome: Option<&Outcome>) -> Standing {
    let standing = outcome.and_then(|outcome| outcome.standings().get(seat));
    standing.copied().unwrap_or(Standing::UNPLACED)
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAYED: Exit = Exit { cut_off: None, left: None, earlier_absence_ticks: 0 };

    fn left(at: u32) -> Exit {
        Exit { left: Some(at), ..STAYED }
    }

    fn cut_off(at: u32) -> Exit {
        Exit { cut_off: Some(at), ..STAYED }
    }

    /// A match of 100 seconds, at one tick a second.
    fn departures(exits: &[Exit], resumed_at: &[u32]) -> Departures {
        let exits = exits.iter().copied().map(Some).collect();
        Departures { exits, ticks: 100, tick_rate: 1, resumed_at: resumed_at.to_vec() }
    }

    fn outcome(placings: &[u8]) -> Outcome {
        Outcome::new(placings.iter().map(|&placing| Standing { placing, score: 7 }))
    }

    fn ranks(exits: &[Exit], placings: Option<&[u8]>, resumed_at: &[u32]) -> Vec<usize> {
        let ending = if placings.is_some() { Ending::Result } else { Ending::Closed };
        let ranks = departures(exits, resumed_at).ranks(ending, placings.map(outcome).as_ref());
        ranks.into_iter().flatten().collect()
    }

    /// How the second of two players forfeited, where the rules place them second.
    fn forfeit(exit: Exit) -> Option<Forfeit> {
        let departures = departures(&[STAYED, exit], &[]);
        departures.result(Ending::Result, Some(&outcome(&[1, 2])), false).forfeits[1]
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
    fn a_team_that_drops_together_loses_though_its_rivals_do_not_wait_for_the_end() {
        assert_eq!(ranks(&[cut_off(50), left(60), cut_off(53), left(61)], None, &[]), [3, 1, 2, 0]);
    }

    #[test]
    fn going_is_a_forfeit_unless_the_match_was_already_playing_out() {
        assert_eq!([left(10), left(99)].map(forfeit), [Some(Forfeit::Left); 2]);
        assert_eq!(forfeit(cut_off(90)), Some(Forfeit::CutOff));
        assert_eq!([STAYED, left(97), cut_off(97)].map(forfeit), [None; 3]);
    }

    #[test]
    fn a_team_wins_with_its_best_player_but_without_a_deserter() {
        let side = |seat: u8| (Seat(seat), Some(seat % 2), (seat == 4).then_some(Forfeit::Left));
        let sides = [0, 1, 2, 3, 4, 5].map(side);
        assert_eq!(winners_by_team(vec![Seat(2)], &sides), [Seat(0), Seat(2)]);
        assert_eq!(winners_by_team(vec![Seat(2), Seat(3)], &sides), []);
    }

    #[test]
    fn short_absences_add_up_to_a_forfeit() {
        let mut departures = departures(&[STAYED; 2], &[]);
        departures.note(Tick(10), Seat(1), Some(Presence::Absent));
        departures.note(Tick(38), Seat(1), Some(Presence::Present));
        assert_eq!(forfeit(departures.exits[1].unwrap()), None);
        departures.note(Tick(98), Seat(1), Some(Presence::Absent));
        assert_eq!(forfeit(departures.exits[1].unwrap()), Some(Forfeit::CutOff));
    }

    #[test]
    fn a_leaver_whom_the_rules_place_first_loses_only_a_ranked_match() {
        let departures = departures(&[left(10), STAYED], &[]);
        let result = |is_ranked| {
            let result = departures.result(Ending::Result, Some(&outcome(&[1, 2])), is_ranked);
            (result.winners, result.forfeits, result.standings[0].score)
        };
        assert_eq!(result(false), (vec![Seat(0)], vec![None, None], 7));
        assert_eq!(result(true), (vec![Seat(1)], vec![Some(Forfeit::Left), None], 7));
    }
}

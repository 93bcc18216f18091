//! Who is to play with whom, and against whom.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::model::QueueSpec;

/// How long a match that could start smaller waits to be full.
const FILL_SECONDS: i64 = 10;
/// For each seat of a match, this many tickets near in rating are considered. That keeps a round's
/// cost in step with the number who wait.
const CANDIDATES_A_SEAT: usize = 4;
const MAX_BALANCING_PASSES: usize = 8;

/// A player or a party that waits.
pub(super) struct Ticket {
    pub(super) players: usize,
    /// The mean of its players'.
    pub(super) rating: i64,
    /// How far apart the ratings in its match may be.
    pub(super) range: i64,
    pub(super) waited_seconds: i64,
}

/// The tickets of each team of one match, by their index. A match without teams is one team.
pub(super) type Lineup = Vec<Vec<usize>>;

/// Makes as many matches as it can of `tickets`, which are served in their order.
pub(super) fn make_lineups(tickets: &[Ticket], queue: &QueueSpec) -> Vec<Lineup> {
    let key = |index: usize| (tickets[index].rating, index);
    let mut unmatched: BTreeSet<(i64, usize)> = (0..tickets.len()).map(key).collect();
    let mut lineups = Vec::new();
    for (first, ticket) in tickets.iter().enumerate() {
        if !unmatched.contains(&key(first)) {
            continue;
        }
        let count = CANDIDATES_A_SEAT * queue.players.end();
        let candidates = nearest(&unmatched, key(first), ticket.range, count);
        let available: usize = candidates.iter().map(|&index| tickets[index].players).sum();
        let sizes_tried = if ticket.waited_seconds >= FILL_SECONDS { usize::MAX } else { 1 };
        let mut sizes = queue.sizes().take(sizes_tried).filter(|size| *size <= available);
        let teams = usize::from(queue.teams.max(1));
        // Lone players can leave gaps that no party fits, so the parties get a try at going first.
        let mut largest_first = candidates.clone();
        largest_first[1..].sort_by_key(|&index| Reverse(tickets[index].players));
        let orders = [&candidates, &largest_first];
        let fill_to = |size| orders.iter().find_map(|order| fill(tickets, order, teams, size));
        if let Some(mut lineup) = sizes.find_map(fill_to) {
            for &index in lineup.iter().flatten() {
                unmatched.remove(&key(index));
            }
            balance(tickets, &mut lineup);
            lineups.push(lineup);
        }
    }
    lineups
}

/// Up to `count` tickets within `range` of `first`: itself, and then the nearest in rating first.
fn nearest(
    unmatched: &BTreeSet<(i64, usize)>,
    first: (i64, usize),
    range: i64,
    count: usize,
) -> Vec<usize> {
    let by_distance = |&(rating, index): &(i64, usize)| ((rating - first.0).abs(), index);
    let is_in_range = |(distance, _): &(i64, usize)| *distance <= range;
    let below = unmatched.range(..first).rev().map(by_distance).take_while(is_in_range);
    let above = unmatched.range(first..).skip(1).map(by_distance).take_while(is_in_range);
    let mut near: Vec<_> = below.take(count).chain(above.take(count)).collect();
    near.sort_unstable();
    [first.1].into_iter().chain(near.into_iter().map(|(_, index)| index)).take(count).collect()
}

/// Fills even teams to `size` players in all, where everyone is within everyone's range. The first
/// candidate must play, and each other is taken if it fits.
fn fill(tickets: &[Ticket], candidates: &[usize], teams: usize, size: usize) -> Option<Lineup> {
    let first = &tickets[candidates[0]];
    if first.players > size / teams {
        return None;
    }
    let mut lineup = vec![Vec::new(); teams];
    let mut free_seats = vec![size / teams; teams];
    let mut lowest = first.rating;
    let mut highest = first.rating;
    let mut range = first.range;
    for &index in candidates {
        let ticket = &tickets[index];
        let spread = highest.max(ticket.rating) - lowest.min(ticket.rating);
        let team = free_seats.iter().position(|free| *free >= ticket.players);
        if let Some(team) = team.filter(|_| spread <= range.min(ticket.range)) {
            lineup[team].push(index);
            free_seats[team] -= ticket.players;
            lowest = lowest.min(ticket.rating);
            highest = highest.max(ticket.rating);
            range = range.min(ticket.range);
        }
    }
    free_seats.iter().all(|free| *free == 0).then_some(lineup)
}

/// Swaps tickets of one size between teams, for as long as that brings the teams closer in rating.
fn balance(tickets: &[Ticket], lineup: &mut Lineup) {
    for _ in 0..MAX_BALANCING_PASSES {
        let mut has_swapped = false;
        for split in 1..lineup.len() {
            let (earlier, later) = lineup.split_at_mut(split);
            for team in earlier {
                has_swapped |= make_best_swap(tickets, team, &mut later[0]);
            }
        }
        if !has_swapped {
            return;
        }
    }
}

fn make_best_swap(tickets: &[Ticket], ours: &mut [usize], theirs: &mut [usize]) -> bool {
    let strength = |index: &usize| tickets[*index].rating * tickets[*index].players as i64;
    let lead = ours.iter().map(strength).sum::<i64>() - theirs.iter().map(strength).sum::<i64>();
    let mut smallest_gap = lead.abs();
    let mut best = None;
    for (our_place, our) in ours.iter().enumerate() {
        for (their_place, their) in theirs.iter().enumerate() {
            let gap = (lead - 2 * (strength(our) - strength(their))).abs();
            if tickets[*our].players == tickets[*their].players && gap < smallest_gap {
                smallest_gap = gap;
                best = Some((our_place, their_place));
            }
        }
    }
    if let Some((our_place, their_place)) = best {
        std::mem::swap(&mut ours[our_place], &mut theirs[their_place]);
    }
    best.is_some()
}

#[cfg(test)]
mod tests {
    use std::ops::RangeInclusive;

    use tickwright_core::Rng;

    use super::*;

    fn ticket(players: usize, rating: i64, waited_seconds: i64) -> Ticket {
        Ticket { players, rating, range: 100 + 30 * waited_seconds, waited_seconds }
    }

    fn queue(players: RangeInclusive<usize>, teams: u8) -> QueueSpec {
        QueueSpec { name: String::new(), settings: None, players, teams }
    }

    /// Each match's teams as their sorted ratings, from each ticket's size, rating and seconds waited.
    fn matched(queue: QueueSpec, waiting: &[(usize, i64, i64)]) -> Vec<Vec<Vec<i64>>> {
        let tickets: Vec<_> = waiting.iter().map(|&(a, b, c)| ticket(a, b, c)).collect();
        let ratings = |team: &Vec<usize>| {
            let mut ratings: Vec<_> = team.iter().map(|&index| tickets[index].rating).collect();
            ratings.sort();
            ratings
        };
        let teams = |lineup: &Lineup| BTreeSet::from_iter(lineup.iter().map(ratings));
        make_lineups(&tickets, &queue).iter().map(|it| Vec::from_iter(teams(it))).collect()
    }

    #[test]
    fn the_range_widens_with_the_wait_and_must_suit_both() {
        let duels = |waiting: &[_]| matched(queue(2..=2, 0), waiting);
        assert_eq!(duels(&[(1, 1500, 0), (1, 1900, 0), (1, 1600, 0)]), [[[1500, 1600]]]);
        assert!(duels(&[(1, 1500, 60), (1, 1900, 9)]).is_empty());
        assert_eq!(duels(&[(1, 1500, 60), (1, 1900, 10)]), [[[1500, 1900]]]);
        assert!(duels(&[(1, 1500, 600)]).is_empty());
    }

    #[test]
    fn whoever_has_waited_longest_is_served_first() {
        let waiting = [(1, 1590, 40), (1, 1500, 0), (1, 1501, 0)];
        assert_eq!(matched(queue(2..=2, 0), &waiting), [[[1501, 1590]]]);
    }

    #[test]
    fn a_large_room_is_filled_if_it_can_be_and_after_a_while_starts_with_enough() {
        let sizes = |count, seconds| {
            let matches = matched(queue(3..=8, 0), &vec![(1, 1500, seconds); count]);
            Vec::from_iter(matches.iter().map(|teams| teams[0].len()))
        };
        assert_eq!(sizes(21, 9), [8, 8]);
        assert_eq!(sizes(21, 10), [8, 8, 5]);
        assert_eq!(sizes(18, 10), [8, 8]);
    }

    #[test]
    fn teams_are_even_and_as_close_in_rating_as_a_party_allows() {
        let doubles = |waiting: &[_]| matched(queue(4..=4, 2), waiting);
        let four = [(1, 1800, 20), (1, 1700, 20), (1, 1400, 20), (1, 1300, 20)];
        assert_eq!(doubles(&four), [[[1300, 1800], [1400, 1700]]]);
        let with_party = [(1, 1500, 9), (1, 1510, 9), (1, 1520, 9), (2, 1700, 9)];
        assert_eq!(doubles(&with_party), [[vec![1500, 1510], vec![1700]]]);
        let odd_one_out = [(1, 1500, 9), (2, 1501, 5), (2, 1499, 5)];
        assert_eq!(doubles(&odd_one_out), [[[1499], [1501]]]);
        assert!(doubles(&four[..3]).is_empty());
        assert_eq!(matched(queue(2..=4, 2), &four[..3]), [[[1700], [1800]]]);
    }

    #[test]
    fn every_match_has_its_queues_shape_and_nobody_plays_twice() {
        let mut rng = Rng::new(19);
        for (players, teams) in [(4..=4, 2), (6..=12, 3), (8..=64, 0), (2..=64, 2)] {
            let queue = queue(players, teams);
            let mut random = |_| {
                let size = rng.range(1..=queue.max_party() as i32) as usize;
                ticket(size, rng.range(1000..=2000).into(), rng.range(0..=20).into())
            };
            let tickets: Vec<_> = (0..300).map(&mut random).collect();
            let lineups = make_lineups(&tickets, &queue);
            assert!(lineups.len() > 5);
            let mut playing = BTreeSet::new();
            for lineup in lineups {
                let size = |team: &Vec<usize>| team.iter().map(|&it| tickets[it].players).sum();
                let sizes: Vec<usize> = lineup.iter().map(size).collect();
                assert_eq!(sizes, vec![sizes[0]; teams.max(1).into()]);
                assert!(queue.players.contains(&sizes.iter().sum()));
                let all = lineup.concat();
                let gap = |a: usize, b: usize| (tickets[a].rating - tickets[b].rating).abs();
                assert!(all.iter().all(|&a| all.iter().all(|&b| gap(a, b) <= tickets[a].range)));
                assert!(all.into_iter().all(|index| playing.insert(index)));
            }
        }
    }
}

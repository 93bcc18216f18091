//! Makes rooms out of those who are waiting.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::line::{Held, Stage, Swap, Ticket};
use crate::Invitation;
use crate::clock::now_ms;
use crate::problem::Problem;
use crate::rooms::{Admission, RoomPlan, open};
use crate::service::Service;

const ROUND: Duration = Duration::from_millis(500);
/// How long a room that could start smaller waits to be full.
const FILL_SECONDS: i64 = 10;
const ROOMS_AT_ONCE: usize = 16;

/// Works until this future is dropped. A single server with an empty queue does not wake.
pub(crate) async fn make_matches(service: &Arc<Service>) {
    let most = usize::from(service.info.max_seats);
    let sizes = usize::from(service.info.min_seats).max(2).min(most)..=most;
    loop {
        let (tickets, now) = (service.line.take_turn(ROUND).await.unwrap_or_default(), now_ms());
        if tickets.is_empty() && service.cluster.is_none() {
            service.line.joined.notified().await;
            continue;
        }
        let (abandoned, mut waiting): (Vec<_>, Vec<_>) =
            tickets.into_iter().partition(|held| held.0.is_abandoned(now));
        for held in &abandoned {
            service.line.swap(vec![Swap::of(&held.0.player, Some(held), None)]).await.ok();
        }
        waiting.retain(|held| matches!(held.0.stage, Stage::Waiting));
        let start = |party| async move {
            if let Err(problem) = start_match(service, party).await {
                tracing::debug!(why = problem.detail(), "a ranked match must wait");
            }
        };
        stream::iter(parties(waiting, &sizes, now)).for_each_concurrent(ROOMS_AT_ONCE, start).await;
        tokio::time::sleep(ROUND).await;
    }
}

/// Takes neighbours in rating, the largest parties first, where everyone is within everyone's range.
fn parties(mut waiting: Vec<Held>, sizes: &RangeInclusive<usize>, now: i64) -> Vec<Vec<Held>> {
    waiting.sort_by_key(|held| (held.0.rating, held.0.since));
    let mut parties = Vec::new();
    for size in sizes.clone().rev() {
        let suits = |party: &[Held]| {
            let spread = party[size - 1].0.rating - party[0].0.rating;
            let is_overdue = party.iter().any(|held| held.0.waited_seconds(now) >= FILL_SECONDS);
            (size == *sizes.end() || is_overdue) && party.iter().all(|it| spread <= it.0.range(now))
        };
        for held in std::mem::take(&mut waiting) {
            waiting.push(held);
            if let Some(start) = waiting.len().checked_sub(size).filter(|at| suits(&waiting[*at..]))
            {
                parties.push(waiting.split_off(start));
            }
        }
    }
    parties
}

async fn start_match(service: &Arc<Service>, party: Vec<Held>) -> Result<(), Problem> {
    for held in &party {
        let sign_in = held.0.newcomer.holder.as_ref().map_or("", |holder| &holder.sign_in);
        if service.store.signed_in(sign_in).await?.is_none() {
            return service
                .line
                .swap(vec![Swap::of(&held.0.player, Some(held), None)])
                .await
                .map(drop);
        }
    }
    let at = |held: &Held, stage| Held::new(Ticket { stage, seen: now_ms(), ..held.0.clone() });
    let swap = |(from, to): (&Held, &Held)| Swap::of(&from.0.player, Some(from), Some(to));
    let chosen = Vec::from_iter(party.iter().map(|held| at(held, Stage::Chosen)));
    if !service.line.swap(party.iter().zip(&chosen).map(swap).collect()).await? {
        return Ok(());
    }
    let plan =
        RoomPlan { seats: party.len() as u8, public: true, ranked: true, ..RoomPlan::default() };
    let newcomers = party.iter().map(|held| held.0.newcomer.clone()).collect();
    let opened = open(service, &Invitation::new(), plan, newcomers).await;
    let seat = |(held, seat): (_, &Admission)| at(held, Stage::Seated(seat.clone()));
    let next = opened.as_ref().map_or(party, |seats| chosen.iter().zip(seats).map(seat).collect());
    service.line.swap(chosen.iter().zip(&next).map(swap).collect()).await?;
    opened.map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rooms::Newcomer;

    /// The ratings in each party, from everyone's rating and seconds waited.
    fn matched(sizes: RangeInclusive<usize>, waiting: &[(i64, i64)]) -> Vec<Vec<i64>> {
        let held = |&(rating, seconds): &(i64, i64)| {
            let newcomer = Newcomer { name: None, holder: None, options: None };
            let (player, since, stage) = (String::new(), -1000 * seconds, Stage::Waiting);
            Held::new(Ticket { player, newcomer, rating, since, seen: 0, stage })
        };
        let parties = parties(waiting.iter().map(held).collect(), &sizes, 0);
        parties.iter().map(|party| party.iter().map(|held| held.0.rating).collect()).collect()
    }

    #[test]
    fn the_range_widens_with_the_wait_and_must_suit_both() {
        assert_eq!(matched(2..=2, &[(1500, 0), (1900, 0), (1600, 0)]), [[1500, 1600]]);
        assert!(matched(2..=2, &[(1500, 60), (1900, 9)]).is_empty());
        assert_eq!(matched(2..=2, &[(1500, 60), (1900, 10)]), [[1500, 1900]]);
        assert!(matched(2..=2, &[(1500, 600)]).is_empty());
    }

    #[test]
    fn a_large_room_is_filled_if_it_can_be_and_after_a_while_starts_with_enough() {
        let crowd = |count, seconds| vec![(1500, seconds); count];
        let sizes = |waiting: Vec<_>| Vec::from_iter(matched(3..=8, &waiting).iter().map(Vec::len));
        assert_eq!(sizes(crowd(21, 9)), [8, 8]);
        assert_eq!(sizes(crowd(21, 10)), [8, 8, 5]);
        assert_eq!(sizes(crowd(18, 10)), [8, 8]);
    }
}

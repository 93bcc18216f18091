//! Makes rooms out of those who are waiting.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tickwright_net::GameInfo;

use super::entry::{Entry, Stage};
use super::queue::{Queue, StoredEntry};
use crate::clock::now_ms;
use crate::model::{Error, RoomPlan};
use crate::rooms::RoomService;
use crate::store::Store;

const ROUND: Duration = Duration::from_millis(500);
/// How long a room that could start smaller waits to be full.
const FILL_SECONDS: i64 = 10;
const ROOMS_AT_ONCE: usize = 16;

/// Groups players of like rating, and opens a ranked room for each group.
pub(crate) struct Matcher {
    queue: Queue,
    rooms: Arc<RoomService>,
    store: Arc<Store>,
    /// How many players a ranked match may have.
    sizes: RangeInclusive<usize>,
}

impl Matcher {
    pub(crate) fn new(
        game: &GameInfo,
        queue: Queue,
        rooms: Arc<RoomService>,
        store: Arc<Store>,
    ) -> Matcher {
        let most = usize::from(game.max_seats);
        let least = usize::from(game.min_seats).max(2).min(most);
        Matcher { queue, rooms, store, sizes: least..=most }
    }

    /// Works until this future is dropped.
    pub(crate) async fn run(&self) {
        loop {
            let entries = self.queue.take_turn(ROUND).await.unwrap_or_default();
            let now = now_ms();
            let mut waiting = Vec::new();
            for stored in entries {
                if stored.entry.is_abandoned(now) {
                    self.queue.remove(&stored).await.ok();
                } else if stored.entry.is_waiting() {
                    waiting.push(stored);
                }
            }
            let start = |group| async move {
                if let Err(why) = self.start_match(group).await {
                    tracing::debug!(%why, "a ranked match must wait");
                }
            };
            let groups = groups(waiting, &self.sizes, now);
            stream::iter(groups).for_each_concurrent(ROOMS_AT_ONCE, start).await;
            tokio::time::sleep(ROUND).await;
        }
    }

    async fn start_match(&self, group: Vec<StoredEntry>) -> Result<(), Error> {
        for stored in &group {
            if self.store.signed_in(stored.entry.sign_in()).await?.is_none() {
                return self.queue.remove(stored).await;
            }
        }
        let chosen: Vec<_> = group.iter().map(|stored| advance(stored, Stage::Chosen)).collect();
        if !self.queue.replace(&group, &chosen).await? {
            return Ok(());
        }

        let seats = group.len() as u8;
        let plan = RoomPlan { seats, public: true, ranked: true, ..RoomPlan::default() };
        let requests = group.iter().map(|stored| stored.entry.request.clone()).collect();
        let invitation = self.rooms.new_invitation();
        match self.rooms.clone().open_in_task(invitation, plan, requests).await {
            Ok(grants) => {
                let seat = |(stored, grant)| advance(stored, Stage::Seated(grant));
                let seated: Vec<_> = chosen.iter().zip(grants).map(seat).collect();
                self.queue.replace(&chosen, &seated).await?;
                Ok(())
            }
            Err(error) => {
                self.queue.replace(&chosen, &group).await?;
                Err(error)
            }
        }
    }
}

fn advance(stored: &StoredEntry, stage: Stage) -> StoredEntry {
    StoredEntry::new(Entry { stage, seen: now_ms(), ..stored.entry.clone() })
}

/// Takes neighbours in rating, the largest groups first, where everyone is within everyone's range.
fn groups(
    mut waiting: Vec<StoredEntry>,
    sizes: &RangeInclusive<usize>,
    now: i64,
) -> Vec<Vec<StoredEntry>> {
    waiting.sort_by_key(|stored| (stored.entry.rating, stored.entry.since));
    let mut groups = Vec::new();
    for size in sizes.clone().rev() {
        let can_start = |group: &[StoredEntry]| {
            let spread = group[size - 1].entry.rating - group[0].entry.rating;
            let suits_all = group.iter().all(|it| spread <= it.entry.range(now));
            let is_overdue = group.iter().any(|it| it.entry.waited_seconds(now) >= FILL_SECONDS);
            suits_all && (size == *sizes.end() || is_overdue)
        };
        let mut left_over = Vec::new();
        for stored in waiting {
            left_over.push(stored);
            if let Some(start) = left_over.len().checked_sub(size)
                && can_start(&left_over[start..])
            {
                groups.push(left_over.split_off(start));
            }
        }
        waiting = left_over;
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::JoinRequest;

    /// The ratings in each group, from everyone's rating and seconds waited.
    fn matched(sizes: RangeInclusive<usize>, waiting: &[(i64, i64)]) -> Vec<Vec<i64>> {
        let stored = |&(rating, seconds): &(i64, i64)| {
            StoredEntry::new(Entry {
                player: String::new(),
                request: JoinRequest { name: None, owner: None, options: None },
                rating,
                since: -1000 * seconds,
                seen: 0,
                stage: Stage::Waiting,
                cancelled_at: None,
            })
        };
        let groups = groups(waiting.iter().map(stored).collect(), &sizes, 0);
        groups.iter().map(|group| group.iter().map(|it| it.entry.rating).collect()).collect()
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

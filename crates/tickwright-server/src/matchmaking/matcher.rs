//! Makes rooms out of those who are waiting.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::entries::{Entries, StoredEntry};
use super::entry::{Entry, Stage};
use super::round::{PlannedMatch, Round};
use crate::clock::now_ms;
use crate::model::{Error, Event, JoinRequest, RoomPlan};
use crate::rooms::RoomService;

const ROUND: Duration = Duration::from_millis(500);
const ROOMS_AT_ONCE: usize = 64;

/// Opens a ranked room for each match that a round finds.
pub(crate) struct Matcher {
    entries: Entries,
    rooms: Arc<RoomService>,
}

impl Matcher {
    pub(crate) fn new(rooms: Arc<RoomService>) -> Matcher {
        Matcher { entries: Entries(rooms.coordinator.clone()), rooms }
    }

    /// Works until this future is dropped.
    pub(crate) async fn run(&self) {
        loop {
            let texts = self.entries.take_turn(ROUND).await.unwrap_or_default();
            let Round { abandoned, matches } = Round::plan(texts, &self.rooms.queues, now_ms());
            for stored in abandoned {
                self.entries.remove(&stored).await.ok();
            }
            let start = |planned| async move {
                if let Err(why) = self.start_match(planned).await {
                    tracing::debug!(%why, "a ranked match must wait");
                }
            };
            stream::iter(matches).for_each_concurrent(ROOMS_AT_ONCE, start).await;
            tokio::time::sleep(ROUND).await;
        }
    }

    async fn start_match(
        &self,
        PlannedMatch { queue, teams }: PlannedMatch<'_>,
    ) -> Result<(), Error> {
        let mut waiting = Vec::new();
        let mut requests = Vec::new();
        for (team, players) in (0..).zip(teams) {
            for stored in players {
                if self.rooms.store.signed_in(stored.entry.sign_in()).await?.is_none() {
                    return self.entries.remove(&stored).await;
                }
                let team = (queue.teams > 0).then_some(team);
                requests.push(JoinRequest { team, ..stored.entry.request.clone() });
                waiting.push(stored);
            }
        }
        let chosen: Vec<_> = waiting.iter().map(|stored| advance(stored, Stage::Chosen)).collect();
        if !self.entries.replace(&waiting, &chosen).await? {
            return Ok(());
        }

        let plan = RoomPlan {
            settings: queue.settings.clone(),
            seats: waiting.len() as u8,
            public: true,
            ranked: true,
            queue: queue.name.clone(),
            teams: queue.teams,
            ..RoomPlan::default()
        };
        let invitation = self.rooms.new_invitation();
        match self.rooms.clone().open_in_task(invitation, plan, requests).await {
            Ok(grants) => {
                let seat = |(stored, grant)| advance(stored, Stage::Seated(grant));
                let seated: Vec<_> = chosen.iter().zip(grants).map(seat).collect();
                self.entries.replace(&chosen, &seated).await?;
                let players: Vec<_> = seated.into_iter().map(|it| it.entry.player).collect();
                self.rooms.coordinator.notify(&players, Event::Queue).await;
                Ok(())
            }
            Err(error) => {
                self.entries.replace(&chosen, &waiting).await?;
                Err(error)
            }
        }
    }
}

fn advance(stored: &StoredEntry, stage: Stage) -> StoredEntry {
    StoredEntry::new(Entry { stage, seen: now_ms(), ..stored.entry.clone() })
}

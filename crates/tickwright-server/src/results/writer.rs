use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::{StreamExt, stream};
use tickwright_core::{Ending, RulesId, Verdict, Verification};
use tickwright_host::{Host, Outage};
use tickwright_net::SavedMatch;
use tokio::sync::mpsc::UnboundedReceiver;

use super::hook_deliveries::HookDeliveries;
use super::verified::result_of;
use crate::background;
use crate::coordination::Coordinator;
use crate::http::Assets;
use crate::model::Event;
use crate::rooms::EndedMatches;
use crate::store::{NewMatch, Store, StoreError};

const RETRY: Duration = Duration::from_secs(1);

/// Simulates the game's replays again.
#[async_trait]
pub(crate) trait Verifier: Send + Sync {
    /// Gives what a replay shows, or `None` if simulating it panicked.
    async fn verify(&self, replay: Vec<u8>) -> Option<Verification>;
}

/// Verifies each ended match and stores it, once. Until then the journal has it, so a failure here
/// only delays it.
pub(crate) struct ResultWriter {
    pub(crate) rules: RulesId,
    pub(crate) assets: Assets,
    pub(crate) verifier: Arc<dyn Verifier>,
    pub(crate) store: Arc<Store>,
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) ended: EndedMatches,
    /// There if the game has hooks to tell of finished matches.
    pub(crate) deliveries: Option<HookDeliveries>,
    /// What keeps results from being stored, if anything does.
    pub(crate) outage: Outage,
}

impl ResultWriter {
    /// Stores the matches of `queue`, and tells the game's hook of them, until this future is dropped.
    pub(crate) async fn run(&self, queue: UnboundedReceiver<SavedMatch>) {
        let deliver = async {
            if let Some(deliveries) = &self.deliveries {
                deliveries.run().await;
            }
        };
        tokio::join!(self.store_all(queue), deliver);
    }

    async fn store_all(&self, mut queue: UnboundedReceiver<SavedMatch>) {
        // A replay is of no use without its viewer, so that goes first.
        self.retry(|| self.archive_viewer()).await;
        self.warn_of_changed_rules().await;
        let matches = stream::poll_fn(|context| queue.poll_recv(context));
        let store = |saved| async move {
            self.store_match(saved).await;
            self.ended.mark_done();
        };
        matches.for_each_concurrent(self.store.concurrent_writes(), store).await;
    }

    async fn store_match(&self, saved: SavedMatch) {
        let id = saved.id();
        let verification = self.verifier.verify(saved.replay()).await;
        // Reading a long replay of a crowd takes a second.
        let Some(result) = background::run(move || result_of(&saved, verification)).await else {
            return tracing::error!(%id, "reading a match's replay panicked, so it is not stored");
        };
        let verified = match result {
            Ok(new) if self.put(&new).await => new.ending != Ending::NoContest,
            Ok(new) => {
                tracing::info!(%id, "a result is left to the node that has taken its room over");
                self.coordinator.note_fenced(new.label.node());
                return;
            }
            Err(error) => {
                tracing::error!(%id, %error, "a match's replay is unreadable, and cannot be stored");
                false
            }
        };
        self.host.mark_stored(id, verified, self.coordinator.directory().handle(id.room));
    }

    /// Stores a result, however long that takes. Gives false if its epoch has been fenced.
    async fn put(&self, new: &NewMatch) -> bool {
        // While an author works, a viewer is what its newest match was played in.
        if self.assets.is_live() && new.ending != Ending::NoContest {
            self.retry(|| self.store.put_viewer(&self.rules, self.assets.page_files())).await;
        }
        if !self.retry(|| self.store.put_match(new, self.deliveries.is_some())).await {
            return false;
        }
        if let Some(deliveries) = &self.deliveries {
            deliveries.wake();
        }
        let players: Vec<String> = new.seats.iter().filter_map(|it| it.player.clone()).collect();
        let rewards_stored = self.deliveries.is_none();
        let event = Event::Result { match_id: new.id.to_string(), rewards_stored };
        self.coordinator.notify(&players, event).await;
        tracing::debug!(id = %new.id, ending = new.ending.as_str(), ticks = new.ticks, "match stored");
        true
    }

    /// Keeps the page as the viewer of these rules, unless they have one. A live page is not built
    /// yet, and is kept with each match instead.
    async fn archive_viewer(&self) -> Result<(), StoreError> {
        if self.assets.is_live() || self.store.has_viewer(&self.rules).await? {
            return Ok(());
        }
        self.store.put_viewer(&self.rules, self.assets.page_files()).await
    }

    /// Warns if the newest result came from rules that had this id and played differently.
    async fn warn_of_changed_rules(&self) {
        let Ok(Some((id, replay))) = self.store.newest_replay().await else { return };
        let verdict = self.verifier.verify(replay.into()).await.map(|it| it.verdict);
        if let Some(Verdict::Mismatch(_) | Verdict::Unreadable(_)) = verdict {
            tracing::warn!(
                "the rules have changed but Game::VERSION has not, so match {id} no longer replays; \
                 raise VERSION before playing again to keep the stored matches watchable"
            );
        }
    }

    /// Makes `attempt` until it works, and meanwhile says what is wrong.
    async fn retry<T, F>(&self, attempt: impl Fn() -> F) -> T
    where
        F: Future<Output = Result<T, StoreError>>,
    {
        loop {
            match attempt().await {
                Ok(done) => {
                    if self.outage.end() {
                        tracing::info!("results are being stored again");
                    }
                    return done;
                }
                Err(error) => {
                    if self.outage.begin(&error) {
                        tracing::error!(%error, "results cannot be stored; they will wait");
                    }
                    tokio::time::sleep(RETRY).await;
                }
            }
        }
    }
}

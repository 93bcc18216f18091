use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tickwright_core::{Ending, Game, Replay, ReplayError, Seat, Standing, Verdict};
use tickwright_net::{Participant, SavedMatch};
use tokio::sync::Notify;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::rooms::Label;
use crate::service::Service;
use crate::store::{MatchPlayer, NewMatch, StoreError};

/// Results that may wait for the store before new rooms are refused, which bounds the queue.
const MAX_WAITING: usize = 10_000;
const RETRY: Duration = Duration::from_secs(1);

/// Verifies each ended match and stores it, once. Until then the journal has it, so a failure here
/// only delays it.
pub(crate) struct Registrar {
    queue: UnboundedSender<SavedMatch>,
    waiting: AtomicUsize,
    fault: Mutex<Option<String>>,
    /// Signalled after each match is stored.
    pub(super) stored: Notify,
}

impl Registrar {
    pub(crate) fn new() -> (Registrar, UnboundedReceiver<SavedMatch>) {
        let (queue, ended) = unbounded_channel();
        let (waiting, fault, stored) = Default::default();
        (Registrar { queue, waiting, fault, stored }, ended)
    }

    pub(crate) fn submit(&self, saved: SavedMatch) {
        self.waiting.fetch_add(self.queue.send(saved).is_ok().into(), Relaxed);
    }

    pub(crate) fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    pub(crate) fn is_overwhelmed(&self) -> bool {
        self.waiting() >= MAX_WAITING
    }

    /// What keeps results from being stored, if anything does.
    pub(crate) fn fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Works through the queue until this future is dropped.
    pub(crate) async fn run<G: Game>(
        service: &Service<G>,
        mut ended: UnboundedReceiver<SavedMatch>,
    ) {
        let (registrar, store) = (&service.registrar, &service.store);
        // A replay is of no use without its viewer, so that goes first.
        registrar.persist(|| store.archive_viewer(&service.rules, service.assets)).await;
        warn_of_changed_rules(service).await;
        while let Some(saved) = ended.recv().await {
            let id = saved.id();
            let verified = match tokio::task::spawn_blocking(move || examine::<G>(&saved)).await {
                Ok(Ok(new)) => {
                    // While an author works, a viewer is what its newest match was played in.
                    if service.assets.is_live() && new.ending != Ending::NoContest {
                        let replace = || store.replace_viewer(&service.rules, service.assets);
                        registrar.persist(replace).await;
                    }
                    registrar.persist(|| store.put_match(&new, service.hooks.is_some())).await;
                    registrar.stored.notify_one();
                    tracing::debug!(%id, ending = new.ending.as_str(), ticks = new.ticks, "match stored");
                    new.ending != Ending::NoContest
                }
                Ok(Err(error)) => {
                    tracing::error!(%id, %error, "a match's replay is unreadable, and cannot be stored");
                    false
                }
                Err(error) => {
                    tracing::error!(%id, %error, "a match could not be examined");
                    false
                }
            };
            service.host.mark_stored(id, verified, service.directory.by_id(id.room));
            registrar.waiting.fetch_sub(1, Relaxed);
        }
    }

    /// Tries until it works, and meanwhile says what is wrong.
    async fn persist<F: Future<Output = Result<(), StoreError>>>(&self, attempt: impl Fn() -> F) {
        loop {
            let new = attempt().await.err().map(|error| error.to_string());
            let old = std::mem::replace(
                &mut *self.fault.lock().unwrap_or_else(PoisonError::into_inner),
                new.clone(),
            );
            match (old, new) {
                (None, None) => return,
                (Some(_), None) => return tracing::info!("results are being stored again"),
                (None, Some(error)) => {
                    tracing::error!(error, "results cannot be stored; they will wait")
                }
                (Some(_), Some(_)) => {}
            }
            tokio::time::sleep(RETRY).await;
        }
    }
}

/// Says so if the newest result came from rules that had this id and played differently.
async fn warn_of_changed_rules<G: Game>(service: &Service<G>) {
    let Ok(Some((id, replay))) = service.store.newest_replay().await else { return };
    let verdict = tokio::task::spawn_blocking(|| Replay::verify::<G>(replay).verdict).await;
    if let Ok(Verdict::Mismatch(_) | Verdict::Unreadable(_)) = verdict {
        tracing::warn!(
            "the rules have changed but Game::VERSION has not, so match {id} no longer replays; \
             raise VERSION before playing again to keep the stored matches watchable"
        );
    }
}

/// The result comes from simulating the replay, never from the room's word. Without that proof the
/// match is kept as no contest.
fn examine<G: Game>(saved: &SavedMatch) -> Result<NewMatch, ReplayError> {
    let (id, bytes) = (saved.id(), saved.replay());
    let replay = Replay::read(bytes.clone())?;
    let (ending, outcome) = match Replay::verify::<G>(bytes.clone()).verdict {
        Verdict::Ok(ending, outcome) => (ending, outcome),
        _ if replay.ending() == Some(Ending::NoContest) => (Ending::NoContest, None),
        verdict => {
            tracing::error!(%id, why = %verdict, "a replay does not verify, so its match is no contest");
            (Ending::NoContest, None)
        }
    };
    let player = |(participant, seat): (Option<Participant>, u8)| {
        let Participant { name, account, bot, .. } = participant?;
        let standing = outcome.as_ref().and_then(|it| it.standings().get(usize::from(seat)));
        let standing = standing.filter(|standing| **standing != Standing::UNPLACED);
        let (placing, score) = standing.map(|it| (it.placing, it.score)).unzip();
        Some(MatchPlayer { seat: Seat(seat), name, account, bot, placing, score })
    };
    let Label { public, tag, .. } = Label::parse(saved.label());
    Ok(NewMatch {
        id,
        rules: replay.rules().to_string(),
        ending,
        ticks: replay.ticks(),
        tick_rate: replay.tick_rate(),
        public,
        tag,
        players: saved.participants().into_iter().zip(0..).filter_map(player).collect(),
        replay: bytes.into(),
    })
}

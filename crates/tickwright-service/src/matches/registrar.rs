use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use futures_util::{StreamExt, stream};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tickwright_core::{Ending, Replay, ReplayError, Standing, Verdict};
use tickwright_net::{Participant, SavedMatch};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::competition::rank;
use crate::rooms::{Holder, Label};
use crate::service::Service;
use crate::store::{NewMatch, Seated, StoreError};

/// Results that may wait for the store before new rooms are refused, which bounds the queue.
const MAX_WAITING: usize = 10_000;
const RETRY: Duration = Duration::from_secs(1);

/// Verifies each ended match and stores it, once. Until then the journal has it, so a failure here
/// only delays it.
pub(crate) struct Registrar {
    queue: UnboundedSender<SavedMatch>,
    waiting: Gauge,
    fault: Mutex<Option<String>>,
}

impl Registrar {
    pub(crate) fn new() -> (Registrar, UnboundedReceiver<SavedMatch>) {
        let (queue, ended) = unbounded_channel();
        (Registrar { queue, waiting: Gauge::default(), fault: Mutex::default() }, ended)
    }

    pub(crate) fn submit(&self, saved: SavedMatch) {
        self.waiting.inc();
        self.waiting.dec_by(self.queue.send(saved).is_err().into());
    }

    pub(crate) fn waiting(&self) -> usize {
        self.waiting.get() as usize
    }

    pub(crate) fn register_metrics(&self, registry: &mut Registry) {
        let help = "Ended matches not yet verified and stored";
        registry.register("tickwright_results_waiting", help, self.waiting.clone());
    }

    pub(crate) fn is_overwhelmed(&self) -> bool {
        self.waiting() >= MAX_WAITING
    }

    /// What keeps results from being stored, if anything does.
    pub(crate) fn fault(&self) -> Option<String> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Works through the queue until this future is dropped.
    pub(crate) async fn run(service: &Service, mut ended: UnboundedReceiver<SavedMatch>) {
        let (registrar, store) = (&service.registrar, &service.store);
        // A replay is of no use without its viewer, so that goes first.
        registrar.persist(|| store.archive_viewer(&service.rules, service.assets)).await;
        warn_of_changed_rules(service).await;
        let ended = stream::poll_fn(|context| ended.poll_recv(context));
        let register = |saved| async move {
            registrar.register(service, saved).await;
            registrar.waiting.dec();
        };
        ended.for_each_concurrent(store.lanes(), register).await;
    }

    async fn register(&self, service: &Service, saved: SavedMatch) {
        let (id, store) = (saved.id(), &service.store);
        let verified = match examine(&saved, service.game.verify(saved.replay()).await) {
            Ok(new) => {
                // While an author works, a viewer is what its newest match was played in.
                if service.assets.is_live() && new.ending != Ending::NoContest {
                    self.persist(|| store.replace_viewer(&service.rules, service.assets)).await;
                }
                if !self.persist(|| store.put_match(&new, service.herald.is_some())).await {
                    tracing::info!(%id, "a result is left to the node that has taken its room over");
                    service.cluster.iter().for_each(|it| it.note_fenced(new.label.epoch));
                    return;
                }
                service.herald.iter().for_each(|herald| herald.wake());
                tracing::debug!(%id, ending = new.ending.as_str(), ticks = new.ticks, "match stored");
                new.ending != Ending::NoContest
            }
            Err(error) => {
                tracing::error!(%id, %error, "a match's replay is unreadable, and cannot be stored");
                false
            }
        };
        service.host.mark_stored(id, verified, service.directory.handle(id.room));
    }

    /// Tries until it works, and meanwhile says what is wrong.
    async fn persist<T, F: Future<Output = Result<T, StoreError>>>(
        &self,
        attempt: impl Fn() -> F,
    ) -> T {
        loop {
            let result = attempt().await;
            let new = result.as_ref().err().map(StoreError::to_string);
            let old = std::mem::replace(
                &mut *self.fault.lock().unwrap_or_else(PoisonError::into_inner),
                new.clone(),
            );
            match (old, new) {
                (Some(_), None) => tracing::info!("results are being stored again"),
                (None, Some(error)) => {
                    tracing::error!(error, "results cannot be stored; they will wait")
                }
                _ => {}
            }
            match result {
                Ok(done) => return done,
                Err(_) => tokio::time::sleep(RETRY).await,
            }
        }
    }
}

/// Says so if the newest result came from rules that had this id and played differently.
async fn warn_of_changed_rules(service: &Service) {
    let Ok(Some((id, replay))) = service.store.newest_replay().await else { return };
    if let Some(Verdict::Mismatch(_) | Verdict::Unreadable(_)) =
        service.game.verify(replay.into()).await
    {
        tracing::warn!(
            "the rules have changed but Game::VERSION has not, so match {id} no longer replays; \
             raise VERSION before playing again to keep the stored matches watchable"
        );
    }
}

/// The result comes from simulating the replay, never from the room's word. Without that proof the
/// match is kept as no contest.
fn examine(saved: &SavedMatch, verdict: Option<Verdict>) -> Result<NewMatch, ReplayError> {
    let (id, bytes, label) = (saved.id(), saved.replay(), Label::parse(saved.label()));
    let replay = Replay::read(bytes.clone())?;
    let (ending, outcome) = match verdict {
        Some(Verdict::Ok(ending, outcome)) => (ending, outcome),
        _ if replay.ending() == Some(Ending::NoContest) => (Ending::NoContest, None),
        verdict => {
            let why = verdict.map_or_else(|| "it was not simulated".into(), |it| it.to_string());
            tracing::error!(%id, why, "a replay does not verify, so its match is no contest");
            (Ending::NoContest, None)
        }
    };
    let is_rated = label.ranked && matches!(ending, Ending::Result | Ending::Closed);
    let ranks = if is_rated { rank(&replay, &label.resumed_at) } else { Vec::new() };
    let seated = |(seat, participant): (usize, Option<Participant>)| {
        let Participant { name, account, bot, .. } = participant?;
        let player = account.as_deref().and_then(Holder::split).map(|(player, _)| player.into());
        let standing = outcome.as_ref().and_then(|it| it.standings().get(seat).copied());
        let standing = standing.filter(|standing| *standing != Standing::UNPLACED);
        Some(Seated {
            seat: seat as u8,
            name,
            player,
            bot,
            standing,
            rank: ranks.get(seat).copied().flatten(),
        })
    };
    Ok(NewMatch {
        id,
        rules: replay.rules().to_string(),
        ending,
        ticks: replay.ticks(),
        tick_rate: replay.tick_rate(),
        seats: saved.participants().into_iter().enumerate().filter_map(seated).collect(),
        label,
        replay: bytes.into(),
    })
}

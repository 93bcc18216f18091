use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::http::HeaderValue;
use tickwright_core::RulesId;
use tickwright_host::{Host, HostEvent};
use tickwright_net::{GameInfo, Report};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::Assets;
use crate::accounts::{AccessTokens, Hasher};
use crate::agenda::Agenda;
use crate::cluster::Cluster;
use crate::competition::Line;
use crate::game::HostedGame;
use crate::guard::{Limit, Limits, Proxies};
use crate::mail::Courier;
use crate::matches::Registrar;
use crate::problem::Problem;
use crate::rooms::{Directory, Holder};
use crate::secret::Secret;
use crate::store::Store;

const UPKEEP_INTERVAL: Duration = Duration::from_hours(1);

/// What the routes and the background tasks share.
pub(crate) struct Service {
    pub(crate) rules: RulesId,
    pub(crate) info: GameInfo,
    pub(crate) game: Box<dyn HostedGame>,
    pub(crate) assets: Assets,
    /// The origin that players use, from which links are built.
    pub(crate) site: String,
    pub(crate) host: Arc<Host>,
    pub(crate) directory: Directory,
    pub(crate) cluster: Option<Arc<Cluster>>,
    pub(crate) store: Store,
    pub(crate) registrar: Registrar,
    /// There if the game has hooks to tell of finished matches.
    pub(crate) herald: Option<Agenda>,
    pub(crate) line: Line,
    pub(crate) courier: Courier,
    pub(crate) secret: Secret,
    pub(crate) tokens: AccessTokens,
    pub(crate) hasher: Hasher,
    pub(crate) limits: Limits,
    pub(crate) proxies: Proxies,
    pub(crate) page_policy: HeaderValue,
    pub(crate) is_stopping: AtomicBool,
}

pub(crate) type Shared = axum::extract::State<Arc<Service>>;

impl Service {
    /// Why new players should be sent elsewhere; nothing if all is well.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = self.host.outages();
        faults.extend(self.registrar.fault().map(|why| format!("results cannot be stored: {why}")));
        faults.extend(self.cluster.as_ref().and_then(|cluster| cluster.fault()));
        faults.extend(self.host.is_draining().then(|| "the server is draining".into()));
        faults
    }

    pub(crate) fn is_secure(&self) -> bool {
        self.site.starts_with("https:")
    }

    pub(crate) fn set_draining(&self, is_on: bool) -> Result<(), Problem> {
        if !is_on && self.is_stopping.load(Relaxed) {
            return Err(Problem::conflict("the node has been told to stop"));
        }
        self.host.set_draining(is_on);
        Ok(())
    }

    /// Takes the seats of sign-ins that have just ended, on every node, and closes their sockets.
    pub(crate) fn revoke(&self, sign_ins: Vec<String>, why: &str) {
        if let Some(cluster) = self.cluster.as_ref().filter(|_| !sign_ins.is_empty()) {
            cluster.revoke(&sign_ins, why);
        }
        self.evict(sign_ins, why);
    }

    /// The same, on this node alone.
    pub(crate) fn evict(&self, sign_ins: Vec<String>, why: &str) {
        let ended = HashSet::<String>::from_iter(sign_ins);
        if !ended.is_empty() {
            self.host
                .evict(move |seat| Holder::split(seat).is_some_and(|it| ended.contains(it.1)), why);
        }
    }

    /// Acts on the shards' news until they have stopped.
    pub(crate) async fn follow(self: &Arc<Self>, mut news: UnboundedReceiver<HostEvent>) {
        while let Some(event) = news.recv().await {
            match event {
                HostEvent::Ended(saved) => self.registrar.submit(*saved),
                HostEvent::Closed(id) => self.directory.remove(id),
                HostEvent::Report(report) => self.hear(report),
                _ => {}
            }
        }
    }

    /// Clears out what has had its time, at the start and then hourly, until this future is dropped.
    pub(crate) async fn keep_house(&self, keep_replays: Option<Duration>) {
        loop {
            self.limits.tidy();
            self.courier.tidy().await;
            if let Err(error) = self.store.sweep(keep_replays).await {
                tracing::warn!(%error, "old sign-ins, mail and replays could not be cleared out");
            }
            tokio::time::sleep(UPKEEP_INTERVAL).await;
        }
    }

    fn hear(self: &Arc<Self>, report: Report) {
        match report {
            Report::Summary(summary) => self.directory.update(summary),
            Report::Desync { id, seat, tick, fields }
                if self.limits.count(Limit::Desyncs, ()).is_ok() =>
            {
                tracing::warn!(%id, %seat, %tick, ?fields, "a client's state differed from the server's");
                let service = self.clone();
                tokio::spawn(async move {
                    service.store.add_desync(&service.rules, (id, seat, tick), fields).await
                });
            }
            _ => {}
        }
    }
}

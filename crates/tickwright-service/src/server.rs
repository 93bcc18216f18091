use std::fs::File;
use std::io;
use std::marker::PhantomData;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use axum::Router;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, join_all};
use tickwright_core::{Game, RulesId};
use tickwright_host::{Host, HostEvent};
use tickwright_net::{GameInfo, SavedMatch};
use tokio::net::TcpListener;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::competition::make_matches;
use crate::game::Hosted;
use crate::hooks::NoHooks;
use crate::matches::{Registrar, announce};
use crate::service::Service;
use crate::startup::{Blueprint, start};
use crate::{Assets, Hooks, ServerConfig, listener};

/// How long a stopping server goes on storing results. The journal keeps the rest for next time.
const LAST_RESULTS: Duration = Duration::from_secs(2);
/// Longer than it takes an ended match to reach the registrar, or a stored one its players.
const SETTLE: Duration = Duration::from_millis(500);

/// A game's server, bound to its address and ready to run.
pub struct Server<G: Game>(Bound, PhantomData<fn() -> G>);

pub(crate) struct Bound {
    pub(crate) service: Arc<Service>,
    pub(crate) config: ServerConfig,
    pub(crate) news: UnboundedReceiver<HostEvent>,
    pub(crate) ended: UnboundedReceiver<SavedMatch>,
    pub(crate) address: SocketAddr,
    pub(crate) sites: Vec<(TcpListener, Router)>,
    pub(crate) lock: File,
}

/// Why a server could not start, or a command could not use its data.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The settings do not make sense, for this reason.
    #[error("{0}")]
    Config(String),
    /// This address could not be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// Another server has this data folder.
    #[error("another server is using the data folder {}", .0.display())]
    DataInUse(PathBuf),
    /// This data folder cannot be used, for this reason.
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, String),
    /// The database, the stored files or Redis cannot be used, for this reason.
    #[error("{0}")]
    Store(String),
    /// The journal cannot be read, for this reason.
    #[error("{0}")]
    Journal(String),
    /// The shards could not be started.
    #[error("cannot start the shards: {0}")]
    Shards(io::Error),
}

impl<G: Game> Server<G> {
    /// Takes the addresses and the data folder, starts the shards, and rebuilds the rooms that were
    /// open when a server last stopped there.
    pub async fn bind(config: ServerConfig, assets: Assets) -> Result<Self, ServeError> {
        Server::start(config, assets, NoHooks, false).await
    }

    /// As [`bind`](Server::bind), with the game's own routes and decisions.
    pub async fn bind_with_hooks(
        config: ServerConfig,
        assets: Assets,
        hooks: impl Hooks<G>,
    ) -> Result<Self, ServeError> {
        Server::start(config, assets, hooks, true).await
    }

    /// The address being listened on, which tells the port if 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.0.address
    }

    /// Serves until `shutdown` completes, then tells every client, journals every tick and stops.
    pub async fn run_until(self, shutdown: impl Future<Output = ()>) {
        let _following = self.0.service.assets.follow::<G>();
        let (ask_to_stop, asked) = tokio::sync::oneshot::channel();
        let mut running = self.0.run(asked);
        tokio::select! {
            () = shutdown => drop(ask_to_stop),
            () = &mut running => return,
        }
        running.await;
    }

    async fn start(
        config: ServerConfig,
        assets: Assets,
        hooks: impl Hooks<G>,
        has_hooks: bool,
    ) -> Result<Self, ServeError> {
        let blueprint = Blueprint {
            rules: RulesId::of::<G>(),
            info: GameInfo::of::<G>(),
            assets,
            has_hooks,
            launch: Box::new(|config, journal, store| {
                let (entrance, news) = Host::start::<G>(config, journal, store)?;
                Ok((
                    entrance.host().clone(),
                    Box::new(Hosted { entrance, hooks: hooks.into() }),
                    news,
                ))
            }),
        };
        Ok(Server(start(config, blueprint).await?, PhantomData))
    }
}

impl Bound {
    /// Boxed, so that all of it is compiled here and not in each game.
    fn run(self, stop: tokio::sync::oneshot::Receiver<()>) -> BoxFuture<'static, ()> {
        let Bound { service, config, news, ended, sites, lock, .. } = self;
        let run = async move {
            let mut sites: JoinSet<()> =
                sites.into_iter().map(|(socket, router)| listener::serve(socket, router)).collect();
            let stop = async {
                stop.await.ok();
                wind_down(&service, config.drain).await;
                tracing::info!("stopping");
                sites.shutdown().await;
                let host = service.host.clone();
                drop(tokio::task::spawn_blocking(move || host.stop()).await);
            };
            let serve = async {
                tokio::join!(service.follow(news), stop);
                timeout(LAST_RESULTS, poll_until(|| service.registrar.waiting() == 0)).await.ok();
            };
            let mut chores = vec![
                Registrar::run(&service, ended).boxed(),
                make_matches(&service).boxed(),
                service.courier.run(&service.store).boxed(),
                service.keep_house(config.keep_replays).boxed(),
            ];
            chores.extend(service.herald.iter().map(|agenda| announce(&service, agenda).boxed()));
            chores.extend(service.cluster.iter().map(|cluster| cluster.run(&service).boxed()));
            tokio::select! {
                () = serve => {}
                _ = join_all(chores) => {}
            }
            timeout(SETTLE, service.store.close()).await.ok();
            drop(lock);
        };
        run.boxed()
    }
}

/// Lets matches finish for as long as was asked. A node hands them over instead, if it can.
async fn wind_down(service: &Service, drain: Option<Duration>) {
    service.is_stopping.store(true, Relaxed);
    let limit = drain.unwrap_or(service.cluster.as_ref().map_or(Duration::ZERO, |_| Duration::MAX));
    if !limit.is_zero() {
        tracing::info!("draining");
        service.host.set_draining(true);
        timeout(limit, finish_matches(service)).await.ok();
    }
    if let Some(cluster) = &service.cluster {
        cluster.leave(service).await;
    }
}

async fn finish_matches(service: &Service) {
    let awaits_heir = || {
        !service.directory.is_empty() && service.cluster.as_ref().is_some_and(|it| it.has_heir())
    };
    // It must stay quiet for a while: a match that has ended is still to be stored and shown, and
    // another node may just have handed its rooms to this one.
    let mut last_busy = Instant::now();
    poll_until(|| {
        if service.directory.has_running_matches()
            || service.registrar.waiting() > 0
            || awaits_heir()
        {
            last_busy = Instant::now();
        }
        last_busy.elapsed() >= 4 * SETTLE
    })
    .await;
}

async fn poll_until(mut done: impl FnMut() -> bool) {
    while !done() {
        sleep(Duration::from_millis(20)).await;
    }
}

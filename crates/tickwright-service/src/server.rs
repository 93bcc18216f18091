use std::fs::File;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tickwright_core::{Game, RulesId};
use tickwright_host::{Host, HostEvent, JournalFile};
use tickwright_net::SavedMatch;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::hooks::GuardedHooks;
use crate::matches::{Registrar, announce};
use crate::rooms::Directory;
use crate::service::Service;
use crate::store::{Store, StoreError};
use crate::{Assets, Hooks, Rooms, ServerConfig, listener, recovery, routes};

/// Every client of a restarted server comes back within moments.
const ACCEPT_BACKLOG: u32 = 4096;
/// How long a stopping server goes on storing results. The journal keeps the rest for next time.
const LAST_RESULTS: Duration = Duration::from_secs(2);
/// Longer than it takes an ended match to reach the registrar, or a stored one its players.
const SETTLE: Duration = Duration::from_millis(500);

/// A game's server, bound to its address and ready to run.
pub struct Server<G: Game> {
    service: Arc<Service<G>>,
    news: UnboundedReceiver<HostEvent>,
    ended: UnboundedReceiver<SavedMatch>,
    address: SocketAddr,
    sites: Vec<(TcpListener, Router)>,
    drain: Duration,
    lock: File,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// This address could not be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// Another server has this data folder.
    #[error("another server is using the data folder {}", .0.display())]
    DataInUse(PathBuf),
    /// This data folder cannot be used, for this reason.
    #[error("cannot use the data folder {}: {}", .0.display(), .1)]
    Data(PathBuf, String),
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
        Server::start(config, assets, None).await
    }

    /// As [`bind`](Server::bind), with the game's own routes and decisions.
    pub async fn bind_with_hooks(
        config: ServerConfig,
        assets: Assets,
        hooks: impl Hooks<G>,
    ) -> Result<Self, ServeError> {
        Server::start(config, assets, Some(Arc::new(hooks))).await
    }

    async fn start(
        config: ServerConfig,
        assets: Assets,
        hooks: Option<Arc<dyn GuardedHooks<G>>>,
    ) -> Result<Self, ServeError> {
        let (main, address) = listen(config.listen)?;
        let metrics = config.metrics_listen.map(listen).transpose()?;
        #[cfg(unix)]
        recovery::survive_file_size_limit();
        let lock = recovery::lock_data(&config.data)?;
        let unusable = |error: StoreError| ServeError::Data(config.data.clone(), error.to_string());
        let store = Store::open(&config.data).await.map_err(unusable)?;
        let journal = JournalFile::open(&config.data.join("journal"))
            .map_err(|error| ServeError::Journal(error.to_string()))?;
        let open_rooms = journal.matches().filter(|saved| saved.is_room_open()).cloned().collect();
        let (host, news) = Host::start(&config.host, journal).map_err(ServeError::Shards)?;
        let (rules, directory, (registrar, ended)) =
            (RulesId::of::<G>(), Directory::default(), Registrar::new());
        let service = Arc::new(Service { rules, host, directory, store, registrar, hooks, assets });
        recovery::restore_rooms(&service, open_rooms).await.map_err(unusable)?;

        let mut sites = vec![(main, routes::main(&service, &config))];
        if let Some((listener, address)) = metrics {
            tracing::info!(%address, "serving metrics");
            sites.push((listener, routes::metrics(&service)));
        }
        tracing::info!(%address, rules = %service.rules, shards = config.host.shards, "listening");
        Ok(Server { service, news, ended, address, sites, drain: config.drain, lock })
    }

    /// The address being listened on, which tells the port if 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `shutdown` completes, then tells every client, journals every tick and stops.
    pub async fn run_until(self, shutdown: impl Future<Output = ()>) {
        let Server { service, news, ended, sites, drain, lock, .. } = self;
        let _following = service.assets.follow::<G>();
        let mut sites: JoinSet<()> =
            sites.into_iter().map(|(socket, router)| listener::serve(socket, router)).collect();
        let stop = async {
            shutdown.await;
            if !drain.is_zero() {
                tracing::info!(seconds = drain.as_secs(), "letting matches finish");
                timeout(drain, finish_matches(&service)).await.ok();
            }
            tracing::info!("stopping");
            sites.shutdown().await;
            let service = service.clone();
            drop(tokio::task::spawn_blocking(move || service.host.stop()).await);
        };
        let serve = async {
            tokio::join!(service.follow(news), stop);
            timeout(LAST_RESULTS, poll_until(|| service.registrar.waiting() == 0)).await.ok();
        };
        let tell_hooks = async {
            match &service.hooks {
                Some(hooks) => announce(&**hooks, Rooms(service.clone())).await,
                None => std::future::pending().await,
            }
        };
        tokio::select! {
            () = serve => {}
            () = tell_hooks => {}
            () = Registrar::run(&service, ended) => {}
        }
        timeout(SETTLE, service.store.close()).await.ok();
        drop(lock);
    }
}

async fn finish_matches<G: Game>(service: &Service<G>) {
    service.host.wind_down();
    sleep(SETTLE).await;
    poll_until(|| !service.directory.has_running_matches()).await;
    sleep(SETTLE).await;
    poll_until(|| service.registrar.waiting() == 0).await;
    sleep(SETTLE).await;
}

async fn poll_until(done: impl Fn() -> bool) {
    while !done() {
        sleep(Duration::from_millis(20)).await;
    }
}

fn listen(address: SocketAddr) -> Result<(TcpListener, SocketAddr), ServeError> {
    let open = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let another program take the port too.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        let bound = socket.local_addr()?;
        Ok((socket.listen(ACCEPT_BACKLOG)?, bound))
    };
    open().map_err(|error| ServeError::Listen(address, error))
}

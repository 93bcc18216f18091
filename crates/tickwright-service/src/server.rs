use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use tickwright_core::{Game, RulesId};
use tickwright_host::{Host, HostEvent};
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::task::JoinSet;

use crate::rooms::Directory;
use crate::service::Service;
use crate::{Assets, ServerConfig, listener, routes};

/// Every client of a restarted server comes back within moments.
const ACCEPT_BACKLOG: u32 = 4096;

/// A game's server, bound to its address and ready to run.
pub struct Server<G: Game> {
    service: Arc<Service<G>>,
    news: UnboundedReceiver<HostEvent>,
    address: SocketAddr,
    sites: Vec<(TcpListener, Router)>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// This address could not be listened on.
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    /// The shards could not be started.
    #[error("cannot start the shards: {0}")]
    Shards(io::Error),
}

impl<G: Game> Server<G> {
    /// Takes the addresses and starts the shards.
    pub async fn bind(config: ServerConfig, assets: Assets) -> Result<Self, ServeError> {
        let (main, address) = listen(config.listen)?;
        let metrics = config.metrics_listen.map(listen).transpose()?;
        let (host, news) = Host::start(&config.host).map_err(ServeError::Shards)?;
        let (rules, directory) = (RulesId::of::<G>(), Directory::default());
        let service = Arc::new(Service { rules, host, directory });

        let mut sites = vec![(main, routes::main(&service, &config, assets))];
        if let Some((listener, address)) = metrics {
            tracing::info!(%address, "serving metrics");
            sites.push((listener, routes::metrics(&service)));
        }
        tracing::info!(%address, rules = %service.rules, shards = config.host.shards, "listening");
        Ok(Server { service, news, address, sites })
    }

    /// The address being listened on, which tells the port if 0 was asked for.
    pub fn local_addr(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `shutdown` completes, then tells every client and stops.
    pub async fn run_until(self, shutdown: impl Future<Output = ()>) {
        let Server { service, news, sites, .. } = self;
        let mut sites: JoinSet<()> =
            sites.into_iter().map(|(socket, router)| listener::serve(socket, router)).collect();
        let stop = async {
            shutdown.await;
            tracing::info!("stopping");
            sites.shutdown().await;
            let service = service.clone();
            drop(tokio::task::spawn_blocking(move || service.host.stop()).await);
        };
        tokio::join!(service.follow(news), stop);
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

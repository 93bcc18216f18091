use std::marker::PhantomData;
use std::net::SocketAddr;
use std::sync::Arc;

use tickwright_core::internal::check_types;
use tickwright_core::{Game, RulesId};
use tickwright_host::Host;
use tickwright_net::GameInfo;

use super::config::ServerConfig;
use super::error::ServeError;
use super::running::BoundServer;
use super::startup::{GameDefinition, start};
use crate::hooks::{GameAdapter, Hooks, NoHooks, Queue};
use crate::http::Assets;

/// A game's server, bound to its address and ready to run. Most games use `tickwright::App`, which
/// adds a command line; this is for a program that has a tokio runtime of its own.
///
/// ```
/// # use tickwright_core::Game;
/// # use tickwright_server::{Assets, ServeError, Server, ServerConfig};
/// async fn serve<G: Game>(assets: Assets) -> Result<(), ServeError> {
///     let mut config = ServerConfig::default();
///     config.listen = ([127, 0, 0, 1], 0).into();
///     let server = Server::<G>::bind(config, assets).await?;
///     println!("http://{}", server.local_addr());
///     server.run_until(async { tokio::signal::ctrl_c().await.unwrap() }).await;
///     Ok(())
/// }
/// ```
pub struct Server<G: Game>(BoundServer, PhantomData<fn() -> G>);

impl<G: Game> Server<G> {
    /// Takes the addresses and the data folder, starts the shards, and rebuilds the rooms that were
    /// open when a server last stopped there.
    ///
    /// # Errors
    ///
    /// `config` contradicts itself or needs a Cargo feature that is off; an address or the data
    /// folder is in use; or the database, the stored files, Redis or the journal cannot be used.
    pub async fn bind(config: ServerConfig, assets: Assets) -> Result<Self, ServeError> {
        Server::start(config, assets, NoHooks, false).await
    }

    /// Binds a server as [`bind`](Server::bind) does, with the game's own routes and decisions.
    ///
    /// # Errors
    ///
    /// It fails for the same reasons as [`bind`](Server::bind).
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
    /// If that journal cannot be written, the log says what is lost.
    pub async fn run_until(self, shutdown: impl Future<Output = ()>) {
        self.try_run_until(shutdown).await.ok();
    }

    /// Serves as [`run_until`](Server::run_until) does, and says whether everything was saved.
    ///
    /// # Errors
    ///
    /// [`ServeError::Unsaved`] if there were results or rooms to keep, and nowhere to write them.
    pub async fn try_run_until(self, shutdown: impl Future<Output = ()>) -> Result<(), ServeError> {
        let _watching = self.0.parts.assets.follow::<G>();
        let (ask_to_stop, asked) = tokio::sync::oneshot::channel();
        let mut running = self.0.run(asked);
        tokio::select! {
            () = shutdown => drop(ask_to_stop),
            stopped = &mut running => return stopped,
        }
        running.await
    }

    async fn start(
        config: ServerConfig,
        assets: Assets,
        hooks: impl Hooks<G>,
        has_hooks: bool,
    ) -> Result<Self, ServeError> {
        check_types::<G>().map_err(ServeError::Config)?;
        let game = GameDefinition {
            rules: RulesId::of::<G>(),
            info: GameInfo::of::<G>(),
            queues: Queue::check_all(hooks.queues()).map_err(ServeError::Config)?,
            assets,
            has_hooks,
            launch: Box::new(|config, journal, store| {
                let (entrance, events) = Host::start::<G>(config, journal, store)?;
                let game = GameAdapter { entrance, hooks: Arc::new(hooks) };
                Ok((Arc::new(game), events))
            }),
        };
        Ok(Server(start(config, game).await?, PhantomData))
    }
}

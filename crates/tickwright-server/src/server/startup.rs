//! From a configuration to a server that is ready to run.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickwright_core::RulesId;
use tickwright_host::{HostConfig, HostEvent, JournalFile, JournalStore, Outage};
use tickwright_net::{GameInfo, Journal, SavedMatch};
use tokio::sync::mpsc::UnboundedReceiver;

use super::config::ServerConfig;
#[cfg(unix)]
use super::data_folder::survive_file_size_limit;
use super::data_folder::{DataLock, JOURNAL_FILE, LOCK_FILE, Reserve, open_store};
use super::error::ServeError;
use super::listeners::{Addresses, MainTransport};
use super::parts::Parts;
use super::router::{Guards, main_router};
use super::running::BoundServer;
use crate::accounts::{AllSavedData, Revoker};
#[cfg(feature = "redis")]
use crate::coordination::{Cluster, redis_client};
use crate::coordination::{Coordinator, LocalCoordinator};
use crate::hooks::AnyGame;
use crate::http::{Assets, LimitSettings, Limits, Networks};
use crate::mail::Mailer;
use crate::matchmaking::Tickets;
use crate::model::Queues;
use crate::node::{HostEvents, Node, Probes};
use crate::results::{HookDeliveries, ResultWriter};
use crate::rooms::{EndedMatches, LocalRooms, RematchReviewer, RoomService};
use crate::store::Store;

/// A game on its shards, and the news from them.
type Launched = (Arc<dyn AnyGame>, UnboundedReceiver<HostEvent>);
type Launch =
    dyn FnOnce(&HostConfig, Journal, Box<dyn JournalStore>) -> io::Result<Launched> + Send;

/// The game that is to be served.
pub(super) struct GameDefinition {
    pub(super) rules: RulesId,
    pub(super) info: GameInfo,
    pub(super) queues: Queues,
    pub(super) assets: Assets,
    pub(super) has_hooks: bool,
    /// Starts the game's shards.
    pub(super) launch: Box<Launch>,
}

/// Starts a server. The future is boxed, so that all of it is compiled here and not in each game.
pub(super) fn start(
    config: ServerConfig,
    game: GameDefinition,
) -> BoxFuture<'static, Result<BoundServer, ServeError>> {
    bind(config, game).boxed()
}

async fn bind(
    mut config: ServerConfig,
    definition: GameDefinition,
) -> Result<BoundServer, ServeError> {
    let GameDefinition { rules, info, queues, assets, has_hooks, launch } = definition;
    config.host.reviews_options = has_hooks;

    // What the flags alone can get wrong is refused before the data is touched.
    config.check()?;
    let networks = |flag, list| Networks::parse(flag, list).map_err(ServeError::Config);
    let proxies = networks("--trusted-proxy", &config.trusted_proxies)?;
    let limits = Arc::new(Limits::new(LimitSettings {
        are_on: config.host.rate_limit,
        scale: config.rate_limit_scale.get(),
        exempt: networks("--rate-limit-exempt", &config.rate_limit_exempt)?,
        proxies: proxies.clone(),
        max_rooms: config.host.max_rooms,
        max_spectators: config.host.max_spectators,
    }));
    let mail_settings = config.mail_settings(info.name)?;
    let mailer = Arc::new(Mailer::new(mail_settings).map_err(ServeError::Config)?);
    let main = MainTransport::open(&config)?;
    let addresses = Addresses::bind(&config)?;
    let address = addresses.address;
    let site = config.site(address, info.name);
    #[cfg(feature = "webtransport")]
    let (ports, sources) = config.bind_webtransport(address, main.certificates).unzip();
    #[cfg(not(feature = "webtransport"))]
    let sources = None;
    let guards = Guards::new(&config, &site, proxies, sources).map_err(ServeError::Config)?;

    #[cfg(unix)]
    survive_file_size_limit();
    let lock = DataLock::take(&config.data)?;
    let store = Arc::new(open_store(&config).await?);
    let secret = Arc::new(store.secret(&config.data, config.is_cluster()).await?);
    let journal_path = config.data.join(JOURNAL_FILE);
    let (journal, journal_file) = JournalFile::open(&journal_path)
        .map_err(|why| ServeError::Journal(format!("{} {why}", journal_path.display())))?;
    let matches: Vec<SavedMatch> = journal.matches().cloned().collect();

    let url = config.own_url(address);
    let coordinator = coordinator(&config, &url, &rules, &store)?;
    let launched = match coordinator.journal_store() {
        Some(shared) => launch(&config.host, Journal::default(), shared),
        None => launch(&config.host, journal, Box::new(journal_file)),
    };
    let (game, events) = launched.map_err(ServeError::Shards)?;
    // These come after the journal's first write, which has more need of the room.
    let reserve = Reserve::keep(&config.data);
    if let Err(error) = store.note_in(&config.data) {
        tracing::warn!(%error, "the installation's id could not be noted in the data folder");
    }

    let host = game.host().clone();
    #[cfg(feature = "webtransport")]
    let offers = ports.inspect(|ports| ports.start(&host, &limits)).map(|ports| ports as _);
    #[cfg(not(feature = "webtransport"))]
    let offers = None;
    let revoker =
        Revoker { host: host.clone(), coordinator: coordinator.clone(), store: store.clone() };
    let (ended, ended_queue) = EndedMatches::new();
    let local = Arc::new(LocalRooms {
        host: host.clone(),
        coordinator: coordinator.clone(),
        factory: game.clone(),
        ended: ended.clone(),
        limits: limits.clone(),
        is_stopping: AtomicBool::new(false),
    });
    let rooms = Arc::new(RoomService {
        local,
        coordinator: coordinator.clone(),
        store: store.clone(),
        secret: secret.clone(),
        revoker: revoker.clone(),
        queues,
    });
    let results = Arc::new(ResultWriter {
        rules: rules.clone(),
        assets,
        verifier: game.clone(),
        store: store.clone(),
        host: host.clone(),
        coordinator: coordinator.clone(),
        ended: ended.clone(),
        deliveries: has_hooks
            .then(|| HookDeliveries::new(game.clone(), store.clone(), rooms.clone())),
        outage: Outage::default(),
    });
    let rematches = Arc::new(RematchReviewer {
        host,
        coordinator: coordinator.clone(),
        saved_data: AllSavedData::new(store.clone(), coordinator.clone()),
        hooks: game.clone(),
        limits: limits.clone(),
    });
    let tickets = Tickets::new(coordinator.clone(), info.has_bot);
    let events = HostEvents {
        events,
        rules: rules.clone(),
        coordinator: coordinator.clone(),
        ended,
        store: store.clone(),
        limits: limits.clone(),
        rematches,
        tickets: tickets.clone(),
    };
    let node = Arc::new(Node {
        url,
        rules: rules.clone(),
        coordinator: coordinator.clone(),
        rooms: rooms.clone(),
        results,
        probes: Probes::new(store.clone(), config.data.join(LOCK_FILE)),
        certificate: main.outage,
    });

    // A server that was on its own until now brings its running matches into the cluster.
    let gives_journal_away = config.is_cluster() && !matches.is_empty();
    coordinator.join(&*node, matches).await?;
    if gives_journal_away {
        let unusable = |why: io::Error| ServeError::Data(journal_path.clone(), why.to_string());
        std::fs::remove_file(&journal_path).map_err(unusable)?;
    }

    let parts = Parts {
        rules,
        info,
        assets,
        site,
        game,
        store,
        secret,
        coordinator,
        limits,
        mailer,
        revoker,
        rooms,
        offers,
        tickets,
        node,
    };
    let router = main_router(&parts, &config, guards);
    let listeners = addresses.into_listeners(main.transport, router, &parts);
    tracing::info!(%address, rules = %parts.rules, shards = config.host.shards, "listening");
    let upkeep = main.upkeep.into();
    Ok(BoundServer {
        parts,
        config,
        events,
        ended_queue,
        address,
        listeners,
        upkeep,
        lock,
        reserve,
    })
}

#[cfg_attr(not(feature = "redis"), allow(unused_variables))]
fn coordinator(
    config: &ServerConfig,
    url: &str,
    rules: &RulesId,
    store: &Arc<Store>,
) -> Result<Arc<dyn Coordinator>, ServeError> {
    #[cfg(feature = "redis")]
    if let Some(redis_url) = &config.redis_url {
        let client = redis_client(redis_url, config.ca_pem()?).map_err(ServeError::Config)?;
        return Ok(Arc::new(Cluster::new(client, url.into(), rules.to_string(), store.clone())));
    }
    Ok(Arc::new(LocalCoordinator::new(url.into())))
}

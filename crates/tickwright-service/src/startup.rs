//! From a configuration to a server that is ready to run.

use std::io;
use std::path::Path;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickwright_core::RulesId;
use tickwright_host::{Host, HostConfig, HostEvent, JournalFile, JournalStore};
use tickwright_net::{GameInfo, Journal};
use tokio::sync::mpsc::UnboundedReceiver;
use url::Url;

use crate::accounts::{AccessTokens, Hasher};
use crate::agenda::Agenda;
use crate::cluster::Cluster;
use crate::competition::Line;
use crate::game::HostedGame;
use crate::guard::{Limits, Proxies, page_policy};
use crate::mail::Courier;
use crate::matches::Registrar;
use crate::rooms::Directory;
use crate::server::Bound;
use crate::service::Service;
use crate::store::{Store, StoreError};
use crate::{Assets, ServeError, ServerConfig, listener, recovery, routes};

type Launched = (Arc<Host>, Box<dyn HostedGame>, UnboundedReceiver<HostEvent>);
type Launch =
    dyn FnOnce(&HostConfig, Journal, Box<dyn JournalStore>) -> io::Result<Launched> + Send;

/// The game that is to be served.
pub(crate) struct Blueprint {
    pub(crate) rules: RulesId,
    pub(crate) info: GameInfo,
    pub(crate) assets: Assets,
    pub(crate) has_hooks: bool,
    pub(crate) launch: Box<Launch>,
}

/// Boxed, so that all of it is compiled here and not in each game.
pub(crate) fn start(
    config: ServerConfig,
    game: Blueprint,
) -> BoxFuture<'static, Result<Bound, ServeError>> {
    bind(config, game).boxed()
}

async fn bind(config: ServerConfig, blueprint: Blueprint) -> Result<Bound, ServeError> {
    let Blueprint { rules, info, assets, has_hooks, launch } = blueprint;
    config.check_cluster().map_err(|why| ServeError::Config(why.into()))?;
    let proxies = Proxies::parse(&config.trusted_proxies).map_err(ServeError::Config)?;
    let page_policy = page_policy(&config).map_err(ServeError::Config)?;
    let courier = Courier::new(&config, info.name).map_err(ServeError::Config)?;
    let (main, address) = listener::bind(config.listen)?;
    let metrics = config.metrics_listen.map(listener::bind).transpose()?;
    let origin = |url: &Option<Url>| url.as_ref().map(|url| url.origin().ascii_serialization());
    let node_url = origin(&config.node_url).unwrap_or_else(|| format!("http://{address}"));

    #[cfg(unix)]
    recovery::survive_file_size_limit();
    let lock = recovery::lock_data(&config.data)?;
    let store = open_store(&config).await?;
    let secret = store.secret(&config.data, config.redis_url.is_some()).await?;
    let journal_path = config.data.join("journal");
    let (journal, file) = JournalFile::open(&journal_path)
        .map_err(|why| ServeError::Journal(format!("{} {why}", journal_path.display())))?;

    let join = |url| Cluster::new(url, node_url.clone(), rules.to_string(), &store.installation);
    let cluster = config.redis_url.as_deref().map(join).transpose().map_err(ServeError::Config)?;
    let (cluster, matches) = (cluster.map(Arc::new), Vec::from_iter(journal.matches().cloned()));
    let (launched, left_over) = match &cluster {
        Some(cluster) => (launch(&config.host, Journal::default(), cluster.journal()), journal),
        None => (launch(&config.host, journal, Box::new(file)), Journal::default()),
    };
    let ((host, game, news), (registrar, ended)) =
        (launched.map_err(ServeError::Shards)?, Registrar::new());
    let service = Arc::new(Service {
        rules,
        info,
        game,
        assets,
        site: origin(&config.public_url).unwrap_or(node_url),
        host,
        directory: Directory::new(cluster.is_some()),
        line: Line::new(cluster.clone()),
        cluster,
        store,
        registrar,
        herald: has_hooks.then(Agenda::default),
        courier,
        tokens: AccessTokens::new(&secret, config.access_token_lifetime),
        secret,
        hasher: Hasher::beside(config.host.shards.get()),
        limits: Limits::new(config.host.rate_limit),
        proxies,
        page_policy,
        is_stopping: false.into(),
    });
    match &service.cluster {
        Some(cluster) => join_cluster(&service, cluster, left_over, &journal_path).await?,
        None => recovery::take_up(&service, matches, None).await?,
    }

    let mut sites = vec![(main, routes::main(&service, &config))];
    if let Some((listener, address)) = metrics {
        tracing::info!(%address, "serving metrics");
        sites.push((listener, routes::metrics(&service)));
    }
    tracing::info!(%address, rules = %service.rules, shards = config.host.shards, "listening");
    Ok(Bound { service, config, news, ended, address, sites, lock })
}

pub(crate) async fn open_store(config: &ServerConfig) -> Result<Store, ServeError> {
    let (database, storage) = (config.database_url.as_deref(), config.storage_url.as_deref());
    Store::open(&config.data, database, storage).await.map_err(|error| match database.or(storage) {
        Some(_) => error.into(),
        None => ServeError::Data(config.data.clone(), error.to_string()),
    })
}

/// A server that was on its own until now brings its running matches along.
async fn join_cluster(
    service: &Service,
    cluster: &Cluster,
    journal: Journal,
    path: &Path,
) -> Result<(), ServeError> {
    let refused = |why| ServeError::Store(format!("cannot join the cluster: {why}"));
    cluster.beat(service).await.map_err(refused)?;
    if journal.matches().next().is_some() {
        cluster.bequeath(None, &journal).await.map_err(refused)?;
        std::fs::remove_file(path).map_err(|why| ServeError::Data(path.into(), why.to_string()))?;
    }
    Ok(())
}

#[doc(hidden)]
impl From<StoreError> for ServeError {
    fn from(error: StoreError) -> ServeError {
        ServeError::Store(error.to_string())
    }
}

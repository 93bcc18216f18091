use std::net::SocketAddr;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::pin::Pin;
use std::time::Duration;

use clap::builder::FalseyValueParser;
use clap::{Args, ValueEnum, value_parser};
use tickwright_core::Game;
use tickwright_server::{Assets, ServeError, Server, ServerConfig};
use url::Url;

use super::data::{self, non_empty};
use super::error::exit_code;
use super::output::print_line;
use super::web_url::parse_web_url;
use super::{CommandResult, logs, raise_open_file_limit};

/// The open files to allow for besides the players' sockets: HTTP connections, the store and the
/// log.
const SPARE_FILES: u64 = 512;

/// A function that starts the server, with the game's hooks if it has any.
pub(super) type Bind<G> = Box<dyn FnOnce(ServerConfig, Assets) -> BindFuture<G>>;
type BindFuture<G> = Pin<Box<dyn Future<Output = Result<Server<G>, ServeError>>>>;

#[derive(Args)]
pub(super) struct Flags {
    /// The address to listen on
    #[arg(long, env = "TICKWRIGHT_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS", value_parser = parse_address)]
    listen: SocketAddr,
    #[command(flatten)]
    data: data::Flags,
    /// The address that players use; it may have a path, behind a proxy that strips it
    #[arg(long, env = "TICKWRIGHT_PUBLIC_URL", value_name = "URL", value_parser = parse_web_url)]
    public_url: Option<Url>,
    /// Another origin that may play the game or frame its page, such as https://*.example.com; may be
    /// repeated
    #[arg(long, env = "TICKWRIGHT_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    allow_origin: Vec<String>,
    /// A PEM file of the certificate and its chain, for HTTPS; it is read again when it changes
    #[arg(long, env = "TICKWRIGHT_TLS_CERT", value_name = "FILE")]
    tls_cert: Option<String>,
    /// A PEM file of that certificate's private key
    #[arg(long, env = "TICKWRIGHT_TLS_KEY", value_name = "FILE")]
    tls_key: Option<String>,
    /// Get and renew a certificate for the host of --public-url, agreeing to its authority's terms
    #[arg(long, env = "TICKWRIGHT_ACME", value_parser = FalseyValueParser::new())]
    acme: bool,
    /// The directory of the ACME authority [default: that of Let's Encrypt]
    #[arg(long, env = "TICKWRIGHT_ACME_DIRECTORY", value_name = "URL")]
    acme_directory: Option<Url>,
    /// An address for plain HTTP, such as port 80, that only sends browsers to --public-url
    #[arg(long, env = "TICKWRIGHT_REDIRECT_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    redirect_listen: Option<SocketAddr>,
    /// Whether players whose links lose packets are offered WebTransport [default: on, unless a proxy
    /// is in front and neither of the next two is given]
    #[arg(long, env = "TICKWRIGHT_WEBTRANSPORT")]
    webtransport: Option<Switch>,
    /// Where players reach the first shard's UDP port, such as https://game.example:4433; each other
    /// shard has the next port
    #[arg(long, env = "TICKWRIGHT_WEBTRANSPORT_URL", value_name = "URL", value_parser = parse_web_url)]
    webtransport_url: Option<Url>,
    /// The UDP address that the first shard listens on [default: that of --listen, or the port of
    /// --webtransport-url on every address]
    #[arg(long, env = "TICKWRIGHT_WEBTRANSPORT_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    webtransport_listen: Option<SocketAddr>,
    /// A proxy's address or network, whose X-Forwarded-For is believed; may be repeated
    #[arg(long, env = "TICKWRIGHT_TRUSTED_PROXY", value_name = "NETWORK", value_delimiter = ',')]
    trusted_proxy: Vec<String>,
    /// redis://… or rediss://…, which makes this server a node of a cluster
    #[arg(long, env = "TICKWRIGHT_REDIS_URL", value_name = "URL", hide_env_values = true)]
    redis_url: Option<String>,
    /// The address at which players reach this very node [default: the one listened on]
    #[arg(long, env = "TICKWRIGHT_NODE_URL", value_name = "URL", value_parser = parse_web_url)]
    node_url: Option<Url>,
    /// smtps://…, smtp://…?tls=required or smtp://… [default: files in the data folder]
    #[arg(long, env = "TICKWRIGHT_SMTP_URL", value_name = "URL", hide_env_values = true)]
    smtp_url: Option<String>,
    /// The sender of mail [default: noreply at the public address's host]
    #[arg(long, env = "TICKWRIGHT_MAIL_FROM", value_name = "MAILBOX")]
    mail_from: Option<String>,
    /// How long an access token works
    #[arg(long, env = "TICKWRIGHT_ACCESS_TOKEN_SECONDS", default_value_t = 600, value_name = "S", value_parser = value_parser!(u32).range(2..=3600))]
    access_token_seconds: u32,
    /// Remove replays older than this; their results stay [default: keep them]
    #[arg(long, env = "TICKWRIGHT_KEEP_REPLAYS_DAYS", value_name = "DAYS", value_parser = value_parser!(u16).range(1..))]
    keep_replays_days: Option<u16>,
    /// Replace the content security policy of the game's page
    #[arg(long, env = "TICKWRIGHT_CONTENT_SECURITY_POLICY", value_name = "POLICY")]
    content_security_policy: Option<String>,
    /// Add to that policy, as in "worker-src blob:"; may be repeated
    #[arg(long, env = "TICKWRIGHT_EXTEND_CONTENT_SECURITY_POLICY", value_name = "DIRECTIVES")]
    pub(super) extend_content_security_policy: Vec<String>,
    /// A separate address for /metrics
    #[arg(long, env = "TICKWRIGHT_METRICS_LISTEN", value_name = "ADDRESS", value_parser = parse_address)]
    metrics_listen: Option<SocketAddr>,
    /// Threads that run rooms [default: half the processors, from 1 to 4]
    #[arg(long, env = "TICKWRIGHT_SHARDS", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    shards: Option<u16>,
    /// Snapshots a second on the snapshots feed
    #[arg(long, env = "TICKWRIGHT_SNAPSHOT_RATE", default_value_t = 30, value_name = "N", value_parser = value_parser!(u32).range(1..=240))]
    snapshot_rate: u32,
    /// The most ticks that a room which is behind runs at once
    #[arg(long, env = "TICKWRIGHT_MAX_CATCH_UP", default_value_t = 5, value_name = "TICKS", value_parser = value_parser!(u32).range(1..=1000))]
    max_catch_up: u32,
    /// The most rooms at once
    #[arg(long, env = "TICKWRIGHT_MAX_ROOMS", default_value_t = 5000, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    max_rooms: u32,
    /// On SIGTERM, let running matches finish for up to this long, and start no others [default: 0;
    /// in a cluster, until they end or another node can take them over]
    #[arg(long, env = "TICKWRIGHT_DRAIN_SECONDS", value_name = "S")]
    drain_seconds: Option<u32>,
    /// Whether clients are held to the rate limits; turn them off for load tests only
    #[arg(long, env = "TICKWRIGHT_RATE_LIMIT", default_value = "on")]
    rate_limit: Switch,
    /// Multiplies every limit that is counted by address
    #[arg(long, env = "TICKWRIGHT_RATE_LIMIT_SCALE", default_value_t = NonZeroU32::MIN, value_name = "N")]
    rate_limit_scale: NonZeroU32,
    /// An address or network that has no limits of its own, such as a school's; may be repeated
    #[arg(
        long,
        env = "TICKWRIGHT_RATE_LIMIT_EXEMPT",
        value_name = "NETWORK",
        value_delimiter = ','
    )]
    rate_limit_exempt: Vec<String>,
    #[command(flatten)]
    logs: logs::Flags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

pub(super) fn run<G: Game>(flags: Flags, assets: Assets, bind: Bind<G>) -> CommandResult {
    let _logging = flags.logs.start()?;
    let config = flags.into_config();
    let seats = config.host.max_rooms * usize::from(*G::SEATS.end());
    let files = (seats + config.host.max_spectators) as u64 + SPARE_FILES;
    let scheme = if config.tls_cert.is_some() || config.acme { "https" } else { "http" };
    tokio::runtime::Runtime::new()?.block_on(async {
        let shutdown = shutdown_signal()?;
        let server = bind(config, assets).await?;
        raise_open_file_limit(files);
        print_line(&format!("{} is at {scheme}://{}", G::NAME, server.local_addr()))?;
        let (request_stop, stop_requested) = tokio::sync::oneshot::channel::<()>();
        let second_signal = async {
            shutdown.await;
            drop(request_stop);
            shutdown_signal()?.await;
            // The next start recovers from the journal, as it does after a crash.
            eprintln!("stopped without waiting");
            std::process::exit(1)
        };
        tokio::select! {
            // The log says what was lost.
            saved = server.try_run_until(async { drop(stop_requested.await) }) => exit_code(saved.is_ok()),
            error = second_signal => error,
        }
    })
}

impl Flags {
    fn into_config(self) -> ServerConfig {
        let mut config = self.data.into_config();
        config.listen = self.listen;
        config.drain = self.drain_seconds.map(|seconds| Duration::from_secs(seconds.into()));
        config.trusted_proxies = without_blanks(self.trusted_proxy);
        config.rate_limit_exempt = without_blanks(self.rate_limit_exempt);
        config.rate_limit_scale = self.rate_limit_scale;
        config.redis_url = non_empty(self.redis_url);
        config.node_url = self.node_url;
        config.smtp_url = non_empty(self.smtp_url);
        config.mail_from = non_empty(self.mail_from);
        config.access_token_lifetime = Duration::from_secs(self.access_token_seconds.into());
        config.keep_replays =
            self.keep_replays_days.map(|days| Duration::from_hours(24 * u64::from(days)));
        config.content_security_policy = non_empty(self.content_security_policy);
        config.content_security_policy_additions = self.extend_content_security_policy;
        config.public_url = self.public_url;
        config.allowed_origins = without_blanks(self.allow_origin);
        config.tls_cert = non_empty(self.tls_cert).map(PathBuf::from);
        config.tls_key = non_empty(self.tls_key).map(PathBuf::from);
        config.acme = self.acme;
        config.acme_directory = self.acme_directory;
        config.redirect_listen = self.redirect_listen;
        config.webtransport = self.webtransport.map(|switch| switch == Switch::On);
        config.webtransport_url = self.webtransport_url;
        config.webtransport_listen = self.webtransport_listen;
        config.metrics_listen = self.metrics_listen;
        if let Some(shards) = self.shards.and_then(|shards| NonZeroUsize::new(shards.into())) {
            config.host.shards = shards;
        }
        config.host.pacing.snapshot_rate = self.snapshot_rate;
        config.host.pacing.max_catch_up_ticks = self.max_catch_up;
        config.host.max_rooms = self.max_rooms as usize;
        config.host.rate_limit = self.rate_limit == Switch::On;
        config
    }
}

fn without_blanks(values: Vec<String>) -> Vec<String> {
    values.into_iter().filter_map(|value| non_empty(Some(value))).collect()
}

fn parse_address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.trim().replacen("localhost:", "127.0.0.1:", 1);
    numeric.parse().map_err(|_| "expected an IP address and a port, such as 127.0.0.1:8080")
}

/// Returns a future that completes on SIGTERM or Ctrl-C. It listens from this call on, so a signal
/// that is sent just after the address is printed is not missed.
#[cfg(unix)]
fn shutdown_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn shutdown_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { drop(interrupt.recv().await) })
}

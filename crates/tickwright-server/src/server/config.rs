use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use tickwright_host::HostConfig;
use url::Url;

use super::error::ServeError;
use crate::mail::MailSettings;
use crate::store::is_postgres;

/// How a [`Server`](crate::Server) runs. Each field is also a flag of a game's `serve` command.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Where to listen; `127.0.0.1:8080` by default.
    pub listen: SocketAddr,
    /// The folder for the database, replays and journal; `data` by default.
    pub data: PathBuf,
    /// The address that players use, when a proxy stands in front.
    pub public_url: Option<Url>,
    /// A separate address for `/metrics`.
    pub metrics_listen: Option<SocketAddr>,
    /// How long a stopping server lets its matches run on. By default a single server keeps them in
    /// the journal at once, and a node waits for those that no other can take over.
    pub drain: Option<Duration>,
    /// `postgres://…` or `sqlite:PATH`, in place of the database in the data folder. PostgreSQL needs
    /// the `postgres` feature.
    pub database_url: Option<String>,
    /// `s3://BUCKET/PREFIX` or `file:///FOLDER`, in place of the files in the data folder. S3 needs
    /// the `s3` feature.
    pub storage_url: Option<String>,
    /// `redis://…` or `rediss://…`, which makes this server a node of a cluster. It needs the `redis`
    /// feature.
    pub redis_url: Option<String>,
    /// The address at which players reach this very node; by default the one listened on.
    pub node_url: Option<Url>,
    /// `smtp://…` or `smtps://…`, which need the `smtp` feature. Without a URL, mail is written to
    /// files in the data folder.
    pub smtp_url: Option<String>,
    /// The sender of mail; by default `noreply` at the public address's host.
    pub mail_from: Option<String>,
    /// The addresses or networks, such as `10.0.0.0/8`, whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<String>,
    /// Replaces the content security policy of the game's page.
    pub content_security_policy: Option<String>,
    /// How long an access token works; 10 minutes by default.
    pub access_token_lifetime: Duration,
    /// How long replays are kept; by default for ever.
    pub keep_replays: Option<Duration>,
    /// The shards and their limits.
    pub host: HostConfig,
}

impl Default for ServerConfig {
    fn default() -> ServerConfig {
        ServerConfig {
            listen: (Ipv4Addr::LOCALHOST, 8080).into(),
            data: "data".into(),
            public_url: None,
            metrics_listen: None,
            drain: None,
            database_url: None,
            storage_url: None,
            redis_url: None,
            node_url: None,
            smtp_url: None,
            mail_from: None,
            trusted_proxies: Vec::new(),
            content_security_policy: None,
            access_token_lifetime: Duration::from_mins(10),
            keep_replays: None,
            host: HostConfig::default(),
        }
    }
}

impl ServerConfig {
    pub(super) fn is_cluster(&self) -> bool {
        self.redis_url.is_some()
    }

    /// Whether only this machine can reach the main address, so `/metrics` may be on it.
    pub(super) fn is_private(&self) -> bool {
        self.listen.ip().is_loopback() && self.public_url.is_none()
    }

    /// The origin that players use, for a server that has bound `address`.
    pub(super) fn public_origin(&self, address: SocketAddr) -> String {
        origin(self.public_url.as_ref().or(self.node_url.as_ref()), address)
    }

    /// The origin at which players reach this very process.
    pub(super) fn node_origin(&self, address: SocketAddr) -> String {
        if self.is_cluster() {
            origin(self.node_url.as_ref(), address)
        } else {
            self.public_origin(address)
        }
    }

    /// How long a stopping server lets its matches run on.
    pub(super) fn drain_limit(&self) -> Duration {
        self.drain.unwrap_or(if self.is_cluster() { Duration::MAX } else { Duration::ZERO })
    }

    pub(super) fn mail_settings(&self, game: &str) -> MailSettings<'_> {
        let host = self.public_url.as_ref().and_then(Url::domain).unwrap_or("localhost");
        MailSettings {
            from: self.mail_from.clone().unwrap_or_else(|| format!("{game} <noreply@{host}>")),
            smtp_url: self.smtp_url.as_deref(),
            folder: self.data.join("mail"),
        }
    }

    /// Refuses a URL for a service that this build leaves out, and names the feature to turn on.
    pub(super) fn check_features(&self) -> Result<(), ServeError> {
        let built = [
            ("postgres", cfg!(feature = "postgres")),
            ("s3", cfg!(feature = "s3")),
            ("redis", cfg!(feature = "redis")),
            ("smtp", cfg!(feature = "smtp")),
        ];
        self.require_features(|feature| built.contains(&(feature, true)))
    }

    fn require_features(&self, is_built: impl Fn(&str) -> bool) -> Result<(), ServeError> {
        let is_s3 = |url: &str| Url::parse(url).is_ok_and(|url| url.scheme() == "s3");
        let needs = [
            ("--database-url", "postgres", self.database_url.as_deref().is_some_and(is_postgres)),
            ("--storage-url", "s3", self.storage_url.as_deref().is_some_and(is_s3)),
            ("--redis-url", "redis", self.redis_url.is_some()),
            ("--smtp-url", "smtp", self.smtp_url.is_some()),
        ];
        let mut missing = Vec::new();
        for (flag, feature, is_needed) in needs {
            if is_needed && !is_built(feature) {
                missing.push(format!("this {flag} needs the feature \"{feature}\""));
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let advice = "add that to the `features` of tickwright in Cargo.toml, and build again";
        Err(ServeError::Config(format!("{}; {advice}", missing.join(", and "))))
    }

    /// Refuses a cluster that is only half there.
    pub(super) fn check_cluster(&self) -> Result<(), &'static str> {
        if !self.is_cluster() {
            return match self.node_url {
                Some(_) => Err("--node-url is for a cluster, which needs --redis-url"),
                None => Ok(()),
            };
        }
        if !self.database_url.as_deref().is_some_and(is_postgres) {
            return Err(
                "a cluster needs --database-url postgres://…, as nodes cannot share SQLite",
            );
        }
        if self.storage_url.is_none() {
            return Err("a cluster needs --storage-url, as nodes cannot share a data folder");
        }
        if self.node_url.is_none() && self.listen.ip().is_unspecified() {
            return Err(
                "a node that listens on every address needs --node-url, so that players can find it",
            );
        }
        let is_secure = |url: &Option<Url>| url.as_ref().is_some_and(|url| url.scheme() == "https");
        if is_secure(&self.public_url) && !is_secure(&self.node_url) {
            return Err(
                "with an https --public-url a node needs an https --node-url, or browsers refuse it",
            );
        }
        Ok(())
    }
}

fn origin(url: Option<&Url>, address: SocketAddr) -> String {
    match url {
        Some(url) => url.origin().ascii_serialization(),
        None => format!("http://{address}"),
    }
}

/// Leaves out the URLs that may hold passwords.
impl fmt::Debug for ServerConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerConfig")
            .field("listen", &self.listen)
            .field("data", &self.data)
            .field("public_url", &self.public_url)
            .field("host", &self.host)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_for_a_service_that_was_left_out_names_its_feature_and_no_password() {
        let config = ServerConfig {
            database_url: Some("postgres://user:hunter2@db/game".into()),
            storage_url: Some("s3://bucket".into()),
            redis_url: Some("redis://:hunter2@redis".into()),
            smtp_url: Some("smtps://user:hunter2@mail".into()),
            ..ServerConfig::default()
        };
        assert!(config.require_features(|_| true).is_ok());
        for feature in ["postgres", "s3", "redis", "smtp"] {
            let refusal = config.require_features(|it| it != feature).unwrap_err().to_string();
            assert!(refusal.contains(&format!("the feature \"{feature}\";")), "{refusal}");
            assert!(!refusal.contains(", and this") && !refusal.contains("hunter2"), "{refusal}");
        }
    }

    #[test]
    fn sqlite_and_a_folder_need_no_feature() {
        let config = ServerConfig {
            database_url: Some("sqlite:game.sqlite".into()),
            storage_url: Some("file:///files".into()),
            ..ServerConfig::default()
        };
        assert!(config.require_features(|_| false).is_ok());
    }

    #[test]
    fn only_a_loopback_address_is_private() {
        let is_private = |listen: &str| {
            ServerConfig { listen: listen.parse().unwrap(), ..ServerConfig::default() }.is_private()
        };
        let addresses = ["127.0.0.1:80", "[::1]:80", "0.0.0.0:80", "[::]:80", "192.0.2.1:80"];
        assert_eq!(addresses.map(is_private), [true, true, false, false, false]);
    }
}

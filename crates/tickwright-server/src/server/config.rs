use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, fs};

use tickwright_host::HostConfig;
use url::Url;

use super::error::ServeError;
use crate::mail::MailSettings;
use crate::store::{Location, is_postgres};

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
    /// The addresses or networks that have no limits of their own, such as a school's.
    pub rate_limit_exempt: Vec<String>,
    /// Multiplies every limit that is counted by address; 1 by default.
    pub rate_limit_scale: NonZeroU32,
    /// A PEM file of certificates to trust besides the system's, for PostgreSQL, Redis, SMTP and S3.
    pub ca_file: Option<PathBuf>,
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
            rate_limit_exempt: Vec::new(),
            rate_limit_scale: NonZeroU32::MIN,
            ca_file: None,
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

    /// Where the store is. This reads the file of certificates.
    pub(super) fn location(&self) -> Result<Location, ServeError> {
        Ok(Location {
            data: self.data.clone(),
            database_url: self.database_url.clone(),
            storage_url: self.storage_url.clone(),
            ca_pem: self.ca_pem()?,
        })
    }

    pub(super) fn ca_pem(&self) -> Result<Option<Vec<u8>>, ServeError> {
        let Some(path) = &self.ca_file else { return Ok(None) };
        let bad = |why: String| ServeError::Config(format!("--ca-file {}: {why}", path.display()));
        let bytes = fs::read(path).map_err(|error| bad(error.to_string()))?;
        let text = String::from_utf8_lossy(&bytes);
        let start = text.find("-----BEGIN CERTIFICATE-----");
        let start = start.ok_or_else(|| bad("it holds no certificate in PEM form".into()))?;
        Ok(Some(text[start..].into()))
    }

    pub(super) fn mail_settings(&self, game: &str) -> Result<MailSettings<'_>, ServeError> {
        let domain = self.public_url.as_ref().and_then(Url::domain);
        let host = domain.unwrap_or("localhost");
        Ok(MailSettings {
            from: self.mail_from.clone().unwrap_or_else(|| format!("{game} <noreply@{host}>")),
            domain,
            ca_pem: self.ca_pem()?,
            smtp_url: self.smtp_url.as_deref(),
            folder: self.data.join("mail"),
        })
    }

    /// Refuses a URL whose password would be misread, or that is for a service which this build
    /// leaves out.
    pub(super) fn check_urls(&self) -> Result<(), ServeError> {
        for (flag, url) in [
            ("--database-url", &self.database_url),
            ("--storage-url", &self.storage_url),
            ("--redis-url", &self.redis_url),
            ("--smtp-url", &self.smtp_url),
        ] {
            if url.as_deref().is_some_and(has_unescaped_password) {
                let advice = "write / as %2F, ? as %3F and # as %23";
                return Err(ServeError::Config(format!("in the password of {flag}, {advice}")));
            }
        }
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

/// Whether a `/`, `?` or `#` in the URL's password ends its host before the `@` that should begin it.
fn has_unescaped_password(url: &str) -> bool {
    let Some((_, rest)) = url.split_once("://") else { return false };
    let Some((authority, after)) = rest.split_once(['/', '?', '#']) else { return false };
    // In a query, an `@` that follows a `=` is part of a value.
    let before_values = after.split('=').next().unwrap_or_default();
    let is_misread = before_values.contains('@') || Url::parse(url).is_err();
    authority.contains(':') && after.contains('@') && is_misread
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
    fn only_a_password_that_would_be_misread_counts_as_unescaped() {
        for password in ["a/b", "12/b", "/b", "a?b", "a#b", "a/b==", "a@b/c"] {
            assert!(has_unescaped_password(&format!("redis://me:{password}@host/0")), "{password}");
        }
        for url in [
            "postgres://me:a%2Fb@host:5432/game",
            "postgres://host:5432/game?user=me@example&password=a/b@c",
            "s3://bucket/a@b",
            "sqlite://C:/game.sqlite",
        ] {
            assert!(!has_unescaped_password(url), "{url}");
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

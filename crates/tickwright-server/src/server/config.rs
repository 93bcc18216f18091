use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, fs};

use tickwright_host::HostConfig;
use url::Url;

use super::error::ServeError;
use crate::http::Site;
use crate::mail::MailSettings;
use crate::store::Location;

/// How a [`Server`](crate::Server) runs. Each field is also a flag of a game's `serve` command.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServerConfig {
    /// Where to listen; `127.0.0.1:8080` by default.
    pub listen: SocketAddr,
    /// The folder for the database, replays and journal; `data` by default.
    pub data: PathBuf,
    /// The address that players use. It may have a path, behind a proxy that strips it.
    pub public_url: Option<Url>,
    /// The other origins whose pages may play the game or frame its page, such as
    /// `https://*.example.com`.
    pub allowed_origins: Vec<String>,
    /// A PEM file of the certificate for HTTPS and its chain, which is read again when it changes.
    /// It needs the `tls` feature, and `tls_key`.
    pub tls_cert: Option<PathBuf>,
    /// A PEM file of that certificate's private key.
    pub tls_key: Option<PathBuf>,
    /// Whether to get and renew a certificate for the host of `public_url`, which agrees to its
    /// authority's terms. It needs the `tls` feature.
    pub acme: bool,
    /// The directory of the ACME authority; by default that of Let's Encrypt.
    pub acme_directory: Option<Url>,
    /// An address for plain HTTP, such as port 80, that only sends browsers to `public_url`.
    pub redirect_listen: Option<SocketAddr>,
    /// Whether to offer WebTransport, which needs the `webtransport` feature. By default it is on if
    /// players reach the server directly, or one of the next two is given.
    pub webtransport: Option<bool>,
    /// Where players reach the first shard's UDP port, such as `https://game.example:4433`. Each
    /// other shard has the next port.
    pub webtransport_url: Option<Url>,
    /// The UDP address that the first shard listens on. By default it is `listen`, or the port of
    /// `webtransport_url` on every address.
    pub webtransport_listen: Option<SocketAddr>,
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
    /// The address at which players reach this very node; by default the one listened on. It may have
    /// a path, as `public_url` may.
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
    /// A PEM file of certificates to trust besides the system's, for PostgreSQL, Redis, SMTP, S3 and
    /// ACME.
    pub ca_file: Option<PathBuf>,
    /// Replaces the content security policy of the game's page.
    pub content_security_policy: Option<String>,
    /// Adds to that policy. Each is one or more directives, such as `worker-src blob:`.
    pub content_security_policy_additions: Vec<String>,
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
            allowed_origins: Vec::new(),
            tls_cert: None,
            tls_key: None,
            acme: false,
            acme_directory: None,
            redirect_listen: None,
            webtransport: None,
            webtransport_url: None,
            webtransport_listen: None,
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
            content_security_policy_additions: Vec::new(),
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

    pub(super) fn is_https(&self) -> bool {
        self.tls_cert.is_some() || self.acme
    }

    /// Where players reach the game, for a server that has bound `address`.
    pub(super) fn site(&self, address: SocketAddr, game: &'static str) -> Site {
        self.site_at(self.public_url.as_ref().or(self.node_url.as_ref()), address, game)
    }

    /// The address at which players reach this very process.
    pub(super) fn own_url(&self, address: SocketAddr) -> String {
        self.site_at(self.own_public_url(), address, "").url()
    }

    /// That address, if it has been given.
    pub(super) fn own_public_url(&self) -> Option<&Url> {
        if self.is_cluster() { self.node_url.as_ref() } else { self.public_url.as_ref() }
    }

    fn site_at(&self, url: Option<&Url>, address: SocketAddr, game: &'static str) -> Site {
        if let Some(url) = url {
            return Site::new(url, game);
        }
        let scheme = if self.is_https() { "https" } else { "http" };
        Site { origin: format!("{scheme}://{address}"), path: String::new(), game }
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
    fn only_a_loopback_address_is_private() {
        let is_private = |listen: &str| {
            ServerConfig { listen: listen.parse().unwrap(), ..ServerConfig::default() }.is_private()
        };
        let addresses = ["127.0.0.1:80", "[::1]:80", "0.0.0.0:80", "[::]:80", "192.0.2.1:80"];
        assert_eq!(addresses.map(is_private), [true, true, false, false, false]);
    }
}

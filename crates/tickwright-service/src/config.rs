use std::fmt;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use tickwright_host::HostConfig;
use url::Url;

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
    /// `postgres://…` or `sqlite:PATH`, in place of the database in the data folder.
    pub database_url: Option<String>,
    /// `s3://BUCKET/PREFIX` or `file:///FOLDER`, in place of the files in the data folder.
    pub storage_url: Option<String>,
    /// `redis://…` or `rediss://…`, which makes this server a node of a cluster.
    pub redis_url: Option<String>,
    /// The address at which players reach this very node; by default the one listened on.
    pub node_url: Option<Url>,
    /// `smtp://…` or `smtps://…`. Without it, mail is written to files in the data folder.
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
    /// Whether only this machine can reach the main address, so `/metrics` may be on it.
    pub(crate) fn is_private(&self) -> bool {
        self.listen.ip().is_loopback() && self.public_url.is_none()
    }

    /// Refuses a cluster that is only half there.
    pub(crate) fn check_cluster(&self) -> Result<(), &'static str> {
        let is_secure = |url: &Option<Url>| url.as_ref().is_some_and(|url| url.scheme() == "https");
        Err(match self.redis_url {
            None if self.node_url.is_some() => {
                "--node-url is for a cluster, which needs --redis-url"
            }
            None => return Ok(()),
            _ if !self.database_url.as_deref().is_some_and(is_postgres) => {
                "a cluster needs --database-url postgres://…, as nodes cannot share SQLite"
            }
            _ if self.storage_url.is_none() => {
                "a cluster needs --storage-url, as nodes cannot share a data folder"
            }
            _ if self.node_url.is_none() && self.listen.ip().is_unspecified() => {
                "a node that listens on every address needs --node-url, so that players can find it"
            }
            _ if is_secure(&self.public_url) && !is_secure(&self.node_url) => {
                "with an https --public-url a node needs an https --node-url, or browsers refuse it"
            }
            _ => return Ok(()),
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

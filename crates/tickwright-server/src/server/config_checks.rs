//! What is refused in a configuration before anything is opened.

use url::Url;

use super::config::ServerConfig;
use super::error::ServeError;
use crate::store::is_postgres;

/// A socket is sent to another node by a close frame, which holds no more.
const MAX_NODE_URL_BYTES: usize = 123;

impl ServerConfig {
    /// Refuses what the settings of a server can get wrong among themselves.
    pub(super) fn check(&self) -> Result<(), ServeError> {
        self.check_urls()?;
        let checked = self.check_paths().and(self.check_https()).and(self.check_cluster());
        checked.map_err(|why| ServeError::Config(why.into()))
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
            ("tls", cfg!(feature = "tls")),
            ("webtransport", cfg!(feature = "webtransport")),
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
            ("--tls-cert", "tls", self.tls_cert.is_some()),
            ("--acme", "tls", self.acme),
            ("--webtransport", "webtransport", self.webtransport == Some(true)),
            ("--webtransport-url", "webtransport", self.webtransport_url.is_some()),
            ("--webtransport-listen", "webtransport", self.webtransport_listen.is_some()),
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

    /// A path goes into pages and cookies as it is.
    fn check_paths(&self) -> Result<(), &'static str> {
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "-._~%/".contains(it);
        for url in [&self.public_url, &self.node_url].into_iter().flatten() {
            if !url.path().chars().all(is_plain) || url.path().contains("//") {
                return Err("the path of --public-url or --node-url may have letters, digits and \
                            -._~ between single slashes");
            }
        }
        if self.node_url.as_ref().is_some_and(|url| url.as_str().len() > MAX_NODE_URL_BYTES) {
            return Err("--node-url may be 123 bytes long");
        }
        Ok(())
    }

    fn check_https(&self) -> Result<(), &'static str> {
        if self.tls_cert.is_some() != self.tls_key.is_some() {
            return Err("--tls-cert and --tls-key go together");
        }
        if self.redirect_listen.is_some() && !is_secure(&self.public_url) {
            return Err("--redirect-listen needs an https --public-url to send browsers to");
        }
        if self.is_https() && self.public_url.is_some() && !is_secure(&self.public_url) {
            return Err("a server that speaks HTTPS needs a --public-url that starts with https");
        }
        if self
            .webtransport_url
            .as_ref()
            .is_some_and(|it| it.scheme() != "https" || it.path() != "/")
        {
            return Err("--webtransport-url is https, a host and a port, with no path");
        }
        if !self.acme {
            return match self.acme_directory {
                Some(_) => Err("--acme-directory is for --acme"),
                None => Ok(()),
            };
        }
        if self.tls_cert.is_some() {
            return Err("give either --acme or --tls-cert");
        }
        if self.public_url.as_ref().and_then(Url::domain).is_none() {
            return Err(
                "--acme needs a --public-url with a host name, such as https://game.example",
            );
        }
        if self.is_cluster() {
            return Err(
                "--acme is for a single server, as a challenge could reach any node; give \
                        each node --tls-cert",
            );
        }
        Ok(())
    }

    /// Refuses a cluster that is only half there.
    fn check_cluster(&self) -> Result<(), &'static str> {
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
        if is_secure(&self.public_url) && !is_secure(&self.node_url) {
            return Err(
                "with an https --public-url a node needs an https --node-url, or browsers refuse it",
            );
        }
        Ok(())
    }
}

fn is_secure(url: &Option<Url>) -> bool {
    url.as_ref().is_some_and(|url| url.scheme() == "https")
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
            acme: true,
            webtransport: Some(true),
            ..ServerConfig::default()
        };
        assert!(config.require_features(|_| true).is_ok());
        for feature in ["postgres", "s3", "redis", "smtp", "tls", "webtransport"] {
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
}

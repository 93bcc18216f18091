//! The addresses that a server listens on, and what keeps its certificate current.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Router;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tickwright_host::Outage;
use tokio::net::TcpListener;

use super::config::ServerConfig;
use super::error::ServeError;
use super::parts::Parts;
use super::router::{metrics_router, redirect_router};
use crate::http::{self, Listener, Plain, Transport};
#[cfg(feature = "tls")]
use crate::https::{self, Acme, CertificateFiles, Certificates, Connector, Tls};

/// A server's addresses. They are taken before its data is touched, and served much later.
pub(super) struct Addresses {
    /// The main address as it was bound, which tells the port.
    pub(super) address: SocketAddr,
    main: TcpListener,
    metrics: Option<(TcpListener, SocketAddr)>,
    redirect: Option<(TcpListener, SocketAddr)>,
}

/// How the main address is served.
pub(super) struct MainTransport {
    pub(super) transport: Arc<dyn Transport>,
    /// Keeps the certificate current, if there is one, until it is dropped.
    pub(super) upkeep: BoxFuture<'static, ()>,
    /// What is wrong with that certificate.
    pub(super) outage: Arc<Outage>,
    /// The certificate, which WebTransport presents too.
    #[cfg(feature = "webtransport")]
    pub(super) certificates: Option<Arc<Certificates>>,
}

impl Addresses {
    pub(super) fn bind(config: &ServerConfig) -> Result<Addresses, ServeError> {
        let bind =
            |address| http::bind(address).map_err(|error| ServeError::Listen(address, error));
        let (main, address) = bind(config.listen)?;
        let metrics = config.metrics_listen.map(bind).transpose()?;
        let redirect = config.redirect_listen.map(bind).transpose()?;
        Ok(Addresses { address, main, metrics, redirect })
    }

    /// Gives the main address its `transport` and `router`, and the others theirs.
    pub(super) fn into_listeners(
        self,
        transport: Arc<dyn Transport>,
        router: Router,
        parts: &Parts,
    ) -> Vec<Listener> {
        let plain = |socket, router| Listener { socket, transport: Arc::new(Plain), router };
        let mut listeners = vec![Listener { socket: self.main, transport, router }];
        if let Some((socket, address)) = self.metrics {
            tracing::info!(%address, "serving metrics");
            listeners.push(plain(socket, metrics_router(&parts.node)));
        }
        if let Some((socket, address)) = self.redirect {
            tracing::info!(%address, "redirecting to HTTPS");
            listeners.push(plain(socket, redirect_router(&parts.site)));
        }
        listeners
    }
}

impl MainTransport {
    /// Reads the certificate, if the server is to speak HTTPS.
    pub(super) fn open(config: &ServerConfig) -> Result<MainTransport, ServeError> {
        #[cfg(feature = "tls")]
        if config.is_https() {
            return MainTransport::open_https(config);
        }
        debug_assert!(!config.is_https(), "a build without TLS refuses its flags");
        let upkeep = std::future::pending().boxed();
        Ok(MainTransport {
            transport: Arc::new(Plain),
            upkeep,
            outage: Arc::default(),
            #[cfg(feature = "webtransport")]
            certificates: None,
        })
    }

    #[cfg(feature = "tls")]
    fn open_https(config: &ServerConfig) -> Result<MainTransport, ServeError> {
        let certificates = Arc::<Certificates>::default();
        let upkeep = if let (Some(chain), Some(key)) = (&config.tls_cert, &config.tls_key) {
            let files = CertificateFiles::open(chain, key, certificates.clone());
            files.map_err(ServeError::Config)?.follow().boxed()
        } else {
            let domain = config.public_url.as_ref().and_then(url::Url::domain);
            let domain = domain.expect("--acme is refused without a host name");
            let directory = config.acme_directory.clone();
            let connector = https_connector(config)?;
            Acme::open(domain, directory, connector, &config.data, certificates.clone())
                .renew()
                .boxed()
        };
        let outage = certificates.outage.clone();
        Ok(MainTransport {
            #[cfg(feature = "webtransport")]
            certificates: Some(certificates.clone()),
            transport: Arc::new(Tls::new(certificates)),
            upkeep,
            outage,
        })
    }
}

/// A connector for a client of HTTPS, which trusts the `ca_file` of `config` besides the system's
/// certificates.
#[cfg(feature = "tls")]
fn https_connector(config: &ServerConfig) -> Result<Connector, ServeError> {
    https::connector(&config.ca_pem()?.unwrap_or_default())
        .map_err(|error| ServeError::Config(format!("--ca-file cannot be used: {error}")))
}

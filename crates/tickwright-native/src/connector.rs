//! What opens connections: with TLS or without, as the crate was built.

use hyper_util::client::legacy::connect::HttpConnector;
use url::Url;

use crate::Error;

#[cfg(feature = "tls")]
pub(crate) type Tcp = hyper_rustls::HttpsConnector<HttpConnector>;
#[cfg(not(feature = "tls"))]
pub(crate) type Tcp = HttpConnector;

/// Opens connections to a server and its nodes.
pub(crate) struct Connector {
    pub(crate) tcp: Tcp,
    #[cfg(feature = "webtransport")]
    pub(crate) tls: rustls::ClientConfig,
}

impl Connector {
    /// A connector that trusts the certificates in `ca_pem` besides the system's.
    #[cfg(feature = "tls")]
    pub(crate) fn new(_: &Url, ca_pem: Option<&str>) -> Result<Connector, Error> {
        let tls = tls_config(ca_pem).map_err(|error| {
            Error::Config(format!("the certificates to trust cannot be used: {error}"))
        })?;
        Ok(Connector {
            #[cfg(feature = "webtransport")]
            tls: tls.clone(),
            tcp: Tcp::from((plain(), tls)),
        })
    }

    /// A connector for `url`, unless that needs TLS.
    #[cfg(not(feature = "tls"))]
    pub(crate) fn new(url: &Url, _: Option<&str>) -> Result<Connector, Error> {
        if url.scheme() == "https" {
            return Err(Error::Config(
                "an https address needs the feature \"tls\"; add that to the `features` of \
                 tickwright in Cargo.toml, and build again"
                    .into(),
            ));
        }
        Ok(Connector { tcp: plain() })
    }
}

fn plain() -> HttpConnector {
    let mut connector = HttpConnector::new();
    connector.enforce_http(!cfg!(feature = "tls"));
    connector.set_nodelay(true);
    connector
}

#[cfg(feature = "tls")]
fn tls_config(ca_pem: Option<&str>) -> Result<rustls::ClientConfig, Box<dyn std::error::Error>> {
    use rustls::pki_types::CertificateDer;
    use rustls::pki_types::pem::PemObject;

    let mut roots = rustls::RootCertStore::empty();
    if let Some(pem) = ca_pem {
        for certificate in
            CertificateDer::pem_slice_iter(pem.trim_start_matches('\u{feff}').as_bytes())
        {
            roots.add(certificate?)?;
        }
        if roots.is_empty() {
            return Err("there is no certificate in PEM form".into());
        }
    }
    roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
    let provider = rustls::crypto::aws_lc_rs::default_provider();
    let builder = rustls::ClientConfig::builder_with_provider(provider.into());
    Ok(builder
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth())
}

//! From `--redis-url` to a client.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use redis::{Client, ConnectionAddr, TlsCertificates};

use crate::tls;

/// A client for the Redis at `url`, which trusts the certificates in `ca_pem` besides the system's.
pub(crate) fn redis_client(url: &str, ca_pem: Option<Vec<u8>>) -> Result<Client, String> {
    let client =
        Client::open(url).map_err(|_| "--redis-url must be redis://HOST or rediss://HOST")?;
    if !matches!(client.get_connection_info().addr(), ConnectionAddr::TcpTls { .. }) {
        return Ok(client);
    }
    tls::ensure_provider();
    let Some(mut pem) = ca_pem else { return Ok(client) };
    pem.extend(system_certificates().bytes());
    let certificates = TlsCertificates { client_tls: None, root_cert: Some(pem) };
    Client::build_with_tls(url, certificates).map_err(|error| format!("--ca-file: {error}"))
}

/// The system's certificates as PEM. A client that is given any trusts only those that it is given.
fn system_certificates() -> String {
    let mut pem = String::new();
    for certificate in rustls_native_certs::load_native_certs().certs {
        // One that rustls cannot use would spoil them all.
        if rustls::RootCertStore::empty().add(certificate.clone()).is_ok() {
            let body = BASE64_STANDARD.encode(certificate);
            pem += &format!("\n-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n");
        }
    }
    pem
}

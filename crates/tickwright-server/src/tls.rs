//! What the connections to services share of TLS.

/// Gives the process a provider of cryptography, unless the game has chosen one. Some clients ask
/// rustls for that, and it panics rather than pick one in a game that links two.
pub(crate) fn ensure_provider() {
    rustls::crypto::aws_lc_rs::default_provider().install_default().ok();
}

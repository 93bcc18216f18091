use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::site::Site;

/// The content security policy of the engine's own pages, whatever the game's page is allowed.
pub(crate) const CONSOLE_POLICY: HeaderValue = HeaderValue::from_static(
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
     object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
);

/// The security headers that depend on how a server is set up.
#[derive(Clone)]
pub(crate) struct SecurityHeaders {
    page_policy: HeaderValue,
    is_https: bool,
}

impl SecurityHeaders {
    /// Without the operator's own `policy`, only code that this server gave the page may run.
    pub(crate) fn new(
        site: &Site,
        policy: Option<&str>,
        is_cluster: bool,
    ) -> Result<Self, &'static str> {
        // Nodes come and go while a page is open, so their addresses cannot be listed.
        let nodes = if is_cluster { " ws: wss:" } else { "" };
        let default = format!(
            "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
             img-src 'self' data: blob:; media-src 'self' data: blob:; font-src 'self' data:; \
             connect-src 'self' data: blob:{nodes}; object-src 'none'; base-uri 'none'; \
             form-action 'self'; frame-ancestors 'self'"
        );
        let policy = policy.unwrap_or(&default).trim();
        let page_policy =
            policy.parse().map_err(|_| "--content-security-policy must be one line of text")?;
        Ok(SecurityHeaders { page_policy, is_https: site.is_secure() })
    }
}

/// Adds the security headers that a route has not set itself.
pub(crate) async fn add_security_headers(
    State(security): State<SecurityHeaders>,
    request: Request,
    next: Next,
) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let mut add = |name: HeaderName, value: HeaderValue| {
        response.headers_mut().entry(name).or_insert(value);
    };
    add(header::CONTENT_SECURITY_POLICY, security.page_policy);
    add(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    add(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    if is_api {
        add(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    if security.is_https {
        add(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
    response
}

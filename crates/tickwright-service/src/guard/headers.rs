use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::ServerConfig;
use crate::service::Shared;

/// The engine's own pages keep this, whatever the game's page is allowed.
pub(crate) const CONSOLE_POLICY: HeaderValue = HeaderValue::from_static(
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; \
     object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
);

/// The content security policy of the game's page: only code that this server gave it may run.
pub(crate) fn page_policy(config: &ServerConfig) -> Result<HeaderValue, String> {
    // Nodes come and go while a page is open, so their addresses cannot be listed.
    let nodes = if config.redis_url.is_some() { " ws: wss:" } else { "" };
    let default = format!(
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data: blob:; media-src 'self' data: blob:; font-src 'self' data:; \
         connect-src 'self' data: blob:{nodes}; object-src 'none'; base-uri 'none'; \
         form-action 'self'; frame-ancestors 'self'"
    );
    let policy = config.content_security_policy.as_deref().unwrap_or(&default).trim();
    policy.parse().map_err(|_| "--content-security-policy must be one line of text".into())
}

/// Adds the security headers that a route has not set itself.
pub(crate) async fn secure(State(service): Shared, request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with("/api/");
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert_with(|| service.page_policy.clone());
    for (is_wanted, name, value) in [
        (true, header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (true, header::REFERRER_POLICY, "same-origin"),
        (is_api, header::CACHE_CONTROL, "no-store"),
        (service.is_secure(), header::STRICT_TRANSPORT_SECURITY, "max-age=31536000"),
    ] {
        if is_wanted {
            headers.entry(name).or_insert(HeaderValue::from_static(value));
        }
    }
    response
}

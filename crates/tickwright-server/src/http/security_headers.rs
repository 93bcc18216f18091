use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::allowed_origins::AllowedOrigins;
use super::content_policy::ContentPolicy;
use super::site::Site;

/// The content security policy of the game's page. Only code that this server gave it may run.
const PAGE_POLICY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; media-src 'self' data: blob:; \
    font-src 'self' data:; connect-src 'self' data: blob:; object-src 'none'; base-uri 'none'; \
    form-action 'self'; frame-ancestors 'self'";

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

/// What decides the content security policy of the game's page.
pub(crate) struct PolicySettings<'a> {
    /// Takes the place of the default policy.
    pub(crate) replacement: Option<&'a str>,
    pub(crate) additions: &'a [String],
    /// These may frame the page.
    pub(crate) allowed: &'a AllowedOrigins,
    pub(crate) is_cluster: bool,
    /// Where the page may open WebTransport sessions.
    pub(crate) webtransport_sources: Option<String>,
}

impl SecurityHeaders {
    pub(crate) fn new(site: &Site, settings: PolicySettings) -> Result<Self, String> {
        let not_text = |_| "--content-security-policy and its additions must be one line of text";
        let page_policy = settings.policy()?.parse().map_err(not_text)?;
        Ok(SecurityHeaders { page_policy, is_https: site.is_secure() })
    }
}

impl PolicySettings<'_> {
    fn policy(&self) -> Result<String, String> {
        let mut policy = ContentPolicy::parse(self.replacement.unwrap_or(PAGE_POLICY));
        if self.is_cluster && self.replacement.is_none() {
            // Nodes come and go while a page is open, so their addresses cannot be listed.
            policy.extend(ContentPolicy::parse("connect-src ws: wss:"));
        }
        if let Some(sources) =
            self.webtransport_sources.as_ref().filter(|_| self.replacement.is_none())
        {
            policy.extend(ContentPolicy::parse(&format!("connect-src {sources}")));
        }
        policy.add_sources("frame-ancestors", self.allowed.patterns());
        for addition in self.additions {
            let addition = ContentPolicy::parse(addition);
            if let Some(name) = addition.bad_name() {
                return Err(format!(
                    "an addition to the content security policy starts with {name:?}; expected a \
                     directive and its sources, such as \"worker-src blob:\""
                ));
            }
            policy.extend(addition);
        }
        Ok(policy.to_string())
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

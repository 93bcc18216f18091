//! Serving the game's page: the one built in, or for an old replay the one it was recorded under.
//!
//! An archived viewer is only ever something that this server was itself built with. Nothing in a
//! request or a replay can name code from anywhere else.

use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::Response;
use serde::Deserialize;
use tickwright_core::RulesId;

use crate::assets::{Asset, CONSOLE, INDEX};
use crate::extract::{Params, Segments};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::{guard, matches};

#[derive(Deserialize)]
pub(crate) struct ViewerQuery {
    rules: Option<RulesId>,
}

/// Answers a request that no route took. The page does its own routing, so any path that does not
/// look like a file or the API's is given `index.html`.
pub(crate) async fn fallback(
    State(service): Shared,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let path = uri.path().trim_start_matches('/');
    let is_page =
        !(path.contains('.') || matches!(path.split('/').next(), Some("api" | "metrics")));
    let asset = match service.assets.find(if is_page { INDEX } else { path }) {
        _ if !matches!(method, Method::GET | Method::HEAD) => None,
        // These are named by their content, so an archived page finds its own at the same path.
        None if path.starts_with("assets/") => archived(&service, None, path).await?,
        built_in => built_in,
    };
    respond(asset, &headers)
}

/// `/admin`, and the pages that mailed links open. They hold no data, and the API guards all that
/// they ask for.
pub(crate) async fn console(
    State(service): Shared,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let mut page = respond(service.assets.find(&format!("{CONSOLE}{INDEX}")), &headers)?;
    page.headers_mut().insert(header::CONTENT_SECURITY_POLICY, guard::CONSOLE_POLICY);
    Ok(page)
}

/// `/replay/{id}`. The page itself explains a match that cannot be found.
pub(crate) async fn stored_replay(
    State(service): Shared,
    Segments(id): Segments<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let rules = matches::find(&service, &id).await.ok().and_then(|it| it.rules.try_into().ok());
    respond(viewer(&service, rules).await?, &headers)
}

/// `/replay?rules=ID`, for a file that was recorded under those rules.
pub(crate) async fn dropped_replay(
    State(service): Shared,
    Params(query): Params<ViewerQuery>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    respond(viewer(&service, query.rules).await?, &headers)
}

/// `/viewer/{rules}/{path}`.
pub(crate) async fn viewer_file(
    State(service): Shared,
    Segments((rules, path)): Segments<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    respond(archived(&service, Some(&rules), &path).await?, &headers)
}

/// The page of `rules`, told to load their module; the built-in one if they have none archived.
async fn viewer(service: &Service, rules: Option<RulesId>) -> Result<Option<Asset>, Problem> {
    if let Some(rules) = rules.filter(|rules| *rules != service.rules)
        && let Some(mut page) = archived(service, Some(rules.as_str()), INDEX).await?
    {
        // A rules id holds nothing that HTML treats specially.
        let meta =
            format!(r#"<meta name="tickwright-rules" content="/viewer/{rules}/tickwright/">"#);
        let html = String::from_utf8_lossy(&page.bytes);
        let at = html.to_ascii_lowercase().find("</head>").unwrap_or(html.len());
        page.bytes = Bytes::from([&html[..at], &meta, &html[at..]].concat());
        page.hash += rules.as_str();
        return Ok(Some(page));
    }
    Ok(service.assets.find(INDEX))
}

async fn archived(
    service: &Service,
    rules: Option<&str>,
    path: &str,
) -> Result<Option<Asset>, Problem> {
    let found = service.store.viewer_file(rules, path).await?;
    Ok(found.map(|(hash, bytes)| Asset { path: path.into(), bytes, gzipped: None, hash }))
}

fn respond(asset: Option<Asset>, headers: &HeaderMap) -> Result<Response, Problem> {
    Ok(asset.ok_or_else(|| Problem::not_found("there is nothing at this path"))?.respond(headers))
}

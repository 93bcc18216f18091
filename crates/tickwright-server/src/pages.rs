//! Serving the game's page: the one built in, or for an old replay the one it was recorded under.
//!
//! An archived viewer is only ever something that this server was itself built with. Nothing in a
//! request or a replay can name code from anywhere else.

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, Method, Uri, header};
use axum::response::Response;
use axum::routing::get;
use serde::Deserialize;
use tickwright_core::RulesId;

use crate::http::{Assets, CONSOLE, CONSOLE_POLICY, INDEX, Params, Segments, StaticFile};
use crate::model::Error;
use crate::results::find_match;
use crate::store::Store;

/// Where pages come from.
pub(crate) struct Pages {
    pub(crate) rules: RulesId,
    pub(crate) assets: Assets,
    pub(crate) store: Arc<Store>,
}

#[derive(Deserialize)]
struct ViewerQuery {
    rules: Option<RulesId>,
}

/// The engine's own pages, the viewers, and the game's page at every other path.
pub(crate) fn routes(pages: Pages) -> Router {
    Router::new()
        .route("/admin", get(console))
        .route("/admin/", get(console))
        .route("/admin/{*screen}", get(console))
        .route("/mail/{link}", get(console))
        .route("/replay", get(dropped_replay))
        .route("/replay/{id}", get(stored_replay))
        .route("/viewer/{rules}/{*path}", get(viewer_file))
        .fallback(game_page)
        .with_state(Arc::new(pages))
}

/// Answers a request that no route took. The page does its own routing, so any path that does not
/// look like a file or the API's is given `index.html`.
async fn game_page(
    State(pages): State<Arc<Pages>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Error> {
    if !matches!(method, Method::GET | Method::HEAD) {
        return respond(None, &headers);
    }
    let path = uri.path().trim_start_matches('/');
    let is_the_servers = matches!(path.split('/').next(), Some("api" | "metrics"));
    let is_page = !path.contains('.') && !is_the_servers;
    let mut file = pages.assets.find(if is_page { INDEX } else { path });
    // These are named by their content, so an archived page finds its own at the same path.
    if file.is_none() && path.starts_with("assets/") {
        file = pages.archived(None, path).await?;
    }
    respond(file, &headers)
}

/// Serves `/admin`, and the pages that mailed links open. They hold no data, and the API guards all
/// that they ask for.
async fn console(State(pages): State<Arc<Pages>>, headers: HeaderMap) -> Result<Response, Error> {
    let mut page = respond(pages.assets.find(&format!("{CONSOLE}{INDEX}")), &headers)?;
    page.headers_mut().insert(header::CONTENT_SECURITY_POLICY, CONSOLE_POLICY);
    Ok(page)
}

/// Serves the viewer of a stored match. The page itself explains a match that cannot be found.
async fn stored_replay(
    State(pages): State<Arc<Pages>>,
    Segments(id): Segments<String>,
    headers: HeaderMap,
) -> Result<Response, Error> {
    let stored = find_match(&pages.store, &id).await.ok();
    let rules = stored.and_then(|stored| stored.rules.try_into().ok());
    respond(pages.viewer(rules).await?, &headers)
}

/// Serves `/replay?rules=ID`, the viewer for a file that was recorded under those rules.
async fn dropped_replay(
    State(pages): State<Arc<Pages>>,
    Params(query): Params<ViewerQuery>,
    headers: HeaderMap,
) -> Result<Response, Error> {
    respond(pages.viewer(query.rules).await?, &headers)
}

async fn viewer_file(
    State(pages): State<Arc<Pages>>,
    Segments((rules, path)): Segments<(String, String)>,
    headers: HeaderMap,
) -> Result<Response, Error> {
    respond(pages.archived(Some(&rules), &path).await?, &headers)
}

impl Pages {
    /// The page of `rules`, told to load their module; the built-in one if they have none archived.
    async fn viewer(&self, rules: Option<RulesId>) -> Result<Option<StaticFile>, Error> {
        if let Some(rules) = rules.filter(|rules| *rules != self.rules)
            && let Some(mut page) = self.archived(Some(rules.as_str()), INDEX).await?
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
        Ok(self.assets.find(INDEX))
    }

    /// The file at `path` in the viewer of `rules`, or without them in any viewer.
    async fn archived(&self, rules: Option<&str>, path: &str) -> Result<Option<StaticFile>, Error> {
        let found = self.store.viewer_file(rules, path).await?;
        Ok(found.map(|(hash, bytes)| StaticFile { path: path.into(), bytes, gzipped: None, hash }))
    }
}

fn respond(file: Option<StaticFile>, headers: &HeaderMap) -> Result<Response, Error> {
    let file = file.ok_or_else(|| Error::not_found("there is nothing at this path"))?;
    Ok(file.respond(headers))
}

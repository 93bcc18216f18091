use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;

/// A file's path, its bytes, the same gzipped if that is worthwhile, and a hash of them.
type File = (&'static str, &'static [u8], Option<&'static [u8]>, &'static str);

/// A game's page and WASM module, embedded in its binary. `tickwright::assets!()` gives them; the
/// default is none, for a server with no page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assets(&'static [File]);

impl Assets {
    #[doc(hidden)]
    pub const fn embedded(files: &'static [File]) -> Assets {
        Assets(files)
    }

    /// The bytes of the file at `path`, such as `index.html`.
    pub fn get(&self, path: &str) -> Option<&'static [u8]> {
        self.find(path).map(|(_, bytes, ..)| *bytes)
    }

    /// Answers a request that no route took. The page does its own routing, so any path that does
    /// not look like a file or the API's is given `index.html`.
    pub(crate) fn respond(
        &self,
        method: &Method,
        uri: &Uri,
        headers: &HeaderMap,
    ) -> Result<Response, Problem> {
        let path = uri.path().trim_start_matches('/');
        let is_page =
            !(path.contains('.') || matches!(path.split('/').next(), Some("api" | "metrics")));
        let file = self.find(if is_page { "index.html" } else { path });
        let &(path, bytes, gzipped, hash) = file
            .filter(|_| matches!(*method, Method::GET | Method::HEAD))
            .ok_or_else(|| Problem::not_found("there is nothing at this path"))?;

        let listed = |name| {
            let values = headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
            values.flat_map(|value| value.split(',')).map(str::trim)
        };
        let takes_gzip = listed(header::ACCEPT_ENCODING).any(is_gzip);
        let has_it = listed(header::IF_NONE_MATCH).any(|tag| tag.contains(hash));
        // The bundler names what it puts under assets/ by its content.
        let caching = if path.starts_with("assets/") {
            "public, max-age=31536000, immutable"
        } else {
            "no-cache"
        };
        let mime = mime_guess::from_path(path).first_or_octet_stream();
        let charset = if mime.type_() == "text" { "; charset=utf-8" } else { "" };
        let described = [
            (header::CONTENT_TYPE, format!("{mime}{charset}")),
            (header::ETAG, format!("W/\"{hash}\"")),
            (header::CACHE_CONTROL, caching.into()),
            (header::VARY, "accept-encoding".into()),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff".into()),
        ];
        Ok(match gzipped.filter(|_| takes_gzip) {
            _ if has_it => (StatusCode::NOT_MODIFIED, described).into_response(),
            Some(gzipped) => {
                let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))];
                (described, encoding, gzipped).into_response()
            }
            None => (described, bytes).into_response(),
        })
    }

    fn find(&self, path: &str) -> Option<&'static File> {
        self.0.iter().find(|(name, ..)| *name == path)
    }
}

/// Whether one item of `Accept-Encoding` asks for gzip. A weight of 0 refuses it.
fn is_gzip(coding: &str) -> bool {
    let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
    let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
    name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
}

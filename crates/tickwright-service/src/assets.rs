use std::fmt::Debug;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tickwright_core::{Game, TypeScriptError, typescript};

pub(crate) const INDEX: &str = "index.html";
/// Where the build puts the engine's own pages.
pub(crate) const CONSOLE: &str = "tickwright/console/";

/// A file's path, its bytes, the same gzipped if that is worthwhile, and a hash of them.
type File = (&'static str, &'static [u8], Option<&'static [u8]>, &'static str);

type Following = Box<dyn Send + Sync>;

/// A game's page and WASM module, embedded in its binary. `tickwright::assets!()` gives them; the
/// default is none, for a server with no page.
#[derive(Clone, Copy, Debug, Default)]
pub struct Assets {
    embedded: &'static [File],
    live_page: Option<&'static dyn LivePage>,
}

/// A page that is served from its author's folder, and changes while the server runs.
#[doc(hidden)]
pub trait LivePage: Debug + Sync {
    /// Writes the game's `types` beside the page, and follows it until the result is dropped.
    fn follow(&'static self, types: fn() -> Result<String, TypeScriptError>) -> Following;
    /// What a browser is given for `path`, and a hash of it.
    fn find(&self, path: &str) -> Option<(Vec<u8>, String)>;
    /// Every file as it was last built.
    fn files(&self) -> Vec<(String, Vec<u8>)>;
}

/// One file of a page, built in or archived.
pub(crate) struct Asset {
    pub(crate) path: String,
    pub(crate) bytes: Bytes,
    pub(crate) gzipped: Option<Bytes>,
    pub(crate) hash: String,
}

impl Assets {
    #[doc(hidden)]
    pub const fn embedded(files: &'static [File]) -> Assets {
        Assets { embedded: files, live_page: None }
    }

    #[doc(hidden)]
    pub fn with_live_page(self, page: &'static dyn LivePage) -> Assets {
        Assets { live_page: Some(page), ..self }
    }

    pub(crate) fn is_live(&self) -> bool {
        self.live_page.is_some()
    }

    /// Follows a live page, if there is one, until the result is dropped.
    pub(crate) fn follow<G: Game>(&self) -> Option<Following> {
        Some(self.live_page?.follow(typescript::<G>))
    }

    pub(crate) fn find(&self, wanted: &str) -> Option<Asset> {
        let (bytes, gzipped, hash) = match self.embedded.iter().find(|file| file.0 == wanted) {
            Some(&(_, bytes, gzipped, hash)) => (bytes.into(), gzipped, hash.into()),
            None => self.live_page?.find(wanted).map(|(bytes, hash)| (bytes.into(), None, hash))?,
        };
        Some(Asset { path: wanted.into(), bytes, gzipped: gzipped.map(Bytes::from), hash })
    }

    /// What a replay needs to be shown.
    pub(crate) fn viewer_files(&self) -> Vec<(String, Bytes)> {
        let embedded = self.embedded.iter().filter(|file| !file.0.starts_with(CONSOLE));
        let embedded = embedded.map(|&(path, bytes, ..)| (path.into(), bytes.into()));
        let live = self.live_page.into_iter().flat_map(LivePage::files);
        embedded.chain(live.map(|(path, bytes)| (path, bytes.into()))).collect()
    }
}

impl Asset {
    pub(crate) fn respond(self, headers: &HeaderMap) -> Response {
        let Asset { path, bytes, gzipped, hash } = self;
        let listed = |name| {
            let values = headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
            values.flat_map(|value| value.split(',')).map(str::trim)
        };
        let takes_gzip = listed(header::ACCEPT_ENCODING).any(is_gzip);
        let has_it = listed(header::IF_NONE_MATCH).any(|tag| tag.contains(&hash));
        // Uploads, and what the bundler puts under assets/, are named by their content.
        let caching = if path.starts_with("assets/") || path.starts_with("api/assets/") {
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
        match gzipped.filter(|_| takes_gzip) {
            _ if has_it => (StatusCode::NOT_MODIFIED, described).into_response(),
            Some(gzipped) => {
                let encoding = [(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"))];
                (described, encoding, gzipped).into_response()
            }
            None => (described, bytes).into_response(),
        }
    }
}

/// Whether one item of `Accept-Encoding` asks for gzip. A weight of 0 refuses it.
fn is_gzip(coding: &str) -> bool {
    let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
    let weight = weight.trim().strip_prefix("q=").and_then(|weight| weight.parse().ok());
    name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
}

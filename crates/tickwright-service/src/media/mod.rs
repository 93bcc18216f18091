//! A game's uploaded images and sounds. They reach only its page, never its rules.

mod inspect;

use std::time::Duration;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::admin::Admin;
use crate::assets;
use crate::background;
use crate::extract::{Segments, read_body};
use crate::paging::Page;
use crate::problem::Problem;
use crate::secret::hash;
use crate::service::Shared;
use crate::store::Medium;

const MAX_BYTES: usize = 4 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(60);
const MAX_ASSETS: usize = 200;
const MAX_NAME_BYTES: usize = 64;

/// An uploaded image or sound.
#[derive(Serialize, ToSchema)]
pub(crate) struct Asset {
    /// The name that the page knows it by.
    id: String,
    /// It names the content, and may be cached for ever.
    url: String,
    /// Such as `image/png` or `audio/ogg`.
    content_type: String,
    bytes: u32,
    /// Both are null for a sound.
    #[schema(required)]
    width: Option<u32>,
    #[schema(required)]
    height: Option<u32>,
}

/// Gives the manifest: every asset, by name.
#[utoipa::path(get, path = "/api/assets", responses((status = 200, body = Page<Asset>)))]
pub(crate) async fn list_assets(State(service): Shared) -> Result<Json<Page<Asset>>, Problem> {
    Ok(Json(Page::whole(service.store.media().await?.into_iter().map(Asset::from))))
}

/// Gives an asset's file.
#[utoipa::path(get, path = "/api/assets/{file}",
    responses((status = 200, content_type = "application/octet-stream")))]
pub(crate) async fn download_asset(
    State(service): Shared,
    Segments(file): Segments<String>,
    headers: HeaderMap,
) -> Result<Response, Problem> {
    let (hash, extension) = file.split_once('.').unwrap_or_default();
    let bytes = service.store.medium(hash, extension).await?.ok_or_else(no_such_asset)?;
    let path = format!("api/assets/{file}");
    Ok(assets::Asset { path, bytes, gzipped: None, hash: hash.into() }.respond(&headers))
}

/// Uploads or replaces an asset. The body is a PNG, JPEG, WebP, Ogg, WAV or MP3 file.
#[utoipa::path(put, path = "/api/admin/assets/{id}",
    request_body(content_type = "application/octet-stream"), responses((status = 200, body = Asset)))]
pub(crate) async fn upload_asset(
    State(service): Shared,
    admin: Admin,
    Segments(name): Segments<String>,
    request: Request,
) -> Result<Json<Asset>, Problem> {
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    if name.len() > MAX_NAME_BYTES || !name.bytes().all(is_plain) {
        let rule = format!(
            "an asset's name is up to {MAX_NAME_BYTES} lower-case letters, digits and hyphens"
        );
        return Err(Problem::bad_request(rule));
    }
    let file = read_body(request, MAX_BYTES, TIME_LIMIT).await?;
    if service.store.media().await?.iter().filter(|other| other.name != name).count() >= MAX_ASSETS
    {
        return Err(Problem::conflict(format!("a game may have {MAX_ASSETS} assets")));
    }
    let copy = file.clone();
    let found = background::run(move || inspect::inspect(&copy)).await;
    let (extension, size) = found.ok_or_else(|| Problem::bad_request("the file is damaged"))??;
    let ((width, height), bytes) = (size.unzip(), file.len() as u32);
    let medium =
        Medium { name, hash: hash(&file), extension: extension.into(), bytes, width, height };
    service.store.put_medium(&medium, file, admin.deed("upload asset", &medium.name)).await?;
    Ok(Json(medium.into()))
}

/// Removes an asset, so that the page uses its built-in one.
#[utoipa::path(delete, path = "/api/admin/assets/{id}", responses((status = 204)))]
pub(crate) async fn remove_asset(
    State(service): Shared,
    admin: Admin,
    Segments(name): Segments<String>,
) -> Result<StatusCode, Problem> {
    let was_there = service.store.remove_medium(&name, admin.deed("remove asset", &name)).await?;
    was_there.then_some(StatusCode::NO_CONTENT).ok_or_else(no_such_asset)
}

fn no_such_asset() -> Problem {
    Problem::not_found("there is no such asset")
}

impl From<Medium> for Asset {
    fn from(Medium { name, hash, extension, bytes, width, height }: Medium) -> Asset {
        let content_type = mime_guess::from_ext(&extension).first_or_octet_stream().to_string();
        Asset {
            id: name,
            url: format!("/api/assets/{hash}.{extension}"),
            content_type,
            bytes,
            width,
            height,
        }
    }
}

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::administrator::Admin;
use crate::http::{Segments, read_body};
use crate::media::{self, Asset, no_such_asset};
use crate::model::Error;
use crate::store::Store;

const MAX_BYTES: usize = 4 << 20;
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(super) fn routes(store: Arc<Store>) -> OpenApiRouter {
    OpenApiRouter::new().routes(routes!(upload_asset, remove_asset)).with_state(store)
}

/// Uploads or replaces an asset. The body is a PNG, JPEG, WebP, Ogg, WAV or MP3 file.
#[utoipa::path(put, path = "/api/admin/assets/{id}",
    request_body(content_type = "application/octet-stream"), responses((status = 200, body = Asset)))]
async fn upload_asset(
    State(store): State<Arc<Store>>,
    admin: Admin,
    Segments(name): Segments<String>,
    request: Request,
) -> Result<Json<Asset>, Error> {
    media::check_name(&name)?;
    let file = read_body(request, MAX_BYTES, TIME_LIMIT).await?;
    let uploaded = media::upload(&store, &name, file, admin.audit("upload asset", &name)).await?;
    Ok(Json(uploaded.into()))
}

/// Removes an asset, so that the page uses its built-in one.
#[utoipa::path(delete, path = "/api/admin/assets/{id}", responses((status = 204)))]
async fn remove_asset(
    State(store): State<Arc<Store>>,
    admin: Admin,
    Segments(name): Segments<String>,
) -> Result<StatusCode, Error> {
    if !store.remove_media(&name, admin.audit("remove asset", &name)).await? {
        return Err(no_such_asset());
    }
    Ok(StatusCode::NO_CONTENT)
}

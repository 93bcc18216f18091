//! Desync reports, the outbox and the administrators' own log.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;

use super::Admin;
use crate::extract::{Params, Segments};
use crate::paging::{Page, PageQuery};
use crate::problem::Problem;
use crate::service::Shared;
use crate::store::{Desync, LogEntry, Mail};

/// Lists the last 1,000 desync reports, newest first.
#[utoipa::path(get, path = "/api/admin/desyncs", params(PageQuery),
    responses((status = 200, body = Page<Desync>)))]
pub(crate) async fn list_desyncs(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Desync>>, Problem> {
    let reports = service.store.desyncs(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(reports.into_iter().map(|report| (report.id, report)), query.limit()?)))
}

/// Lists the mail of the last 30 days, newest first.
#[utoipa::path(get, path = "/api/admin/mail", params(PageQuery),
    responses((status = 200, body = Page<Mail>)))]
pub(crate) async fn list_mail(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Mail>>, Problem> {
    let mail = service.store.outbox(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(mail.into_iter().map(|mail| (mail.id, mail)), query.limit()?)))
}

/// Tries a mail that has had an error again, now.
#[utoipa::path(post, path = "/api/admin/mail/{id}/retry", responses((status = 204)))]
pub(crate) async fn retry_mail(
    State(service): Shared,
    admin: Admin,
    Segments(id): Segments<i64>,
) -> Result<StatusCode, Problem> {
    if !service.store.retry_mail(id, admin.deed("retry mail", &id.to_string())).await? {
        return Err(Problem::conflict(
            "only a mail that has had an error and has not expired can be retried",
        ));
    }
    service.courier.wake();
    Ok(StatusCode::NO_CONTENT)
}

/// Lists what administrators have done, newest first.
#[utoipa::path(get, path = "/api/admin/log", params(PageQuery),
    responses((status = 200, body = Page<LogEntry>)))]
pub(crate) async fn list_log(
    State(service): Shared,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<LogEntry>>, Problem> {
    let entries = service.store.admin_log(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(entries.into_iter().map(|entry| (entry.id, entry)), query.limit()?)))
}

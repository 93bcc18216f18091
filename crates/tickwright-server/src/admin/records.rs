//! Desync reports, reported messages, the outbox and the administrators' own log.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::administrator::Admin;
use crate::http::{Page, PageQuery, Params, Segments};
use crate::mail::Mailer;
use crate::model::Error;
use crate::store::{ChatReport, Desync, LogEntry, Mail, Store};

type Handles = State<(Arc<Store>, Arc<Mailer>)>;

pub(super) fn routes(store: Arc<Store>, mailer: Arc<Mailer>) -> OpenApiRouter {
    OpenApiRouter::new()
        .routes(routes!(list_desyncs))
        .routes(routes!(list_reports))
        .routes(routes!(dismiss_report))
        .routes(routes!(list_mail))
        .routes(routes!(retry_mail))
        .routes(routes!(list_log))
        .with_state((store, mailer))
}

/// Lists the last 1,000 desync reports, newest first.
#[utoipa::path(get, path = "/api/admin/desyncs", params(PageQuery),
    responses((status = 200, body = Page<Desync>)))]
async fn list_desyncs(
    State((store, _)): Handles,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Desync>>, Error> {
    let reports = store.desyncs(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(reports.into_iter().map(|report| (report.id, report)), query.limit()?)))
}

/// Lists the chat messages that players have reported in the last 90 days, newest first.
#[utoipa::path(get, path = "/api/admin/reports", params(PageQuery),
    responses((status = 200, body = Page<ChatReport>)))]
async fn list_reports(
    State((store, _)): Handles,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<ChatReport>>, Error> {
    let reports = store.chat_reports(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(reports.into_iter().map(|report| (report.id, report)), query.limit()?)))
}

/// Removes a report that has been dealt with.
#[utoipa::path(delete, path = "/api/admin/reports/{id}", responses((status = 204)))]
async fn dismiss_report(
    State((store, _)): Handles,
    admin: Admin,
    Segments(id): Segments<i64>,
) -> Result<StatusCode, Error> {
    store.dismiss_report(id, admin.audit("dismiss report", &id.to_string())).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Lists the mail of the last 30 days, newest first.
#[utoipa::path(get, path = "/api/admin/mail", params(PageQuery),
    responses((status = 200, body = Page<Mail>)))]
async fn list_mail(
    State((store, _)): Handles,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<Mail>>, Error> {
    let mail = store.outbox(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(mail.into_iter().map(|mail| (mail.id, mail)), query.limit()?)))
}

/// Tries a mail that has had an error again, now.
#[utoipa::path(post, path = "/api/admin/mail/{id}/retry", responses((status = 204)))]
async fn retry_mail(
    State((store, mailer)): Handles,
    admin: Admin,
    Segments(id): Segments<i64>,
) -> Result<StatusCode, Error> {
    if !store.retry_mail(id, admin.audit("retry mail", &id.to_string())).await? {
        return Err(Error::conflict(
            "only a mail that has had an error and has not expired can be retried",
        ));
    }
    mailer.wake();
    Ok(StatusCode::NO_CONTENT)
}

/// Lists what administrators have done, newest first.
#[utoipa::path(get, path = "/api/admin/log", params(PageQuery),
    responses((status = 200, body = Page<LogEntry>)))]
async fn list_log(
    State((store, _)): Handles,
    Params(query): Params<PageQuery>,
) -> Result<Json<Page<LogEntry>>, Error> {
    let entries = store.admin_log(query.before()?, query.limit()? + 1).await?;
    Ok(Json(Page::of(entries.into_iter().map(|entry| (entry.id, entry)), query.limit()?)))
}

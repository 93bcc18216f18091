//! The WebSocket handshake, after which the socket belongs to a shard.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tickwright_host::{NewConnection, RoomHandle, close_frame};
use tickwright_net::{CloseReason, Feed, PROTOCOL_VERSION, TicketHash};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;
use utoipa::IntoParams;

use crate::extract::{Params, Segments};
use crate::problem::Problem;
use crate::secret::hash_ticket;
use crate::service::{Service, Shared};

const SUBPROTOCOL: &str = "tickwright";
/// A ticket rides in a second subprotocol, because proxies log URLs and a page can set no header.
const TICKET_PREFIX: &str = "ticket.";
/// How long a refused client has to read why.
const LINGER: Duration = Duration::from_secs(1);

/// Read as text, so that a page from any other release can be told to reload.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Hello {
    protocol: Option<String>,
    rules: Option<String>,
    feed: Option<String>,
}

type Refusal = (CloseReason, String);

/// Opens a room's WebSocket. A page cannot see why a handshake failed, so refusals come after it,
/// as close frames.
#[utoipa::path(get, path = "/api/rooms/{id}/socket", params(Hello), responses((status = 101)))]
pub(crate) async fn socket(
    State(service): Shared,
    Params(hello): Params<Hello>,
    Segments(id): Segments<String>,
    mut request: Request,
) -> Result<Response, Problem> {
    let mut response = create_response_with_body(&request, Body::empty)
        .map_err(|error| Problem::bad_request(format!("this path takes a WebSocket: {error}")))?;
    if subprotocols(request.headers()).any(|name| name == SUBPROTOCOL) {
        let chosen = HeaderValue::from_static(SUBPROTOCOL);
        response.headers_mut().insert(header::SEC_WEBSOCKET_PROTOCOL, chosen);
    }
    let ticket = subprotocols(request.headers()).find_map(|name| name.strip_prefix(TICKET_PREFIX));
    let (admitted, ticket) = (admit(&service, &id, &hello, ticket).await, ticket.map(hash_ticket));
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        if let Err(error) = hand_over(service, upgrade, admitted, ticket).await {
            tracing::debug!(%error, "a socket was lost during its handshake");
        }
    });
    Ok(response)
}

async fn admit(
    service: &Service,
    id: &str,
    hello: &Hello,
    ticket: Option<&str>,
) -> Result<(RoomHandle, Feed), Refusal> {
    let refuse = |reason, text: &str| (reason, text.to_owned());
    let id = id.parse().ok();
    let room = id.and_then(|id| service.directory.handle(id));
    // This comes before the rules are compared, as the room's own node may run the page's.
    if let (Some(cluster), Some(id)) = (&service.cluster, id) {
        if ticket.is_some_and(|ticket| !service.secret.is_ticket(id, ticket)) {
            return Err(refuse(CloseReason::BadTicket, "the ticket was not issued for this room"));
        }
        if room.is_none() {
            let unknown =
                |_| refuse(CloseReason::Restarting, "this node cannot tell where the room is");
            if let Some(node) = cluster.whereabouts(id).await.map_err(unknown)? {
                return Err((CloseReason::Moved, node));
            }
        }
    }
    let same_protocol = hello.protocol == Some(PROTOCOL_VERSION.to_string());
    if !same_protocol || hello.rules.as_deref() != Some(service.rules.as_str()) {
        return Err(refuse(CloseReason::Reload, "the game has been updated; reload the page"));
    }
    let room = room.ok_or_else(|| refuse(CloseReason::NoSuchRoom, "there is no such room"))?;
    if ticket.is_none() && !service.host.takes_spectators() {
        return Err(refuse(
            CloseReason::RoomFull,
            "the server has all the spectators that it takes",
        ));
    }
    let feed = hello.feed.as_deref().map_or(Ok(Feed::default()), str::parse);
    Ok((room, feed.map_err(|why| refuse(CloseReason::BadMessage, why))?))
}

async fn hand_over(
    service: Arc<Service>,
    upgrade: OnUpgrade,
    admitted: Result<(RoomHandle, Feed), Refusal>,
    ticket: Option<TicketHash>,
) -> io::Result<()> {
    let parts = upgrade.await.map_err(io::Error::other)?.downcast::<TokioIo<TcpStream>>();
    let parts = parts.map_err(|_| io::Error::other("the connection is not a TCP stream"))?;
    let mut stream = parts.io.into_inner();
    match admitted {
        Ok((room, feed)) => {
            let (stream, already_read) = (stream.into_std()?, parts.read_buf.to_vec());
            let connection = NewConnection { stream, already_read, ticket, feed };
            service.host.attach(room, connection).map_err(io::Error::other)
        }
        Err((reason, text)) => {
            let refuse = async {
                stream.write_all(&close_frame(reason, &text)).await?;
                stream.shutdown().await?;
                tokio::io::copy(&mut stream, &mut tokio::io::sink()).await.map(drop)
            };
            tokio::time::timeout(LINGER, refuse).await?
        }
    }
}

fn subprotocols(headers: &HeaderMap) -> impl Iterator<Item = &str> {
    let lists = headers.get_all(header::SEC_WEBSOCKET_PROTOCOL).iter();
    lists.filter_map(|list| list.to_str().ok()).flat_map(|list| list.split(',')).map(str::trim)
}

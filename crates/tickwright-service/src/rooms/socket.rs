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
use tickwright_core::Game;
use tickwright_host::{Guest, RoomHandle, close_frame};
use tickwright_net::{CloseReason, Feed, PROTOCOL_VERSION, TicketHash};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tungstenite::handshake::server::create_response_with_body;

use crate::extract::{Params, Segments};
use crate::problem::Problem;
use crate::service::{Service, Shared};
use crate::ticket::hash_ticket;

const SUBPROTOCOL: &str = "tickwright";
/// A ticket rides in a second subprotocol, because proxies log URLs and a page can set no header.
const TICKET_PREFIX: &str = "ticket.";
/// How long a refused client has to read why.
const LINGER: Duration = Duration::from_secs(1);

/// Read as text, so that a page from any other release can be told to reload.
#[derive(Deserialize)]
pub(crate) struct Hello {
    protocol: Option<String>,
    rules: Option<String>,
    feed: Option<String>,
}

type Refusal = (CloseReason, &'static str);

/// A page cannot see why a handshake failed, so refusals come after it, as close frames.
pub(crate) async fn socket<G: Game>(
    State(service): Shared<G>,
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
    let ticket = ticket.map(hash_ticket);
    let admitted = match admit(&service, &id, &hello) {
        Ok(_) if ticket.is_none() && !service.host.takes_spectators() => {
            Err((CloseReason::RoomFull, "the server has all the spectators that it takes"))
        }
        admitted => admitted,
    };
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        if let Err(error) = hand_over(service, upgrade, admitted, ticket).await {
            tracing::debug!(%error, "a socket was lost during its handshake");
        }
    });
    Ok(response)
}

fn admit<G: Game>(
    service: &Service<G>,
    id: &str,
    hello: &Hello,
) -> Result<(RoomHandle, Feed), Refusal> {
    let same_protocol = hello.protocol == Some(PROTOCOL_VERSION.to_string());
    if !same_protocol || hello.rules.as_deref() != Some(service.rules.as_str()) {
        return Err((CloseReason::Reload, "the game has been updated; reload the page"));
    }
    let feed = hello.feed.as_deref().map_or(Ok(Feed::default()), str::parse);
    let room = id.parse().ok().and_then(|id| service.directory.by_id(id));
    Ok((
        room.ok_or((CloseReason::NoSuchRoom, "there is no such room"))?,
        feed.map_err(|why| (CloseReason::BadMessage, why))?,
    ))
}

async fn hand_over<G: Game>(
    service: Arc<Service<G>>,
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
            let guest = Guest { stream, already_read, ticket, feed };
            service.host.attach(room, guest).map_err(io::Error::other)
        }
        Err((reason, text)) => {
            let refuse = async {
                stream.write_all(&close_frame(reason, text)).await?;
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

//! The WebSocket handshake, after which the socket belongs to a shard.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use tickwright_core::RulesId;
use tickwright_host::{Host, NewConnection, RoomHandle, close_frame};
use tickwright_net::{CloseReason, Feed, Offer, PROTOCOL_VERSION, RoomId, TicketHash};
use tokio::io::AsyncWriteExt;
use utoipa::IntoParams;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::accounts::Caller;
use crate::coordination::Coordinator;
use crate::http::{
    ClientStream, Limits, Params, Segments, Share, accept_websocket, subprotocol_secret,
};
use crate::model::{Error, Handshake, Permit, Secret, hash_ticket};

/// How long a refused client has to read why.
const LINGER: Duration = Duration::from_secs(1);

/// What the socket's route works with.
pub(crate) struct SocketRoute {
    pub(crate) rules: RulesId,
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) secret: Arc<Secret>,
    pub(crate) limits: Arc<Limits>,
    /// In a cluster, a ticket's signature is checked before Redis is asked for its room.
    pub(crate) is_cluster: bool,
    /// A game's hooks may be asked about a player again, and then need their handshake.
    pub(crate) has_hooks: bool,
    pub(crate) offers: Option<Arc<dyn Offers>>,
}

/// Says where a socket's client may open a WebTransport session.
pub(crate) trait Offers: Send + Sync {
    /// A new offer for a socket on `shard`, if that has a port.
    fn offer(&self, shard: usize) -> Option<Offer>;
}

/// Read as text, so that a page from any other release can be told to reload.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Hello {
    protocol: Option<String>,
    rules: Option<String>,
    feed: Option<String>,
    /// With any value, it asks for an offer of WebTransport.
    webtransport: Option<String>,
}

/// Where a socket is to go.
struct Admitted {
    room: RoomHandle,
    feed: Feed,
    ticket: Option<TicketHash>,
    offer: Option<Offer>,
    permits: Vec<Permit>,
}

/// The close frame that a socket gets instead.
struct Close(CloseReason, String);

pub(crate) fn socket_route(state: SocketRoute) -> OpenApiRouter {
    OpenApiRouter::new().routes(routes!(socket)).with_state(Arc::new(state))
}

/// Opens a room's WebSocket. A page cannot see why a handshake failed, so refusals come after it,
/// as close frames.
#[utoipa::path(get, path = "/api/rooms/{id}/socket", params(Hello), responses((status = 101)))]
async fn socket(
    State(state): State<Arc<SocketRoute>>,
    Params(hello): Params<Hello>,
    Segments(id): Segments<String>,
    caller: Caller,
    mut request: Request,
) -> Result<Response, Error> {
    let response = accept_websocket(&request)?;
    let ticket = subprotocol_secret(request.headers(), "ticket.");
    let admitted = state.admit(id.parse().ok(), &hello, ticket, caller.address()).await;
    if let (Ok(Admitted { room, .. }), Some(ticket)) = (&admitted, ticket) {
        state.note_handshake(room.id, ticket, &caller);
    }
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        if let Err(error) = state.hand_over(upgrade, admitted).await {
            tracing::debug!(%error, "a socket was lost during its handshake");
        }
    });
    Ok(response)
}

impl SocketRoute {
    async fn admit(
        &self,
        id: Option<RoomId>,
        hello: &Hello,
        ticket: Option<&str>,
        address: IpAddr,
    ) -> Result<Admitted, Close> {
        // This comes before the rules are compared, as the room's own node may run the page's.
        let room = match id {
            Some(id) => self.find_here(id, ticket).await?,
            None => None,
        };
        let same_protocol = hello.protocol == Some(PROTOCOL_VERSION.to_string());
        if !same_protocol || hello.rules.as_deref() != Some(self.rules.as_str()) {
            let why = "the game has been updated; reload the page";
            return Err(Close(CloseReason::Reload, why.into()));
        }
        let Some(room) = room else {
            return Err(Close(CloseReason::NoSuchRoom, "there is no such room".into()));
        };
        // A player is to dial again, and a spectator to give up.
        let refusal =
            if ticket.is_some() { CloseReason::Restarting } else { CloseReason::RoomFull };
        let permits = self.take_places(address, ticket.is_none());
        let permits = permits.map_err(|error| Close(refusal, error.message))?;
        let feed = hello.feed.as_deref().map_or(Ok(Feed::default()), str::parse);
        let feed = feed.map_err(|why| Close(CloseReason::BadMessage, why.into()))?;
        let offers = self.offers.as_ref().filter(|_| hello.webtransport.is_some());
        let offer = offers.and_then(|offers| offers.offer(room.shard));
        Ok(Admitted { room, feed, ticket: ticket.map(hash_ticket), offer, permits })
    }

    /// Takes the places that a socket from `address` holds until it closes.
    fn take_places(&self, address: IpAddr, is_spectator: bool) -> Result<Vec<Permit>, Error> {
        let mut permits = vec![self.limits.hold(Share::Sockets, address)?];
        if is_spectator {
            permits.push(self.limits.hold(Share::Spectators, address)?);
            permits.push(self.limits.hold_spectator()?);
        }
        Ok(permits)
    }

    /// Finds a room on this node. A socket for one that another node has is sent there.
    async fn find_here(
        &self,
        id: RoomId,
        ticket: Option<&str>,
    ) -> Result<Option<RoomHandle>, Close> {
        if self.is_cluster && ticket.is_some_and(|ticket| !self.secret.is_ticket(id, ticket)) {
            let why = "the ticket was not issued for this room";
            return Err(Close(CloseReason::BadTicket, why.into()));
        }
        if let Some(room) = self.coordinator.directory().handle(id) {
            return Ok(Some(room));
        }
        match self.coordinator.locate_room(id).await {
            Ok(None) => Ok(None),
            Ok(Some(node)) => Err(Close(CloseReason::Moved, node)),
            Err(_) => {
                let why = "this node cannot tell where the room is";
                Err(Close(CloseReason::Restarting, why.into()))
            }
        }
    }

    fn note_handshake(&self, id: RoomId, ticket: &str, caller: &Caller) {
        if self.has_hooks && self.secret.is_ticket(id, ticket) {
            let handshake =
                Handshake { headers: caller.headers().clone(), address: caller.address() };
            self.coordinator.directory().note_handshake(id, hash_ticket(ticket), handshake);
        }
    }

    async fn hand_over(
        &self,
        upgrade: OnUpgrade,
        admitted: Result<Admitted, Close>,
    ) -> io::Result<()> {
        let upgraded = upgrade.await.map_err(io::Error::other)?;
        let parts = upgraded
            .downcast::<TokioIo<Box<dyn ClientStream>>>()
            .map_err(|_| io::Error::other("the connection is not the listener's"))?;
        let stream = parts.io.into_inner();
        match admitted {
            Ok(Admitted { room, feed, ticket, offer, permits }) => {
                let (socket, encryption) = stream.into_parts();
                let stream = socket.into_std()?;
                let already_read = parts.read_buf.to_vec();
                let connection = NewConnection {
                    stream,
                    encryption,
                    already_read,
                    ticket,
                    feed,
                    offer,
                    permits,
                };
                self.host.attach(room, connection).map_err(io::Error::other)
            }
            Err(close) => tokio::time::timeout(LINGER, refuse(stream, close)).await?,
        }
    }
}

async fn refuse(mut stream: Box<dyn ClientStream>, Close(reason, why): Close) -> io::Result<()> {
    stream.write_all(&close_frame(reason, &why)).await?;
    stream.shutdown().await?;
    // Closing a socket that has unread bytes would reset it, and the frame could be lost.
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await?;
    Ok(())
}

//! `/api/events`: the socket on which a page hears news. It stays on tokio, and never reaches a shard.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::response::Response;
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::protocol::{Role, WebSocketConfig};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::accounts::{Caller, Revoker, Session};
use crate::coordination::{Coordinator, Inbox};
use crate::http::{Limit, Limits, Share, accept_websocket};
use crate::matchmaking::Tickets;
use crate::model::{Error, ErrorKind, Event};
use crate::store::Store;

/// A page sends only a few words.
const MAX_MESSAGE_BYTES: usize = 1024;
const SEND_TIME_LIMIT: Duration = Duration::from_secs(10);

/// How often a page is sent something, and how long it may then go without answering.
struct Pace {
    interval: Duration,
    silence_limit: Duration,
}

/// Often enough that no proxy takes the socket for dead.
const IDLE: Pace =
    Pace { interval: Duration::from_secs(20), silence_limit: Duration::from_secs(50) };
/// A page that has gone must not keep its ticket alive for long, or it would be matched.
const IN_QUEUE: Pace =
    Pace { interval: Duration::from_secs(1), silence_limit: Duration::from_secs(5) };

/// What the events socket works with.
pub(crate) struct EventsRoute {
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) store: Arc<Store>,
    pub(crate) tickets: Tickets,
    pub(crate) limits: Arc<Limits>,
}

/// What a page may send. Anything else is passed over, as it may be from a later release.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Wish {
    WatchQueue { on: bool },
}

/// One page's socket.
struct Subscriber {
    route: Arc<EventsRoute>,
    socket: WebSocketStream<TokioIo<Upgraded>>,
    inbox: Inbox,
    player: String,
    sign_in: String,
    watches_queue: bool,
    awaits_pong: bool,
    last_heard: Instant,
    next_beat: Instant,
}

/// The socket has closed, or must.
struct Closed;

pub(crate) fn routes(state: EventsRoute) -> OpenApiRouter {
    OpenApiRouter::new().routes(routes!(open_events)).with_state(Arc::new(state))
}

/// Opens the events socket. A page offers the subprotocols `tickwright` and `token.ACCESS-TOKEN`.
#[utoipa::path(get, path = "/api/events", responses((status = 101)))]
async fn open_events(
    State(route): State<Arc<EventsRoute>>,
    caller: Caller,
    mut request: Request,
) -> Result<Response, Error> {
    let Session { player, sign_in } = caller.signed_in()?.clone();
    let response = accept_websocket(&request)?;
    let permit = route.limits.hold(Share::EventsSockets, caller.address())?;
    let inbox = route.coordinator.inboxes().open(&player.id, &sign_in)?;
    // A sign-in that ended a moment ago found no inbox to close.
    if route.store.signed_in(&sign_in).await?.is_none() {
        return Err(Error::new(ErrorKind::SignedOut, Revoker::SIGNED_OUT));
    }
    let upgrade = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let Ok(upgraded) = upgrade.await else { return };
        let config = WebSocketConfig::default()
            .read_buffer_size(MAX_MESSAGE_BYTES)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let stream = TokioIo::new(upgraded);
        let socket = WebSocketStream::from_raw_socket(stream, Role::Server, Some(config)).await;
        let mut subscriber = Subscriber {
            route,
            socket,
            inbox,
            player: player.id,
            sign_in,
            watches_queue: false,
            awaits_pong: false,
            last_heard: Instant::now(),
            next_beat: Instant::now() + IDLE.interval,
        };
        let Err(Closed) = subscriber.serve().await;
        timeout(SEND_TIME_LIMIT, subscriber.socket.close(None)).await.ok();
        drop(permit);
    });
    Ok(response)
}

impl Subscriber {
    async fn serve(&mut self) -> Result<Infallible, Closed> {
        self.send(json!(Event::Sync)).await?;
        loop {
            tokio::select! {
                event = self.inbox.next() => self.pass_on(&*event.ok_or(Closed)?).await?,
                message = self.socket.next() => {
                    self.handle(message.and_then(Result::ok).ok_or(Closed)?)?;
                }
                () = sleep_until(self.next_beat) => self.beat().await?,
            }
        }
    }

    async fn pass_on(&mut self, event: &Event) -> Result<(), Closed> {
        if *event == Event::Queue && self.watches_queue {
            self.next_beat = Instant::now();
        }
        self.send(json!(event)).await
    }

    fn handle(&mut self, message: Message) -> Result<(), Closed> {
        self.last_heard = Instant::now();
        // Only the answer to a ping of ours is free, so that no page can keep the server busy.
        if matches!(message, Message::Pong(_)) && std::mem::take(&mut self.awaits_pong) {
            return Ok(());
        }
        self.route.limits.count(Limit::SocketMessages, &self.player).map_err(|_| Closed)?;
        if let Ok(Wish::WatchQueue { on }) = serde_json::from_slice(&message.into_data()) {
            self.watches_queue = on;
            self.next_beat = Instant::now();
        }
        Ok(())
    }

    /// Checks that the page is still there, and shows it that the server is.
    async fn beat(&mut self) -> Result<(), Closed> {
        let pace = if self.watches_queue { IN_QUEUE } else { IDLE };
        if self.last_heard.elapsed() > pace.silence_limit {
            return Err(Closed);
        }
        self.next_beat = Instant::now() + pace.interval;
        // A browser answers a ping by itself, even in a tab that is hidden, and never shows it.
        if !std::mem::replace(&mut self.awaits_pong, true) {
            self.send_message(Message::Ping(Default::default())).await?;
        }
        if !self.watches_queue {
            return self.send(json!({ "type": "idle" })).await;
        }
        let ticket = self.route.tickets.poll(&self.player, &self.sign_in).await.ok();
        self.send(json!({ "type": "ticket", "ticket": ticket })).await
    }

    async fn send(&mut self, json: Value) -> Result<(), Closed> {
        self.send_message(Message::text(json.to_string())).await
    }

    async fn send_message(&mut self, message: Message) -> Result<(), Closed> {
        let sent = timeout(SEND_TIME_LIMIT, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(Closed)
    }
}

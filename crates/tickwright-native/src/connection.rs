use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use tickwright_core::Game;
use tickwright_net::{Client, LinkAction, SessionAction, Transport};
use tokio::time::{Instant, Sleep, sleep_until, timeout};

use crate::Error;
use crate::http::Http;
use crate::session::Session;
use crate::socket::{RoomAddress, Socket, SocketEvent};

/// The longest that a client goes without being advanced, which keeps its heartbeats and redials going.
const IDLE_INTERVAL: Duration = Duration::from_millis(250);
/// A client that has slept for longer than this cannot tell a stalled socket from its own delay.
const WATCHING_INTERVAL: Duration = Duration::from_millis(50);
/// The most messages that are read before the client is advanced.
const MAX_MESSAGES: usize = 256;
/// How long a player who has left waits for the server to close the socket.
const LEAVE_TIMEOUT: Duration = Duration::from_secs(2);

/// A [`Client`] on real sockets. It reconnects, follows its room between nodes, and moves between
/// transports by itself.
///
/// It does nothing unless [`update`](Connection::update) is being awaited, so call that in a loop.
/// Dropping it keeps the seat, as closing a page does.
pub struct Connection<G: Game> {
    client: Client<G>,
    http: Arc<Http>,
    room: RoomAddress,
    transport: Transport,
    socket: Option<Socket>,
    session: Option<Session>,
    /// Where the client's clock starts.
    origin: Instant,
    timer: Pin<Box<Sleep>>,
}

impl<G: Game> Connection<G> {
    pub(crate) fn new(
        http: Arc<Http>,
        room: RoomAddress,
        mut client: Client<G>,
        transport: Transport,
    ) -> Self {
        client.set_transport(transport);
        let origin = Instant::now();
        let timer = Box::pin(sleep_until(origin));
        Connection { client, http, room, transport, socket: None, session: None, origin, timer }
    }

    /// The client, which has the room's status, the confirmed state and the connection's figures.
    pub fn client(&self) -> &Client<G> {
        &self.client
    }

    /// The client, to hold controls, give commands, and take frames and events. What it is given is
    /// sent by the next [`update`](Connection::update).
    pub fn client_mut(&mut self) -> &mut Client<G> {
        &mut self.client
    }

    /// Sends what the client has been given, waits for news or for a quarter of a second at most, and
    /// brings the client up to the present.
    ///
    /// It is safe to cancel, so it can be raced with a timer for frames in `tokio::select!`.
    ///
    /// # Errors
    ///
    /// [`Error::Closed`] once the client has stopped for good, as when its room is closed.
    pub async fn update(&mut self) -> Result<(), Error> {
        let mut has_sent = false;
        poll_fn(|context| {
            if !std::mem::replace(&mut has_sent, true) {
                self.pump(context);
            }
            if self.client.closed().is_none() {
                std::task::ready!(self.poll_news(context));
                self.pump(context);
            }
            Poll::Ready(())
        })
        .await;
        self.client.closed().map_or(Ok(()), |closed| Err(Error::Closed(closed.clone())))
    }

    /// Gives the seat up for good, and waits up to 2 seconds for the server to have heard.
    pub async fn leave(mut self) {
        self.client.leave();
        // Dropping a socket with data unread resets it, and the server could miss the last message.
        let closed = async { while self.update().await.is_ok() {} };
        timeout(LEAVE_TIMEOUT, closed).await.ok();
    }

    /// Gives the client what has come. It is ready if anything had, or the timer has fired.
    fn poll_news(&mut self, context: &mut Context<'_>) -> Poll<()> {
        let now = self.origin.elapsed();
        let mut has_news = self.timer.as_mut().poll(context).is_ready();
        if let Some(session) = &mut self.session {
            let read = session.read(context, now, &mut self.client);
            if read.is_none() {
                self.session = None;
                self.client.handle_session_close(now);
            }
            has_news |= read.unwrap_or(true);
        }
        for _ in 0..MAX_MESSAGES {
            let Some(socket) = &mut self.socket else { break };
            socket.write(context);
            let Poll::Ready(event) = socket.poll_event(context) else { break };
            has_news = true;
            match event {
                SocketEvent::Message(bytes) => self.client.handle_message(now, &bytes),
                SocketEvent::Closed(code, text) => {
                    self.socket = None;
                    self.client.handle_close(now, code, &text);
                }
            }
        }
        if has_news { Poll::Ready(()) } else { Poll::Pending }
    }

    /// Brings the client up to now, and does what it asks.
    fn pump(&mut self, context: &mut Context<'_>) {
        let now = self.origin.elapsed();
        self.client.advance(now);
        self.open_and_drop(now);
        if let Some(socket) = &mut self.socket {
            while let Some(message) = self.client.poll_message() {
                socket.queue(message);
                socket.write(context);
            }
        }
        let session_due = self.session.as_mut().and_then(|it| it.write(&mut self.client));

        let client_due = self.client.deadline().map(|at| self.origin + at);
        let latest = self.origin + now + self.longest_wait();
        let due = [session_due, client_due].into_iter().flatten().fold(latest, Instant::min);
        self.timer.as_mut().reset(due);
    }

    fn longest_wait(&self) -> Duration {
        if self.client.has_unsent_input() {
            WATCHING_INTERVAL.min(Duration::from_secs(1) / G::TICK_RATE)
        } else if self.transport == Transport::Auto && self.session.is_none() {
            WATCHING_INTERVAL
        } else {
            IDLE_INTERVAL
        }
    }

    fn open_and_drop(&mut self, now: Duration) {
        let connector = &self.http.connector;
        while let Some(action) = self.client.poll_link(now) {
            let node = self.client.node().unwrap_or(&self.http.url);
            self.socket = match action {
                LinkAction::HangUp => None,
                LinkAction::Dial => Some(Socket::dial(
                    connector.tcp.clone(),
                    node,
                    &self.room,
                    &self.client.socket_query(),
                )),
            };
        }
        while let Some(action) = self.client.poll_session(now) {
            let node = self.client.node().unwrap_or(&self.http.url);
            self.session = match action {
                SessionAction::Close => None,
                SessionAction::Open(offer) => Session::open(connector, node, offer),
            };
        }
    }
}

//! A room's WebSocket.

use std::collections::VecDeque;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{FutureExt, SinkExt, StreamExt};
use hyper::Uri;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Bytes, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};
use tower_service::Service;

use crate::connector::Tcp;

/// The close code of a socket that ended without a close frame.
const ABNORMAL_CLOSE: u16 = 1006;
const DIAL_TIMEOUT: Duration = Duration::from_secs(5);
/// The size of a socket's read buffer. It is small, because tungstenite zeroes it on every read.
const READ_BUFFER_BYTES: usize = 512;

type Stream = WebSocketStream<TokioIo<<Tcp as Service<Uri>>::Response>>;

/// A room, and the ticket for a seat in it. A spectator has none.
pub(crate) struct RoomAddress {
    pub(crate) id: String,
    pub(crate) ticket: Option<String>,
}

pub(crate) enum Socket {
    Dialing(BoxFuture<'static, Option<Stream>>),
    Open { stream: Box<Stream>, unsent: VecDeque<Message> },
}

pub(crate) enum SocketEvent {
    Message(Bytes),
    /// The socket has closed or failed to open, with this code and text.
    Closed(u16, String),
}

impl Socket {
    /// Begins to open a socket to `room` on `node`.
    pub(crate) fn dial(mut tcp: Tcp, node: &str, room: &RoomAddress, query: &str) -> Socket {
        let url = format!("{}/api/rooms/{}/socket?{query}", node.trim_end_matches('/'), room.id);
        let ticket = room.ticket.as_ref().map(|ticket| format!("ticket.{ticket}"));
        let connecting = async move {
            let mut request =
                ClientRequestBuilder::new(url.replacen("http", "ws", 1).parse().ok()?)
                    .with_sub_protocol("tickwright");
            if let Some(ticket) = ticket {
                request = request.with_sub_protocol(ticket);
            }
            let config =
                WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES).write_buffer_size(0);
            let stream = TokioIo::new(tcp.call(url.parse().ok()?).await.ok()?);
            Some(client_async_with_config(request, stream, Some(config)).await.ok()?.0)
        };
        Socket::Dialing(timeout(DIAL_TIMEOUT, connecting).map(|dialed| dialed.ok()?).boxed())
    }

    /// Keeps a message for [`write`](Socket::write).
    pub(crate) fn queue(&mut self, message: &[u8]) {
        if let Socket::Open { unsent, .. } = self {
            unsent.push_back(Message::binary(message.to_vec()));
        }
    }

    /// Writes what the socket will take. One that fails here fails the next read too, which reports it.
    pub(crate) fn write(&mut self, context: &mut Context<'_>) {
        let Socket::Open { stream, unsent } = self else { return };
        while !unsent.is_empty() && stream.poll_ready_unpin(context).is_ready() {
            unsent.pop_front().map(|message| stream.start_send_unpin(message));
        }
        _ = stream.poll_flush_unpin(context);
    }

    /// Gives the next event. After `Closed` the socket must be dropped.
    pub(crate) fn poll_event(&mut self, context: &mut Context<'_>) -> Poll<SocketEvent> {
        loop {
            let received = match self {
                Socket::Open { stream, .. } => ready!(stream.poll_next_unpin(context)),
                Socket::Dialing(dialing) => match ready!(dialing.poll_unpin(context)) {
                    Some(stream) => {
                        *self = Socket::Open { stream: Box::new(stream), unsent: VecDeque::new() };
                        continue;
                    }
                    None => None,
                },
            };
            return Poll::Ready(match received {
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                Some(Ok(Message::Binary(message))) => SocketEvent::Message(message),
                Some(Ok(Message::Close(Some(frame)))) => {
                    SocketEvent::Closed(frame.code.into(), frame.reason.to_string())
                }
                _ => SocketEvent::Closed(ABNORMAL_CLOSE, String::new()),
            });
        }
    }
}

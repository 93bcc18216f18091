use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tickwright_core::internal::RandomPlayer;
use tickwright_core::{Ending, Game};
use tickwright_net::{Client, CloseReason, Feed, Link, LinkAction, Stats};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::api::{Admission, Api, Socket};

/// The WebSocket close code for a connection that ended without a goodbye.
const ABNORMAL: u16 = 1006;
/// How long a player who has left waits for the server to close the socket.
const GOODBYE: Duration = Duration::from_secs(2);
/// How often a page reads its sticks.
const FRAME: Duration = Duration::from_micros(16_667);

/// What one client saw of one match.
pub(super) struct Played {
    pub(super) fate: Fate,
    pub(super) stats: Stats,
    pub(super) ticks: u32,
    pub(super) rejoins: u32,
    /// The longest time between two messages of the match.
    pub(super) longest_gap: Duration,
    /// From its first state of the match to the end.
    pub(super) time: Duration,
}

#[derive(PartialEq)]
pub(super) enum Fate {
    Finished,
    /// The run ended first.
    Unfinished,
    /// The match went away without a result.
    Lost,
    Failed(String),
}

/// Plays one seat until its match ends or `end` comes, and then gives the seat up.
pub(super) async fn play<G: Game>(
    api: &Api,
    seat: Admission,
    feed: Feed,
    sticks: bool,
    seed: u64,
    end: Instant,
) -> Played {
    let (mut client, mut masher) = (Client::<G>::new(feed), RandomPlayer::new(seed));
    client.set_nodes(&seat.nodes);
    let (origin, query) = (Instant::now(), client.socket_query());
    let (mut socket, mut began, mut rejoins, mut was_cut_off) = (None, None, 0, false);
    let (mut last_heard, mut longest_gap) = (origin, Duration::ZERO);
    let mut press = std::pin::pin!(sleep_until(origin));
    let mut frame = std::pin::pin!(sleep_until(origin));
    let fate = loop {
        match client.poll_link(origin.elapsed()) {
            Some(LinkAction::HangUp) => socket = None,
            Some(LinkAction::Dial) => {
                socket = api.dial(client.node(), &seat, &query).await;
                if socket.is_none() {
                    client.handle_close(origin.elapsed(), ABNORMAL, "");
                }
            }
            None => {}
        }
        tokio::select! {
            biased;
            () = &mut press => {
                client.hold(masher.change());
                press.as_mut().reset(Instant::now() + Duration::from_millis(masher.pause_ms().into()));
            }
            () = &mut frame, if sticks => {
                client.hold(masher.steer(origin.elapsed().as_millis() as u32));
                frame.as_mut().reset(Instant::now() + FRAME);
            }
            received = receive(&mut socket) => match received {
                Ok(message) => {
                    let gap = std::mem::replace(&mut last_heard, Instant::now()).elapsed();
                    longest_gap = longest_gap.max(began.map_or(Duration::ZERO, |_| gap));
                    client.handle_message(origin.elapsed(), &message);
                }
                Err((code, text)) => {
                    socket = None;
                    client.handle_close(origin.elapsed(), code, &text);
                }
            },
        }
        let now = Instant::now();
        client.advance(now - origin);
        send(&mut client, &mut socket).await;
        while client.poll_event().is_some() {}

        began = began.or(client.confirmed().map(|_| now));
        let cut_off = client.link() == Link::Reconnecting;
        rejoins +=
            u32::from(std::mem::replace(&mut was_cut_off, cut_off) && client.link() == Link::Open);
        if let Some(fate) =
            fate(&mut client).or(super::is_over(now, end).then_some(Fate::Unfinished))
        {
            break fate;
        }
    };
    let (stats, ticks) = (client.stats(), client.confirmed().map_or(0, |(tick, _)| tick.0));
    let time = began.map(|began| began.elapsed()).unwrap_or_default();
    client.leave();
    send(&mut client, &mut socket).await;
    if socket.is_some() {
        // Dropping a socket with data unread resets it, and the server could miss the goodbye.
        let closed = async { while receive(&mut socket).await.is_ok() {} };
        timeout(GOODBYE, closed).await.ok();
    }
    Played { fate, stats, ticks, rejoins, longest_gap, time }
}

fn fate<G: Game>(client: &mut Client<G>) -> Option<Fate> {
    let status = client.poll_status()?;
    if let Some(result) = status.room.and_then(|room| room.result).filter(|result| result.stored) {
        return Some(if result.ending == Ending::Result { Fate::Finished } else { Fate::Lost });
    }
    status.closed.map(|closed| match closed.reason {
        CloseReason::NoSuchRoom
        | CloseReason::BadTicket
        | CloseReason::RoomClosed
        | CloseReason::Unreachable => Fate::Lost,
        _ => Fate::Failed(closed.message),
    })
}

/// The next message, or the socket's close code and text. Without a socket it never comes.
async fn receive(
    socket: &mut Option<Socket>,
) -> Result<impl std::ops::Deref<Target = [u8]> + use<>, (u16, String)> {
    let Some(socket) = socket else { return std::future::pending().await };
    loop {
        match socket.next().await {
            Some(Ok(Message::Binary(message))) => return Ok(message),
            Some(Ok(Message::Close(Some(frame)))) => {
                return Err((frame.code.into(), frame.reason.to_string()));
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            _ => return Err((ABNORMAL, String::new())),
        }
    }
}

async fn send<G: Game>(client: &mut Client<G>, socket: &mut Option<Socket>) {
    if let (Some(message), Some(socket)) = (client.poll_message().map(<[u8]>::to_vec), socket) {
        // A socket that fails here fails the next read too, which reports it.
        drop(socket.send(Message::binary(message)).await);
    }
}

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tickwright_core::internal::{InputEffect, SeatInput};
use tickwright_core::{Ending, Game, Simulation};
use tickwright_net::sim::StandIn;
use tickwright_net::{Client, CloseReason, Feed, Link, LinkAction, Stats};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::api::{Api, ReservedSeat, Socket};

/// The WebSocket close code for a connection that ended without a close frame.
const ABNORMAL_CLOSE: u16 = 1006;
/// How long a player who has left waits for the server to close the socket.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);
/// How often a page reads its sticks.
const FRAME_INTERVAL: Duration = Duration::from_micros(16_667);

/// How a match is to be played.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) feed: Feed,
    pub(super) sticks: bool,
    pub(super) has_secrets: bool,
}

/// What one client saw of one match.
pub(super) struct PlayerReport {
    pub(super) match_end: MatchEnd,
    pub(super) stats: Stats,
    pub(super) ticks: u32,
    pub(super) rejoins: u32,
    pub(super) has_changed_play: bool,
    /// The longest time between two messages of the match.
    pub(super) longest_gap: Duration,
    /// How long the client was in the match, counted from the first state that it received.
    pub(super) time: Duration,
}

/// Why a client stopped playing a match.
#[derive(PartialEq)]
pub(super) enum MatchEnd {
    /// The match ended with a result, which was stored.
    Finished,
    /// The load test ended before the match did.
    Unfinished,
    /// The match went away without a result.
    Lost,
    /// The server closed the connection for this reason.
    Failed(String),
}

/// Plays one seat until its match ends or `deadline` comes, and then gives the seat up.
pub(super) async fn play<G: Game>(
    api: &Api,
    seat: ReservedSeat,
    Style { feed, sticks, has_secrets }: Style,
    seed: u64,
    deadline: Instant,
) -> PlayerReport {
    let mut client = Client::<G>::new(feed);
    let mut stand_in = StandIn::playing(seed);
    let mut input_effect = InputEffect::Unknown;
    client.set_nodes(&seat.nodes);
    let start = Instant::now();
    let query = client.socket_query();
    let mut socket = None;
    let mut match_started_at = None;
    let mut rejoins = 0;
    let mut was_cut_off = false;
    let mut last_heard = start;
    let mut longest_gap = Duration::ZERO;
    let mut next_press = std::pin::pin!(sleep_until(start));
    let mut next_frame = std::pin::pin!(sleep_until(start));
    let match_end = loop {
        match client.poll_link(start.elapsed()) {
            Some(LinkAction::HangUp) => socket = None,
            Some(LinkAction::Dial) => {
                socket = api.open_socket(client.node(), &seat, &query).await;
                if socket.is_none() {
                    client.handle_close(start.elapsed(), ABNORMAL_CLOSE, "");
                }
            }
            None => {}
        }
        tokio::select! {
            biased;
            () = &mut next_press => {
                let controls = stand_in.act(&mut client);
                client.hold(controls);
                watch_play(&client, has_secrets, &mut input_effect);
                let pause = Duration::from_millis(stand_in.player.pause_ms().into());
                next_press.as_mut().reset(Instant::now() + pause);
            }
            () = &mut next_frame, if sticks => {
                client.hold(stand_in.player.steer(start.elapsed().as_millis() as u32));
                next_frame.as_mut().reset(Instant::now() + FRAME_INTERVAL);
            }
            received = receive(&mut socket) => match received {
                Ok(message) => {
                    if match_started_at.is_some() {
                        longest_gap = longest_gap.max(last_heard.elapsed());
                    }
                    last_heard = Instant::now();
                    client.handle_message(start.elapsed(), &message);
                }
                Err((code, text)) => {
                    socket = None;
                    client.handle_close(start.elapsed(), code, &text);
                }
            },
        }
        let now = Instant::now();
        client.advance(now - start);
        send(&mut client, &mut socket).await;
        while client.poll_event().is_some() {}

        if match_started_at.is_none() && client.confirmed().is_some() {
            match_started_at = Some(now);
        }
        if was_cut_off && client.link() == Link::Open {
            rejoins += 1;
        }
        was_cut_off = client.link() == Link::Reconnecting;
        if let Some(match_end) = poll_match_end(&mut client) {
            break match_end;
        }
        if super::is_over(now, deadline) {
            break MatchEnd::Unfinished;
        }
    };
    let stats = client.stats();
    let ticks = client.confirmed().map_or(0, |(tick, _)| tick.0);
    let time = match_started_at.map(|at| at.elapsed()).unwrap_or_default();
    client.leave();
    send(&mut client, &mut socket).await;
    if socket.is_some() {
        // Dropping a socket with data unread resets it, and the server could miss the last message.
        let closed = async { while receive(&mut socket).await.is_ok() {} };
        timeout(CLOSE_TIMEOUT, closed).await.ok();
    }
    let has_changed_play = input_effect.is_seen();
    PlayerReport { match_end, stats, ticks, rejoins, has_changed_play, longest_gap, time }
}

fn watch_play<G: Game>(client: &Client<G>, has_secrets: bool, input_effect: &mut InputEffect<G>) {
    let (Some(room), Some((tick, state))) = (client.room(), client.confirmed()) else { return };
    if let InputEffect::Unknown = input_effect {
        let input = |presence| SeatInput { presence, ..SeatInput::default() };
        let inputs = room.seats.iter().map(|seat| input(seat.presence));
        // The rules must not run on a state whose secrets are blanked, so there any change counts.
        input_effect.follow(&Simulation::from_parts(tick, state.clone(), inputs, has_secrets));
    }
    input_effect.compare(tick, state);
}

fn poll_match_end<G: Game>(client: &mut Client<G>) -> Option<MatchEnd> {
    let status = client.poll_status()?;
    if let Some(result) = status.room.and_then(|room| room.result).filter(|result| result.stored) {
        return Some(if result.ending == Ending::Result {
            MatchEnd::Finished
        } else {
            MatchEnd::Lost
        });
    }
    status.closed.map(|closed| match closed.reason {
        CloseReason::NoSuchRoom
        | CloseReason::BadTicket
        | CloseReason::RoomClosed
        | CloseReason::Unreachable => MatchEnd::Lost,
        _ => MatchEnd::Failed(closed.message),
    })
}

/// Waits for the next message, or for the socket's close code and text. With no socket, it waits
/// for ever.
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
            _ => return Err((ABNORMAL_CLOSE, String::new())),
        }
    }
}

async fn send<G: Game>(client: &mut Client<G>, socket: &mut Option<Socket>) {
    if let (Some(message), Some(socket)) = (client.poll_message().map(<[u8]>::to_vec), socket) {
        // A socket that fails here fails the next read too, which reports it.
        drop(socket.send(Message::binary(message)).await);
    }
}

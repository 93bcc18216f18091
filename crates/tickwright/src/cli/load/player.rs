use std::time::Duration;

use tickwright_core::internal::{InputEffect, SeatInput};
use tickwright_core::{Ending, Game, Simulation};
use tickwright_native::Connection;
use tickwright_net::sim::StandIn;
use tickwright_net::{Client, CloseReason, Link, Stats};
use tokio::time::{Instant, sleep_until};

/// How often a page reads its sticks.
const FRAME_INTERVAL: Duration = Duration::from_micros(16_667);

/// How a match is to be played.
#[derive(Clone, Copy)]
pub(super) struct Style {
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
    mut connection: Connection<G>,
    Style { sticks, has_secrets }: Style,
    seed: u64,
    deadline: Instant,
) -> PlayerReport {
    let mut stand_in = StandIn::playing(seed);
    let mut input_effect = InputEffect::Unknown;
    let start = Instant::now();
    let mut match_started_at = None;
    let mut rejoins = 0;
    let mut was_cut_off = false;
    let mut messages_heard = 0;
    let mut last_heard = start;
    let mut longest_gap = Duration::ZERO;
    let mut next_press = std::pin::pin!(sleep_until(start));
    let mut next_frame = std::pin::pin!(sleep_until(start));
    let match_end = loop {
        tokio::select! {
            biased;
            () = &mut next_press => {
                let client = connection.client_mut();
                let controls = stand_in.act(client);
                client.hold(controls);
                watch_play(client, has_secrets, &mut input_effect);
                let pause = Duration::from_millis(stand_in.player.pause_ms().into());
                next_press.as_mut().reset(Instant::now() + pause);
            }
            () = &mut next_frame, if sticks => {
                let controls = stand_in.player.steer(start.elapsed().as_millis() as u32);
                connection.client_mut().hold(controls);
                next_frame.as_mut().reset(Instant::now() + FRAME_INTERVAL);
            }
            // The client's status says why it has stopped, if it has.
            _ = connection.update() => {}
        }
        let now = Instant::now();
        let client = connection.client_mut();
        while client.poll_event().is_some() {}

        if client.counts().messages_down != messages_heard {
            messages_heard = client.counts().messages_down;
            if match_started_at.is_some() {
                longest_gap = longest_gap.max(now - last_heard);
            }
            last_heard = now;
        }
        if match_started_at.is_none() && client.confirmed().is_some() {
            match_started_at = Some(now);
        }
        if was_cut_off && client.link() == Link::Open {
            rejoins += 1;
        }
        was_cut_off = client.link() == Link::Reconnecting;
        if let Some(match_end) = poll_match_end(client) {
            break match_end;
        }
        if super::is_over(now, deadline) {
            break MatchEnd::Unfinished;
        }
    };
    let stats = connection.client().stats();
    let ticks = connection.client().confirmed().map_or(0, |(tick, _)| tick.0);
    let time = match_started_at.map(|at| at.elapsed()).unwrap_or_default();
    connection.leave().await;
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

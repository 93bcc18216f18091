//! A server that only moves packets, on the same wake-ups as a shard. Sockets pair up into rooms in
//! the order in which they connect.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Result;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use tungstenite::handshake::server::{Request, Response};

pub const INPUT_BYTES: usize = 4;
/// A client's frame has a 2-byte header and a 4-byte mask.
const INPUT_FRAME_BYTES: usize = INPUT_BYTES + 6;
const UPDATE_BYTES: usize = 8;
const STATE_BYTES: usize = 14;

const ROOMS_PER_PHASE: usize = 64;
const MAX_PHASES: usize = 8;
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

struct Player {
    stream: TcpStream,
    wants_states: bool,
    /// Bytes received whose presses the opponent has not been told of.
    received: usize,
    quiet_ticks: u32,
}

pub fn run() -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    println!("floor is at http://{}", listener.local_addr()?);
    let (arrivals, arrived) = mpsc::channel();
    std::thread::spawn(move || {
        listener.incoming().try_for_each(|stream| anyhow::Ok(arrivals.send(greet(stream?)?)?))
    });

    let mut poll = Poll::new()?;
    let mut events = Events::with_capacity(4096);
    let mut players = Vec::<Player>::new();
    let mut tick_start = Instant::now();
    let mut buffer = [0; 4096];
    loop {
        for mut player in arrived.try_iter() {
            poll.registry().register(
                &mut player.stream,
                Token(players.len()),
                Interest::READABLE,
            )?;
            players.push(player);
        }
        let phases = (players.len() / 2).div_ceil(ROOMS_PER_PHASE).clamp(1, MAX_PHASES);
        for phase in 0..phases {
            let due = tick_start + TICK * phase as u32 / phases as u32;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            poll.poll(&mut events, Some(Duration::ZERO))?;
            for event in &events {
                let player = &mut players[event.token().0];
                player.received += player.stream.read(&mut buffer).unwrap_or(0);
            }
            for [a, b] in players.as_chunks_mut().0.iter_mut().skip(phase).step_by(phases) {
                tell(a, b);
                tell(b, a);
            }
        }
        tick_start += TICK;
    }
}

#[allow(clippy::result_large_err, reason = "tungstenite chooses the callback's error")]
fn greet(stream: std::net::TcpStream) -> Result<Player> {
    let mut wants_states = false;
    let note_path = |request: &Request, response: Response| {
        wants_states = request.uri().path() == "/states";
        Ok(response)
    };
    tungstenite::accept_hdr(&stream, note_path).map_err(|error| anyhow::anyhow!("{error}"))?;
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    Ok(Player { stream: TcpStream::from_std(stream), wants_states, received: 0, quiet_ticks: 0 })
}

/// Sends a state every other tick; or the opponent's presses at once, and else 4 updates a second.
fn tell(player: &mut Player, opponent: &mut Player) {
    let presses = opponent.received / INPUT_FRAME_BYTES;
    player.quiet_ticks += 1;
    let (is_due, length) = match player.wants_states {
        true => (player.quiet_ticks >= 2, STATE_BYTES),
        false => (presses > 0 || player.quiet_ticks >= 15, UPDATE_BYTES),
    };
    if is_due {
        let mut frame = [0; 2 + STATE_BYTES];
        frame[..3].copy_from_slice(&[0x82, length as u8, presses as u8]);
        // A player who has gone shows in the rates that the others measure.
        drop(player.stream.write(&frame[..2 + length]));
        (player.quiet_ticks, opponent.received) = (0, opponent.received % INPUT_FRAME_BYTES);
    }
}

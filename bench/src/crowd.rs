//! The load generator: every player of every room, on one thread.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use mio::{Events, Interest, Poll, Token};
use tickwright_core::internal::RandomPlayer;

use crate::peers::{Dialect, Heard, Http, Peer, Seat, Traffic};
use crate::socket::{Scratch, Socket};

/// The generator sleeps on a timer, not on its sockets. On loopback a sleeper's wake-up is work
/// done inside the server's write, which no server on a real network pays for.
const PAUSE: Duration = Duration::from_micros(500);
const THIRTIETH: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// Players `2n` and `2n + 1` share a room.
pub struct Crowd {
    traffic: Traffic,
    origin: Instant,
    poll: Poll,
    events: Events,
    players: Vec<Player>,
    presses: BinaryHeap<Reverse<(Duration, usize)>>,
    scratch: Scratch,
    tally: Tally,
}

struct Player {
    socket: Socket,
    dialect: Box<dyn Dialect>,
    masher: RandomPlayer,
    /// When each press was made that the opponent has not heard of.
    unheard: VecDeque<Duration>,
}

/// What the players saw.
#[derive(Default)]
pub struct Tally {
    pub messages_down: u64,
    pub bytes_down: u64,
    pub messages_up: u64,
    pub matches_ended: u64,
    /// From a press to the opponent being told of it.
    pub delays: Vec<Duration>,
}

impl Crowd {
    pub fn new(traffic: Traffic) -> Result<Crowd> {
        Ok(Crowd {
            traffic,
            origin: Instant::now(),
            poll: Poll::new()?,
            events: Events::with_capacity(8192),
            players: Vec::new(),
            presses: BinaryHeap::new(),
            scratch: Scratch::default(),
            tally: Tally::default(),
        })
    }

    pub fn rooms(&self) -> usize {
        self.players.len() / 2
    }

    /// Opens rooms until there are `rooms`, while those already open play on.
    pub fn grow(&mut self, peer: &dyn Peer, server: &Http, rooms: usize) -> Result<()> {
        let (indices, traffic) = (self.rooms()..rooms, self.traffic);
        let connect = |Seat { path, subprotocols, dialect }| {
            anyhow::Ok((Socket::open(&server.address, &path, subprotocols.as_deref())?, dialect))
        };
        let open = |index| {
            let [a, b] = peer.open_room(server, index, traffic)?;
            anyhow::Ok([connect(a)?, connect(b)?])
        };
        std::thread::scope(|scope| {
            let (opened, arrivals) = std::sync::mpsc::channel();
            scope.spawn(move || indices.map(open).try_for_each(|room| opened.send(room).ok()));
            while self.rooms() < rooms {
                for room in arrivals.try_iter() {
                    room.context("a room could not be opened")?
                        .into_iter()
                        .try_for_each(|it| self.add(it))?;
                }
                self.turn()?;
            }
            Ok(())
        })
    }

    /// Plays for `time`, and returns what was seen in it.
    pub fn play(&mut self, time: Duration) -> Result<Tally> {
        let end = Instant::now() + time;
        self.tally = Tally::default();
        while Instant::now() < end {
            self.turn()?;
        }
        // A server that has stopped telling would otherwise look quick.
        let (now, times) = (self.origin.elapsed(), self.players.iter().flat_map(|it| &it.unheard));
        self.tally
            .delays
            .extend(times.map(|&pressed| now - pressed).filter(|it| it.as_secs() >= 1));
        Ok(std::mem::take(&mut self.tally))
    }

    fn add(&mut self, (mut socket, dialect): (Socket, Box<dyn Dialect>)) -> Result<()> {
        let index = self.players.len();
        let mut masher = RandomPlayer::new(index as u64);
        self.poll.registry().register(&mut socket.stream, Token(index), Interest::READABLE)?;
        let first = self.origin.elapsed() + Duration::from_millis(masher.pause_ms().into());
        self.presses.push(Reverse((first, index)));
        self.players.push(Player { socket, dialect, masher, unheard: VecDeque::new() });
        Ok(())
    }

    fn turn(&mut self) -> Result<()> {
        std::thread::sleep(PAUSE);
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        for Token(index) in self.events.iter().map(mio::event::Event::token) {
            let [player, opponent] = self.players.get_disjoint_mut([index, index ^ 1])?;
            let (now, tally) = (self.origin.elapsed(), &mut self.tally);
            player.socket.receive(&mut self.scratch, |message, send| {
                tally.messages_down += 1;
                tally.bytes_down += message.len() as u64;
                let mut send = |answer: &[u8]| {
                    tally.messages_up += 1;
                    send(answer);
                };
                match player.dialect.receive(now, message, &mut send)? {
                    Heard::Presses(count) => {
                        let heard =
                            opponent.unheard.drain(..opponent.unheard.len().min(count as usize));
                        tally.delays.extend(heard.map(|pressed| now - pressed));
                    }
                    Heard::MatchEnded => {
                        tally.matches_ended += (index % 2) as u64;
                        player.masher = RandomPlayer::new(now.as_nanos() as u64);
                        player.unheard.clear();
                    }
                }
                Ok(())
            })?;
        }
        let now = self.origin.elapsed();
        while let Some(Reverse((due, index))) =
            self.presses.peek().copied().filter(|it| it.0.0 <= now)
        {
            self.presses.pop();
            let next = due + self.press(index)?;
            self.presses.push(Reverse((next, index)));
        }
        Ok(())
    }

    /// Returns the pause until this player's next press.
    fn press(&mut self, index: usize) -> Result<Duration> {
        let (now, player) = (self.origin.elapsed(), &mut self.players[index]);
        if player.dialect.is_playing() {
            player.socket.send(&mut self.scratch, |send| {
                player.dialect.press(now, player.masher.change(), &mut |message| {
                    self.tally.messages_up += 1;
                    send(message);
                });
            })?;
            // A snapshot does not say which presses it shows.
            if self.traffic == Traffic::DefaultPlay {
                player.unheard.push_back(now);
            }
        }
        Ok(match self.traffic {
            Traffic::DefaultPlay => Duration::from_millis(player.masher.pause_ms().into()),
            Traffic::Same => THIRTIETH,
        })
    }
}

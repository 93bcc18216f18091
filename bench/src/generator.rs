//! The load generator: every player of every room, on one thread.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use mio::{Events, Poll, Token};
use tickwright_core::internal::RandomPlayer;

use crate::link::Link;
use crate::peers::{Http, Peer, Protocol, Received, Seat, Traffic};
use crate::socket::{Scratch, Socket};

/// How long the generator sleeps in each turn.
///
/// It sleeps on a timer, not on its sockets. On loopback a sleeper's wake-up is work
/// done inside the server's write, which no server on a real network pays for.
const PAUSE: Duration = Duration::from_micros(500);
const THIRTIETH: Duration = Duration::from_nanos(1_000_000_000 / 30);

/// Every player of every room. In a duel, players `2n` and `2n + 1` share a room.
pub struct LoadGenerator {
    traffic: Traffic,
    origin: Instant,
    poll: Poll,
    events: Events,
    players: Vec<Player>,
    /// The players to read in the next turn.
    unread: Vec<usize>,
    presses: BinaryHeap<Reverse<(Duration, usize)>>,
    scratch: Scratch,
    tally: Tally,
}

struct Player {
    link: Link,
    protocol: Box<dyn Protocol>,
    random_player: RandomPlayer,
    /// When each press was made that the opponent has not heard of.
    undelivered: VecDeque<Duration>,
}

/// What the players saw.
#[derive(Default)]
pub struct Tally {
    pub messages_down: u64,
    pub bytes_down: u64,
    pub messages_up: u64,
    pub matches_ended: u64,
    /// Each delay from a press to the opponent being told of it.
    pub delays: Vec<Duration>,
}

impl LoadGenerator {
    pub fn new(traffic: Traffic) -> Result<LoadGenerator> {
        Ok(LoadGenerator {
            traffic,
            origin: Instant::now(),
            poll: Poll::new()?,
            events: Events::with_capacity(8192),
            players: Vec::new(),
            unread: Vec::new(),
            presses: BinaryHeap::new(),
            scratch: Scratch::default(),
            tally: Tally::default(),
        })
    }

    pub fn players(&self) -> usize {
        self.players.len()
    }

    pub fn rooms(&self) -> usize {
        self.players.len() / self.traffic.seats()
    }

    /// Opens rooms until there are `rooms`, while those already open play on.
    pub fn grow(&mut self, peer: &dyn Peer, server: &Http, rooms: usize) -> Result<()> {
        let indices = self.rooms()..rooms;
        let traffic = self.traffic;
        let connect = |Seat { path, subprotocols, protocol }| {
            anyhow::Ok((Socket::open(server, &path, subprotocols.as_deref())?, protocol))
        };
        let open = |index| {
            peer.open_room(server, index, traffic)?
                .into_iter()
                .map(connect)
                .collect::<Result<Vec<_>>>()
        };
        std::thread::scope(|scope| {
            let (opened, arrivals) = std::sync::mpsc::channel();
            scope.spawn(move || indices.map(open).try_for_each(|room| opened.send(room).ok()));
            while self.rooms() < rooms {
                for room in arrivals.try_iter() {
                    room.context("a room could not be opened")?
                        .into_iter()
                        .try_for_each(|it| self.add(server, it))?;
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
        let now = self.origin.elapsed();
        let times = self.players.iter().flat_map(|it| &it.undelivered);
        self.tally
            .delays
            .extend(times.map(|&pressed| now - pressed).filter(|it| it.as_secs() >= 1));
        Ok(std::mem::take(&mut self.tally))
    }

    /// Fails if a player who is meant to be on WebTransport is not.
    pub fn check_transport(&self) -> Result<()> {
        let strays = self.players.iter().filter(|it| !it.link.is_on_datagrams()).count();
        ensure!(self.traffic != Traffic::Webtransport || strays == 0, "{strays} are on WebSocket");
        Ok(())
    }

    fn add(
        &mut self,
        server: &Http,
        (socket, protocol): (Socket, Box<dyn Protocol>),
    ) -> Result<()> {
        let index = self.players.len();
        let mut random_player = RandomPlayer::new(index as u64);
        let mut link = Link::new(socket, self.poll.registry(), Token(index))?;
        if self.traffic == Traffic::Webtransport {
            let tls = server.tls.clone().context("WebTransport is measured beside TLS")?;
            link.expect_offer(self.origin, tls, self.poll.registry(), Token(index))?;
        }
        let first = self.origin.elapsed() + Duration::from_millis(random_player.pause_ms().into());
        self.presses.push(Reverse((first, index)));
        self.players.push(Player { link, protocol, random_player, undelivered: VecDeque::new() });
        // TLS may have read the first messages with the handshake, and no event will announce those.
        self.unread.push(index);
        Ok(())
    }

    fn turn(&mut self) -> Result<()> {
        std::thread::sleep(PAUSE);
        self.poll.poll(&mut self.events, Some(Duration::ZERO))?;
        self.unread.extend(self.events.iter().map(|event| event.token().0));
        for index in self.unread.drain(..) {
            let [player, opponent] = self.players.get_disjoint_mut([index, index ^ 1])?;
            let now = self.origin.elapsed();
            let tally = &mut self.tally;
            player.link.receive(now, &mut self.scratch, |message, send| {
                tally.messages_down += 1;
                tally.bytes_down += message.len() as u64;
                let mut send = |answer: &[u8]| {
                    tally.messages_up += 1;
                    send(answer);
                };
                match player.protocol.receive(now, message, &mut send)? {
                    Received::Presses(count) => {
                        let count = opponent.undelivered.len().min(count as usize);
                        let delivered = opponent.undelivered.drain(..count);
                        tally.delays.extend(delivered.map(|pressed| now - pressed));
                    }
                    Received::MatchEnded => {
                        // Both players are told, and one of them counts it.
                        if index % 2 == 1 {
                            tally.matches_ended += 1;
                        }
                        player.random_player = RandomPlayer::new(now.as_nanos() as u64);
                        player.undelivered.clear();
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
        if self.traffic == Traffic::Webtransport {
            for player in self.players.iter_mut().filter(|it| it.link.is_due(now)) {
                player.link.send(self.origin.elapsed(), &mut self.scratch, |_| {})?;
            }
        }
        Ok(())
    }

    /// Has a player press a button, and returns the pause until their next press.
    fn press(&mut self, index: usize) -> Result<Duration> {
        let now = self.origin.elapsed();
        let player = &mut self.players[index];
        if player.protocol.is_playing() {
            player.link.send(now, &mut self.scratch, |send| {
                player.protocol.press(now, &mut player.random_player, &mut |message| {
                    self.tally.messages_up += 1;
                    send(message);
                });
            })?;
            if !self.traffic.is_steady() {
                player.undelivered.push_back(now);
            }
        }
        if self.traffic.is_steady() {
            return Ok(THIRTIETH);
        }
        Ok(Duration::from_millis(player.random_player.pause_ms().into()))
    }
}

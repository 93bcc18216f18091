//! A test bench: a room whose clients are bytes written by hand.

use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_core::Game;
use tickwright_core::internal::put_varint;
use tickwright_net::{
    CloseReason, Feed, Outbox, Output, Pacing, PeerId, Player, Room, RoomId, RoomSpec, TicketHash,
};

pub(crate) const HEARTBEAT: &[u8] = &[1, 0];

pub(crate) struct Bench<G: Game> {
    pub(crate) room: Room<G>,
    pub(crate) outbox: Outbox,
    pub(crate) now: Duration,
    pub(crate) closed: BTreeMap<usize, (CloseReason, String)>,
    sent: BTreeMap<usize, Vec<Vec<u8>>>,
}

pub(crate) fn ticket(number: usize) -> TicketHash {
    TicketHash([number as u8; 32])
}

/// The message that holds `buttons` and one axis from `tick` on.
pub(crate) fn controls(tick: u32, buttons: u8, axis: i8) -> Vec<u8> {
    part(2, tick, &[buttons, axis as u8])
}

/// A part that has a number after its kind, as a tick or a length.
pub(crate) fn part(kind: u8, tick: u32, rest: &[u8]) -> Vec<u8> {
    let mut bytes = vec![kind];
    put_varint(&mut bytes, tick.into());
    [&bytes, rest].concat()
}

impl<G: Game> Bench<G> {
    pub(crate) fn new(spec: RoomSpec<G>, pacing: Pacing) -> Self {
        let room = Room::new(RoomId(0xab), spec, pacing, Duration::ZERO, || 7).unwrap();
        Bench {
            room,
            outbox: Outbox::default(),
            now: Duration::ZERO,
            closed: BTreeMap::new(),
            sent: BTreeMap::new(),
        }
    }

    pub(crate) fn empty() -> Self {
        Bench::new(RoomSpec::default(), Pacing::default())
    }

    /// Peers 0 and 1 in a match whose next tick is 10, with their clocks set and nothing unread.
    pub(crate) fn playing() -> Self {
        let mut bench = Bench::empty();
        bench.sit(0, Feed::Inputs);
        bench.sit(1, Feed::Inputs);
        bench.wake(7);
        for _ in 0..4 {
            bench.send(0, HEARTBEAT);
            bench.send(1, HEARTBEAT);
            bench.wake(1);
        }
        assert_eq!(bench.tick(), 10);
        bench.sent.clear();
        bench
    }

    /// Takes a seat with the ticket of the same number as `peer`, and connects to it.
    pub(crate) fn sit(&mut self, peer: usize, feed: Feed) {
        self.room.join(self.now, Player::new(ticket(peer))).unwrap();
        self.connect(peer, Some(ticket(peer)), feed);
    }

    pub(crate) fn connect(&mut self, peer: usize, ticket: Option<TicketHash>, feed: Feed) {
        self.room.connect(self.now, PeerId(peer), ticket.as_ref(), feed, &mut self.outbox);
        self.collect();
    }

    pub(crate) fn send(&mut self, peer: usize, bytes: &[u8]) {
        self.room.handle_message(self.now, PeerId(peer), bytes, &mut self.outbox);
        self.collect();
    }

    /// Wakes the room on time, this many times.
    pub(crate) fn wake(&mut self, times: u32) {
        for _ in 0..times {
            self.wake_at(self.room.next_update());
        }
    }

    pub(crate) fn wake_at(&mut self, now: Duration) {
        self.now = now;
        self.room.update(now, &mut self.outbox);
        self.collect();
    }

    /// The messages sent to `peer` since this was last called.
    pub(crate) fn take(&mut self, peer: usize) -> Vec<Vec<u8>> {
        self.sent.remove(&peer).unwrap_or_default()
    }

    /// Why `peer` was closed, if it was.
    pub(crate) fn reason(&self, peer: usize) -> Option<CloseReason> {
        self.closed.get(&peer).map(|(reason, _)| *reason)
    }

    pub(crate) fn tick(&self) -> u32 {
        self.room.simulation().unwrap().tick().0
    }

    pub(crate) fn state(&self) -> &G {
        self.room.simulation().unwrap().state()
    }

    fn collect(&mut self) {
        self.outbox.drain(|output| match output {
            Output::Send(peer, bytes) => self.sent.entry(peer.0).or_default().push(bytes.into()),
            Output::Close(peer, reason, text) => {
                assert_eq!(self.closed.insert(peer.0, (reason, text.into())), None);
            }
        });
    }
}

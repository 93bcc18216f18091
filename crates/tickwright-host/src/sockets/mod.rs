//! A shard's connections, from their arrival to the end of their goodbye.

mod sessions;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use mio::net::TcpStream;
use mio::{Interest, Registry, Token};
use slab::Slab;
use tickwright_net::{CloseReason, DatagramCounts, Outbox, Output, PeerId};

use crate::NewConnection;
use crate::connection::{Connection, Disconnect};
use crate::datagrams::Datagrams;
use crate::stream::Stream;
use sessions::Session;

/// How long a closed connection has to take what is queued for it and hang up.
const LINGER: Duration = Duration::from_secs(5);
/// The size of a socket's send buffer. Left to itself, the kernel would queue megabytes for a
/// client that has stopped reading.
const KERNEL_SEND_BYTES: usize = 32 << 10;
/// The size of the read buffer, which holds several of the largest messages.
const READ_BYTES: usize = 32 << 10;

/// A room's place among its shard's rooms.
pub(crate) type RoomKey = usize;

pub(crate) struct Sockets {
    registry: Registry,
    entries: Slab<Entry>,
    /// Closed connections and when to drop them, soonest first.
    lingering: VecDeque<(Duration, PeerId)>,
    /// Connections with something newly queued.
    dirty: Vec<PeerId>,
    /// Connections that broke, and the rooms that have yet to hear of it.
    broken: Vec<(RoomKey, PeerId)>,
    /// One buffer serves every read.
    buffer: Box<[u8]>,
    rate_limit: bool,
    spectator_count: usize,
    datagrams: Option<Datagrams>,
    pub(crate) datagram_counts: DatagramCounts,
    /// How many connections are using datagrams now.
    pub(crate) on_datagrams: usize,
}

struct Entry {
    connection: Connection,
    state: State,
    session: Session,
    is_spectator: bool,
    _permits: Box<[Arc<()>]>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    In(RoomKey),
    Lingering { until: Duration },
}

impl Sockets {
    pub(crate) fn new(registry: Registry, rate_limit: bool) -> Sockets {
        Sockets {
            registry,
            entries: Slab::new(),
            lingering: VecDeque::new(),
            dirty: Vec::new(),
            broken: Vec::new(),
            buffer: vec![0; READ_BYTES].into(),
            rate_limit,
            spectator_count: 0,
            datagrams: None,
            datagram_counts: DatagramCounts::default(),
            on_datagrams: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(crate) fn room_of(&self, peer: PeerId) -> Option<RoomKey> {
        match self.entries.get(peer.0)?.state {
            State::In(room) => Some(room),
            State::Lingering { .. } => None,
        }
    }

    /// Notes that the far end of `peer` has closed.
    pub(crate) fn note_end(&mut self, peer: PeerId) {
        if let Some(entry) = self.entries.get_mut(peer.0) {
            entry.connection.note_end();
        }
    }

    pub(crate) fn spectator_count(&self) -> usize {
        self.spectator_count
    }

    /// The open sockets that have no seat.
    pub(crate) fn spectators(&self) -> impl Iterator<Item = PeerId> {
        let watching = self.entries.iter().filter(|(_, entry)| entry.is_spectator);
        watching.map(|(key, _)| PeerId(key))
    }

    pub(crate) fn add(&mut self, new: NewConnection, room: RoomKey) -> io::Result<PeerId> {
        let NewConnection { stream, encryption, already_read, ticket, offer, permits, .. } = new;
        stream.set_nonblocking(true)?;
        stream.set_nodelay(true)?;
        socket2::SockRef::from(&stream).set_send_buffer_size(KERNEL_SEND_BYTES)?;
        let mut socket = TcpStream::from_std(stream);
        let slot = self.entries.vacant_entry();
        let peer = PeerId(slot.key());
        self.registry.register(
            &mut socket,
            Token(peer.0),
            Interest::READABLE | Interest::WRITABLE,
        )?;
        let stream = Stream { socket, encryption };
        let connection = Connection::new(stream, already_read, self.rate_limit);
        let is_spectator = ticket.is_none();
        let state = State::In(room);
        let session = Session::NotOffered;
        slot.insert(Entry { connection, state, session, is_spectator, _permits: permits.into() });
        self.spectator_count += usize::from(is_spectator);
        if let Some(offer) = offer {
            self.make_offer(peer, offer);
        }
        Ok(peer)
    }

    /// Reads once and hands on each message for a room. Returns whether there may be more.
    #[inline]
    pub(crate) fn read(
        &mut self,
        now: Duration,
        peer: PeerId,
        mut handle: impl FnMut(RoomKey, &[u8]),
    ) -> bool {
        let Some(Entry { connection, state, .. }) = self.entries.get_mut(peer.0) else {
            return false;
        };
        let read = connection.read(now, &mut self.buffer, |message| {
            if let State::In(room) = *state {
                handle(room, message);
            }
        });
        match read {
            Ok(may_have_more) => may_have_more,
            Err(cause) => {
                self.disconnect(now, peer, cause);
                self.entries.contains(peer.0)
            }
        }
    }

    /// Writes what is queued for `peer`, if anything is.
    #[inline]
    pub(crate) fn flush(&mut self, now: Duration, peer: PeerId) {
        if let Some(Entry { session: Session::Heard { .. }, .. }) = self.entries.get(peer.0) {
            self.flush_datagrams(now, peer);
        }
        if let Some(Entry { connection, .. }) = self.entries.get_mut(peer.0)
            && connection.has_unsent()
            && let Err(violation) = connection.flush()
        {
            self.disconnect(now, peer, violation.into());
        }
    }

    /// Does what the rooms have asked, with one write for each connection.
    #[inline]
    pub(crate) fn deliver(&mut self, now: Duration, outbox: &mut Outbox) {
        outbox.drain(|output| match output {
            Output::Send(peer, message) => {
                if let Some(entry) = self.entries.get_mut(peer.0) {
                    entry.connection.queue(now, message);
                    self.dirty.push(peer);
                }
            }
            Output::Close(peer, reason, text) => self.close(now, peer, reason, text),
        });
        while let Some(peer) = self.dirty.pop() {
            self.flush(now, peer);
        }
    }

    /// Queues a goodbye, which the next [`deliver`](Sockets::deliver) sends.
    pub(crate) fn close(&mut self, now: Duration, peer: PeerId, reason: CloseReason, text: &str) {
        if self.entries.contains(peer.0) {
            tracing::debug!(peer = peer.0, ?reason, text, "closing a socket");
            self.linger(now, peer);
            self.entries[peer.0].connection.queue_close(reason, text);
            self.dirty.push(peer);
        }
    }

    pub(crate) fn close_all(&mut self, now: Duration, reason: CloseReason, text: &str) {
        let peers: Vec<PeerId> = self.entries.iter().map(|(key, _)| PeerId(key)).collect();
        for peer in peers {
            self.close(now, peer, reason, text);
        }
    }

    /// A connection that broke, and its room, which must be told before any other is added.
    #[inline]
    pub(crate) fn poll_broken(&mut self) -> Option<(RoomKey, PeerId)> {
        self.broken.pop()
    }

    /// Drops the connections that have lingered long enough, and says when the next will have.
    pub(crate) fn sweep(&mut self, now: Duration) -> Option<Duration> {
        while let Some((until, peer)) = self.lingering.pop_front_if(|(until, _)| *until <= now) {
            // The slot may have been freed and taken again since.
            if self.entries.get(peer.0).is_some_and(|it| it.state == State::Lingering { until }) {
                self.entries.remove(peer.0);
            }
        }
        self.lingering.front().map(|(until, _)| *until)
    }

    fn disconnect(&mut self, now: Duration, peer: PeerId, cause: Disconnect) {
        if let State::In(room) = self.entries[peer.0].state {
            self.broken.push((room, peer));
        }
        match cause {
            Disconnect::Violation((reason, text)) => self.close(now, peer, reason, text),
            Disconnect::Goodbye => self.linger(now, peer),
            Disconnect::Gone => {
                self.retire(now, peer);
                self.entries.remove(peer.0);
            }
        }
        self.flush(now, peer);
    }

    /// Ends the session of a socket that is closing, and takes it out of the count of spectators.
    fn retire(&mut self, now: Duration, peer: PeerId) {
        self.end_session(now, peer);
        if std::mem::take(&mut self.entries[peer.0].is_spectator) {
            self.spectator_count -= 1;
        }
    }

    fn linger(&mut self, now: Duration, peer: PeerId) {
        self.retire(now, peer);
        let state = &mut self.entries[peer.0].state;
        if let State::In(_) = state {
            *state = State::Lingering { until: now + LINGER };
            self.lingering.push_back((now + LINGER, peer));
        }
    }
}

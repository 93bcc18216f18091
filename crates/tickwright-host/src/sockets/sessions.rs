//! What a shard does for the connections that use WebTransport.

use std::time::Duration;

use tickwright_net::{Offer, PeerId};

use super::{Entry, RoomKey, Sockets, State};
use crate::datagrams::Datagrams;

/// Where a connection stands with WebTransport.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Session {
    NotOffered,
    Offered,
    /// It has been heard from on the port, and is to be looked at by this time, if it has one.
    Heard {
        timer: Option<Duration>,
    },
}

impl Sockets {
    pub(crate) fn set_datagrams(&mut self, datagrams: Datagrams) {
        self.datagrams = Some(datagrams);
    }

    /// The share of its datagrams that `peer` has lost lately, while it uses them.
    pub(crate) fn loss_of(&self, peer: PeerId) -> Option<f64> {
        self.entries.get(peer.0)?.connection.loss()
    }

    /// Reads the port, and hands on each message for a room.
    pub(crate) fn read_datagrams(
        &mut self,
        now: Duration,
        mut handle: impl FnMut(RoomKey, PeerId, &[u8]),
    ) {
        let Some(Datagrams { port, origin, heard, .. }) = &mut self.datagrams else { return };
        port.receive(*origin + now, heard);
        let mut violations = Vec::new();
        for &peer in heard.iter() {
            let Some(Entry { connection, state: State::In(room), session, .. }) =
                self.entries.get_mut(peer.0)
            else {
                continue;
            };
            if *session == Session::Offered {
                *session = Session::Heard { timer: None };
            }
            let was_in_use = connection.loss().is_some();
            while let Some(datagram) = port.poll_datagram(peer) {
                let handle = |message: &[u8]| handle(*room, peer, message);
                if let Err(violation) =
                    connection.read_datagram(now, &datagram, &mut self.datagram_counts, handle)
                {
                    violations.push((peer, violation));
                    break;
                }
            }
            if !was_in_use && connection.loss().is_some() {
                self.on_datagrams += 1;
            }
        }
        for (peer, violation) in violations {
            self.disconnect(now, peer, violation.into());
        }
    }

    /// Answers those who were heard from, and looks at each connection whose timer is due.
    pub(crate) fn answer_datagrams(&mut self, now: Duration) {
        while let Some(peer) = self.datagrams.as_mut().and_then(|it| it.heard.pop()) {
            self.flush(now, peer);
        }
        while let Some((at, peer)) = self.datagrams.as_mut().and_then(|it| it.poll_timer(now)) {
            if let Some(Entry { session, .. }) = self.entries.get_mut(peer.0)
                && *session == (Session::Heard { timer: Some(at) })
            {
                *session = Session::Heard { timer: None };
                self.flush(now, peer);
            }
        }
    }

    /// Makes `offer` to a connection that has just been added, if this shard has a port.
    pub(super) fn make_offer(&mut self, peer: PeerId, offer: Offer) {
        let Some(datagrams) = &mut self.datagrams else { return };
        let entry = &mut self.entries[peer.0];
        entry.session = Session::Offered;
        entry.connection.queue_offer(&offer);
        datagrams.port.expect(peer, offer.path);
    }

    /// Sends the datagrams that are due to a `peer` that has been heard from.
    pub(super) fn flush_datagrams(&mut self, now: Duration, peer: PeerId) {
        let Entry { connection, session, .. } = &mut self.entries[peer.0];
        let (Some(datagrams), Session::Heard { timer }) = (&mut self.datagrams, session) else {
            return;
        };
        let was_in_use = connection.loss().is_some();
        let send = |datagram: &[u8]| datagrams.port.send(peer, datagram);
        let channel_due = connection.send_datagrams(now, &mut self.datagram_counts, send);
        if was_in_use && connection.loss().is_none() {
            self.on_datagrams -= 1;
        }

        let session_due = datagrams.port.flush(datagrams.origin + now, peer);
        let session_due = session_due.map(|at| at - datagrams.origin);
        // A timer that is already set for sooner will do, and saves setting another.
        if let Some(due) = [channel_due, session_due].into_iter().flatten().min()
            && timer.is_none_or(|set| due < set)
        {
            let due = due.max(now);
            *timer = Some(due);
            datagrams.set_timer(due, peer);
        }
    }

    /// Closes the session of a `peer` that is about to close, and takes its offer back.
    pub(super) fn end_session(&mut self, now: Duration, peer: PeerId) {
        let Entry { connection, session, .. } = &mut self.entries[peer.0];
        if std::mem::replace(session, Session::NotOffered) != Session::NotOffered
            && let Some(datagrams) = &mut self.datagrams
        {
            if connection.loss().is_some() {
                self.on_datagrams -= 1;
            }
            datagrams.port.forget(datagrams.origin + now, peer);
        }
    }
}

//! The virtual server: what a shard does for its room when it wakes.

use std::time::Duration;

use tickwright_core::Game;
use tickwright_core::internal::Action;

use super::crash::MAX_LOST;
use super::socket::{Packet, Socket};
use super::{Conditions, MAX_PAGES, Network};
use crate::protocol::window_ticks;
use crate::{Channel, Offer, Outbox, Output, PeerId, Phase, Room};

impl<G: Game> Network<G> {
    /// Reads, runs the ticks that are due, and writes.
    pub(super) fn run_server(&mut self) {
        self.read_sockets();
        let ticks_before = self.outbox.counters.ticks;
        self.room.update(self.now, &mut self.outbox);
        self.room.assert_invariants();
        let ticks_run = self.outbox.counters.ticks - ticks_before;

        self.follow_seat_moves();
        self.write_sockets();
        self.save(MAX_LOST);
        self.note_applied_presses();
        self.note_lost_presses(ticks_run as u32);
    }

    /// Gives the room every packet that has arrived.
    fn read_sockets(&mut self) {
        const HONEST: &str = "a client's channel sends nothing that is wrong";
        let Network { now, room, outbox, pages, datagrams, .. } = self;
        for page in pages {
            for socket in page.dropped_sockets.iter_mut().chain(&mut page.socket) {
                let Socket { peer, channel, .. } = socket;
                while let Some(datagram) = socket.datagrams_up.receive(*now) {
                    channel.open(*now);
                    channel.handle_datagram(*now, &datagram, datagrams).expect(HONEST);
                    deliver_carried(*now, *peer, channel, room, outbox);
                }
                while let Some(packet) = socket.up.receive(*now) {
                    match packet {
                        Packet::Open { wants_offer } => {
                            if wants_offer {
                                let offer = Packet::Message(Offer::default().encode());
                                socket.down.send(*now, &page.device.conditions, offer);
                            }
                            let ticket = page.ticket.as_ref();
                            room.connect(*now, *peer, ticket, page.device.feed, outbox);
                        }
                        Packet::Message(bytes) => {
                            if channel.handle_socket_message(&bytes).expect(HONEST) {
                                room.handle_message(*now, *peer, &bytes, outbox);
                            }
                        }
                        Packet::Close(..) => room.handle_disconnect(*now, *peer),
                    }
                    room.assert_invariants();
                    deliver_carried(*now, *peer, channel, room, outbox);
                }
            }
            page.dropped_sockets.retain(|socket| socket.up.next_arrival().is_some());
        }
    }

    /// Keeps each page's seat up to date, as a rematch with fewer players moves some of them up.
    fn follow_seat_moves(&mut self) {
        for page in &mut self.pages {
            if let Some(ticket) = &page.ticket
                && let Some(seat) = self.room.seat_of(ticket)
            {
                page.seat = Some(seat);
            }
        }
    }

    /// Sends the room's output on its way, except to sockets that their pages have dropped.
    fn write_sockets(&mut self) {
        let now = self.now;
        self.outbox.drain(|output| {
            let (Output::Send(peer, _) | Output::Close(peer, ..)) = output;
            let page = &mut self.pages[peer.0 % MAX_PAGES];
            let Some(socket) = page.socket.as_mut().filter(|it| it.peer == peer) else { return };
            let mut send = |packet| socket.down.send(now, &page.device.conditions, packet);
            let write = |bytes: &[u8]| send(Packet::Message(bytes.into()));
            match output {
                Output::Send(_, bytes) => socket.channel.send(now, bytes, write),
                Output::Close(_, reason, text) => {
                    socket.channel.close(write);
                    send(Packet::Close(reason.code(), text.into()));
                }
            }
        });
        for page in &mut self.pages {
            let passes_datagrams = page.passes_datagrams(now);
            let conditions = &page.device.conditions;
            let Some(Socket { channel, down, datagrams_down, .. }) = &mut page.socket else {
                continue;
            };
            channel.advance(now, |bytes| down.send(now, conditions, Packet::Message(bytes.into())));
            while let Some(datagram) = channel.poll_datagram(now, &mut self.datagrams) {
                if passes_datagrams {
                    datagrams_down.send(now, conditions, datagram);
                }
            }
        }
    }

    /// Tells each page's press tracker of the buttons that the last ticks flipped in its seat.
    fn note_applied_presses(&mut self) {
        let applied = self.outbox.applied_changes.as_mut().expect("a network's outbox keeps them");
        for change in applied.drain(..) {
            let Action::Toggle(buttons) = change.action else { continue };
            for page in self.pages.iter_mut().filter(|page| page.seat == Some(change.seat)) {
                page.presses.note_applied(buttons);
            }
        }
    }

    /// Counts as lost each press that has waited too long, now that `ticks` more have run.
    fn note_lost_presses(&mut self, ticks: u32) {
        let phase = self.room.phase();
        for page in &mut self.pages {
            let Some(seat) = page.seat else { continue };
            if phase != Phase::Playing {
                // A match that is counting down will go on with what its seats were holding.
                let held = match self.room.simulation() {
                    Some(simulation) if phase == Phase::Countdown => simulation.held(seat).buttons,
                    _ => 0,
                };
                page.is_in_match = false;
                page.presses.reset(held);
                continue;
            }
            if !page.is_in_match
                && let Some(status) = page.client.room()
            {
                let is_this_match = status.match_id == self.room.match_id().to_string();
                page.is_in_match = is_this_match && status.phase == Phase::Playing;
            }
            if !page.is_stalled(self.now) {
                let limit = press_limit_ticks::<G>(page.device.conditions);
                page.log.lost_presses += u64::from(page.presses.wait(ticks, limit));
            }
        }
    }
}

/// Gives the room the messages that came in datagrams, and whose turn it is.
fn deliver_carried<G: Game>(
    now: Duration,
    peer: PeerId,
    channel: &mut Channel,
    room: &mut Room<G>,
    outbox: &mut Outbox,
) {
    while let Some(message) = channel.poll_received() {
        room.handle_message(now, peer, &message, outbox);
        room.assert_invariants();
    }
}

/// How long a press may wait before it counts as lost. It can be addressed a whole window ahead,
/// after a round trip to set the clock.
fn press_limit_ticks<G: Game>(conditions: Conditions) -> u32 {
    let two_trips_ms = conditions.rtt_ms.saturating_add(conditions.jitter_ms).saturating_mul(2);
    window_ticks::<G>() + two_trips_ms.saturating_mul(G::TICK_RATE) / 1000
}

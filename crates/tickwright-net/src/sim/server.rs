//! The virtual server: what a shard does for its room when it wakes.

use tickwright_core::Game;
use tickwright_core::internal::Action;

use super::crash::MAX_LOST;
use super::socket::{Conditions, Packet};
use super::{MAX_PAGES, Network};
use crate::protocol::window_ticks;
use crate::{Output, Phase};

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
        let Network { now, room, outbox, pages, .. } = self;
        for page in pages {
            for socket in page.dropped_sockets.iter_mut().chain(&mut page.socket) {
                let peer = socket.peer;
                while let Some(packet) = socket.up.receive(*now) {
                    match packet {
                        Packet::Open => {
                            room.connect(
                                *now,
                                peer,
                                page.ticket.as_ref(),
                                page.device.feed,
                                outbox,
                            );
                        }
                        Packet::Message(bytes) => room.handle_message(*now, peer, &bytes, outbox),
                        Packet::Close(..) => room.handle_disconnect(*now, peer),
                    }
                    room.assert_invariants();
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
        self.outbox.drain(|output| {
            let (peer, packet) = match output {
                Output::Send(peer, bytes) => (peer, Packet::Message(bytes.into())),
                Output::Close(peer, why, text) => (peer, Packet::Close(why.code(), text.into())),
            };
            let page = &mut self.pages[peer.0 % MAX_PAGES];
            if let Some(socket) = &mut page.socket
                && socket.peer == peer
            {
                socket.down.send(self.now, &page.device.conditions, packet);
            }
        });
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

/// How long a press may wait before it counts as lost. It can be addressed a whole window ahead,
/// after a round trip to set the clock.
fn press_limit_ticks<G: Game>(conditions: Conditions) -> u32 {
    let two_trips_ms = conditions.rtt_ms.saturating_add(conditions.jitter_ms).saturating_mul(2);
    window_ticks::<G>() + two_trips_ms.saturating_mul(G::TICK_RATE) / 1000
}

//! What each fault does to a page.

use std::time::Duration;

use tickwright_core::Game;

use super::link::ABNORMAL_CLOSE;
use super::{Page, new_client};
use crate::sim::socket::Socket;
use crate::sim::{Conditions, Fault};

impl<G: Game> Page<G> {
    pub(in crate::sim) fn inject(&mut self, now: Duration, fault: Fault) {
        match fault {
            Fault::Stall(time) => {
                if let Some(socket) = &mut self.socket {
                    socket.stall(now + time);
                }
            }
            Fault::Cut(time) => {
                self.refused_until = now + time;
                if let Some(socket) = &mut self.socket {
                    *socket = Socket::new(socket.peer, &mut self.rng);
                    self.handle_close(now, ABNORMAL_CLOSE, "");
                }
            }
            Fault::BlackHole(time) => {
                self.black_hole_until = now + time;
                if let Some(socket) = &mut self.socket {
                    socket.sever();
                }
                self.inject(now, Fault::BlockUdp(time));
            }
            Fault::BlockUdp(time) => {
                self.udp_blocked_until = now + time;
                if let Some(socket) = &mut self.socket {
                    socket.lose_datagrams();
                }
            }
            Fault::Hide(time) => {
                self.hidden_until = now + time;
                self.hold(now, G::Controls::default());
            }
            Fault::Reload => {
                self.hang_up(now);
                self.client = new_client(self.device);
                self.loaded_at = now;
                self.hold(now, G::Controls::default());
            }
        }
    }

    pub(in crate::sim) fn heal(&mut self, now: Duration) {
        self.device.conditions = Conditions::new(self.device.conditions.rtt_ms, 0, 0.0);
        self.hidden_until = now;
        self.refused_until = now;
        self.black_hole_until = now;
        self.udp_blocked_until = now;
    }
}

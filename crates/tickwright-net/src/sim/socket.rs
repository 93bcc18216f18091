//! A TCP connection, as its two ends experience it.

use std::collections::VecDeque;
use std::time::Duration;

use tickwright_core::Rng;

use super::conditions::{Conditions, Dice};
use super::datagrams::DatagramPipe;
use crate::{Channel, PeerId};

/// The least that TCP waits before it sends a lost packet again.
const RETRANSMIT_WAIT: Duration = Duration::from_millis(200);

#[derive(Debug, PartialEq)]
pub(super) enum Packet {
    Open { wants_offer: bool },
    Message(Vec<u8>),
    Close(u16, String),
}

/// A socket, the datagrams that may go beside it, and the server's end of their channel.
pub(super) struct Socket {
    pub(super) peer: PeerId,
    /// From the page to the room.
    pub(super) up: Pipe,
    /// From the room to the page.
    pub(super) down: Pipe,
    pub(super) datagrams_up: DatagramPipe,
    pub(super) datagrams_down: DatagramPipe,
    pub(super) channel: Channel,
}

impl Socket {
    pub(super) fn new(peer: PeerId, rng: &mut Rng) -> Socket {
        let [up, down] = [rng.next_u64(), rng.next_u64()];
        Socket {
            peer,
            up: Pipe::new(up),
            down: Pipe::new(down),
            datagrams_up: DatagramPipe::new(up),
            datagrams_down: DatagramPipe::new(down),
            channel: Channel::default(),
        }
    }

    /// Loses what is on its way on the socket, and all that is sent on it from now on.
    pub(super) fn sever(&mut self) {
        for pipe in [&mut self.up, &mut self.down] {
            pipe.in_flight.clear();
            pipe.is_severed = true;
        }
    }

    /// Loses the datagrams that are on their way.
    pub(super) fn lose_datagrams(&mut self) {
        self.datagrams_up.clear();
        self.datagrams_down.clear();
    }

    /// Delivers nothing before `until`.
    pub(super) fn stall(&mut self, until: Duration) {
        self.up.stall(until);
        self.down.stall(until);
        self.datagrams_up.stall(until);
        self.datagrams_down.stall(until);
    }
}

/// One direction of a socket.
pub(super) struct Pipe {
    in_flight: VecDeque<SentPacket>,
    stalled_until: Duration,
    is_severed: bool,
    dice: Dice,
}

struct SentPacket {
    sent_at: Duration,
    arrives: Duration,
    packet: Packet,
}

impl Pipe {
    fn new(seed: u64) -> Pipe {
        Pipe {
            in_flight: VecDeque::new(),
            stalled_until: Duration::ZERO,
            is_severed: false,
            dice: Dice::new(seed),
        }
    }

    pub(super) fn send(&mut self, now: Duration, conditions: &Conditions, packet: Packet) {
        if self.is_severed {
            return;
        }
        let arrives = match self.in_flight.back() {
            // What is written at one moment travels as one segment.
            Some(last) if last.sent_at == now => last.arrives,
            _ => self.draw_arrival(now, conditions),
        };
        self.in_flight.push_back(SentPacket { sent_at: now, arrives, packet });
    }

    /// Delivers nothing before `until`.
    fn stall(&mut self, until: Duration) {
        self.stalled_until = self.stalled_until.max(until);
        for sent in &mut self.in_flight {
            sent.arrives = sent.arrives.max(until);
        }
    }

    /// Takes the oldest packet if it has arrived. A slow one therefore holds back those behind it.
    pub(super) fn receive(&mut self, now: Duration) -> Option<Packet> {
        self.in_flight.pop_front_if(|sent| sent.arrives <= now).map(|sent| sent.packet)
    }

    pub(super) fn next_arrival(&self) -> Option<Duration> {
        self.in_flight.front().map(|sent| sent.arrives)
    }

    pub(super) fn is_stalled(&self, now: Duration) -> bool {
        now < self.stalled_until
    }

    /// Draws at random when a packet sent `now` arrives. A lost one stalls the pipe.
    fn draw_arrival(&mut self, now: Duration, conditions: &Conditions) -> Duration {
        let arrives = now + self.dice.trip(conditions);
        if self.dice.is_lost(now, conditions) {
            let resent = arrives + RETRANSMIT_WAIT + conditions.round_trip();
            self.stalled_until = self.stalled_until.max(resent);
        }
        arrives.max(self.stalled_until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sends a numbered packet every `gap_ms`, checks their order, and gives each one's trip.
    fn trips_ms(conditions: Conditions, gap_ms: u64) -> Vec<u64> {
        let mut pipe = Pipe::new(1);
        let mut now = Duration::ZERO;
        let packet = |number: u64| Packet::Message(number.to_le_bytes().into());
        for number in 0..2000 {
            pipe.send(Duration::from_millis(number * gap_ms), &conditions, packet(number));
        }
        let trip = |number| {
            now = now.max(pipe.next_arrival().unwrap());
            assert_eq!(pipe.receive(now), Some(packet(number)));
            now.as_millis() as u64 - number * gap_ms
        };
        (0..2000).map(trip).collect()
    }

    #[test]
    fn jitter_spreads_trips_both_ways_and_keeps_order() {
        let trips = trips_ms(Conditions::new(150, 20, 0.0), 100);
        assert_eq!(trips.iter().min(), Some(&55));
        assert!((94..=95).contains(trips.iter().max().unwrap()));
        assert!(trips_ms(Conditions::new(150, 20, 0.0), 1).iter().all(|&trip| trip <= 95));
    }

    #[test]
    fn a_loss_is_a_stall_of_200_ms_and_a_round_trip_and_then_a_burst() {
        let trips = trips_ms(Conditions::new(100, 0, 5.0), 100);
        let losses = trips.iter().filter(|&&trip| trip == 350).count();
        assert!((70..=130).contains(&losses), "{losses}");
        assert!(trips.windows(5).any(|trips| trips == [50, 350, 250, 150, 50]));
    }
}

#![no_main]

use std::time::Duration;

use tickwright_fuzz::{Edit, Sturdy, edit};
use tickwright_net::{Channel, Client, DatagramCounts, Feed, MAX_DATAGRAM_BYTES, Transport};

/// The milliseconds that pass, the length of a message to send, edits to the real datagrams, and a
/// message of its own for the socket.
type Step = (u8, u16, Vec<Edit>, Option<Vec<u8>>);

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut now = Duration::ZERO;
    let counts = &mut DatagramCounts::default();
    let mut ends = [Channel::default(), Channel::default()];
    // It reads each made-up message too, as that may be an offer.
    let mut client = Client::<Sturdy>::new(Feed::Inputs);
    client.set_transport(Transport::WebTransport);
    client.poll_link(now);

    for (milliseconds, length, edits, made_up) in steps {
        now += Duration::from_millis(milliseconds.into());
        ends.reverse();
        let [near, far] = &mut ends;
        near.open(now);
        far.open(now);
        let mut socket = Vec::new();
        let message = vec![1; usize::from(length % 1200)];
        near.send(now, &message, |message| socket.push(message.to_vec()));
        near.advance(now, |message| socket.push(message.to_vec()));
        while let Some(datagram) = near.poll_datagram(now, counts) {
            assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
            _ = far.handle_datagram(now, &edit(datagram, edits.clone()), counts);
            while far.poll_received().is_some() {}
        }
        assert!(near.deadline().is_none_or(|deadline| deadline > now));

        for message in socket.iter().chain(&made_up) {
            _ = far.handle_socket_message(message);
            while far.poll_received().is_some() {}
        }
        if let Some(message) = made_up {
            client.handle_message(now, &message);
            client.poll_session(now);
        }
    }
});

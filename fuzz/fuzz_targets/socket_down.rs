#![no_main]

use tickwright_fuzz::{Edit, Pad, Sturdy, Table, edit};
use tickwright_net::{Client, Feed, PeerId};

/// Edits to the next real message, and a message of its own to follow it.
type Step = (Vec<Edit>, Option<Vec<u8>>);

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<Step>)| {
    let feed = if input.0 { Feed::Inputs } else { Feed::Snapshots };
    let mut table = Table::new(feed);
    let mut client = Client::<Sturdy>::new(feed);
    client.poll_link(table.now);
    let mut pending = Vec::new().into_iter();
    for ((edits, made_up), step) in input.1.into_iter().zip(0..) {
        if pending.len() == 0 {
            table.run(15);
            pending = table.messages().into_iter();
        }
        let real = pending.next().map(|message| edit(message, edits));
        for message in real.into_iter().chain(made_up) {
            client.handle_message(table.now, &message);
        }
        client.hold(Pad { a: step % 2 == 0, ..Pad::default() });
        client.advance(table.now);
        drop((client.frame(), client.stats(), client.poll_status(), client.poll_event()));
        if let Some(message) = client.poll_message() {
            table.room.handle_message(table.now, PeerId(0), message, &mut table.outbox);
        }
    }
});

#![no_main]

use tickwright_core::{Replay, Verdict};
use tickwright_fuzz::{Sturdy, Table};
use tickwright_net::{Client, Feed, Journal, Link, PeerId};

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<(u8, Vec<u8>)>)| {
    let feed = if input.0 { Feed::Inputs } else { Feed::Snapshots };
    let mut table = Table::new(feed);
    let mut other = Client::<Sturdy>::new(feed);
    other.poll_link(table.now);
    for (ticks, message) in input.1 {
        table.room.handle_message(table.now, PeerId(0), &message, &mut table.outbox);
        table.run(ticks % 32);
        for message in table.messages() {
            other.handle_message(table.now, &message);
        }
        assert!(other.link() != Link::Closed && other.stats().desyncs == 0);
    }
    table.room.close("done", &mut table.outbox);
    let verify =
        |replay| assert!(matches!(Replay::verify::<Sturdy>(replay).verdict, Verdict::Ok(..)));
    Journal::default().apply(&table.records(), |ended| verify(ended.replay())).unwrap();
});

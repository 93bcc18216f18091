#![no_main]

use std::time::Duration;

use tickwright_fuzz::{Edit, Sturdy, Table, edit};
use tickwright_net::{Feed, Journal, Outbox, Pacing, Room};

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Edit>)| {
    let mut table = Table::new(Feed::Inputs);
    let mut journal = Journal::default();
    table.run(input.0);
    // What comes before a bad record is kept.
    journal.apply(&edit(table.records(), input.1), |_| {}).ok();
    for saved in journal.matches() {
        let mut records = Vec::new();
        let mut afresh = Journal::default();
        saved.write_records(&mut records);
        afresh.apply(&records, |_| {}).unwrap();
        assert!(afresh.matches().eq([saved]));
        afresh.apply(&saved.abandon_records(), |ended| drop(ended.participants())).unwrap();

        if let Ok(mut room) =
            Room::<Sturdy>::restore(saved, Pacing::default(), Duration::ZERO, || 7)
        {
            let mut outbox = Outbox::journaling();
            for seconds in [0, 21, 22, 23, 400] {
                room.update(Duration::from_secs(seconds), &mut outbox);
                room.save(&mut outbox);
            }
        }
    }
});

//! The virtual server's journal, and killing the server to start it again from there.

use std::collections::VecDeque;
use std::time::Duration;

use tickwright_core::{Game, Replay, Rng, Verdict};

use super::{Fault, Network};
use crate::{Journal, MatchId, RestoreError, Room};

/// A host hands every record to the system within this long, so a crash loses no more.
pub(super) const MAX_LOST: Duration = Duration::from_millis(250);

/// What outlives the virtual server.
#[derive(Default)]
pub(super) struct Disk {
    journal: Journal,
    /// Records that a crash could still lose, and when each was written.
    unsynced: VecDeque<(Duration, Vec<u8>)>,
    replays: Vec<(MatchId, Vec<u8>)>,
}

impl<G: Game> Network<G> {
    /// Kills the server, lets `outage` pass, and rebuilds the room from its journal.
    ///
    /// The journal lacks what was written in the last `lost`, which is held to the 250 ms that a
    /// host promises. With none lost, it is an orderly restart.
    ///
    /// # Errors
    ///
    /// Fails if the room cannot be rebuilt, as when rules that are not deterministic play its
    /// replay differently.
    pub fn crash(&mut self, lost: Duration, outage: Duration) -> Result<(), RestoreError> {
        self.save(lost.min(MAX_LOST));
        self.disk.unsynced.clear();
        for page in &mut self.pages {
            page.inject(self.now, Fault::Cut(outage));
            page.dropped_sockets.clear();
        }
        self.stalled_until = Duration::MAX;
        self.run_for(outage);
        self.stalled_until = self.now;
        let open_room = self.disk.journal.matches().find(|saved| saved.is_room_open());
        if let Some(saved) = open_room {
            let mut seeds = Rng::new(self.rng.next_u64());
            self.room = Room::restore(saved, self.pacing, self.now, move || seeds.next_u64())?;
            self.room.assert_invariants();
            // A host lets nobody in until the journal has the new epoch.
            self.save(Duration::ZERO);
        }
        Ok(())
    }

    /// The replay of each match whose ending is safely stored, oldest first.
    pub fn replays(&self) -> &[(MatchId, Vec<u8>)] {
        &self.disk.replays
    }

    /// Has the room write its records, and makes safe all those that are at least `age` old. Each
    /// match that ends in them is verified and stored.
    pub(super) fn save(&mut self, age: Duration) {
        let Network { now, room, outbox, disk, .. } = self;
        room.save(outbox);
        let mut records = Vec::new();
        outbox.take_journal(&mut records);
        disk.unsynced.push_back((*now, records));
        let mut ended = Vec::new();
        while let Some((_, records)) = disk.unsynced.pop_front_if(|(at, _)| *at + age <= *now) {
            let applied =
                disk.journal.apply(&records, |saved| ended.push((saved.id(), saved.replay())));
            applied.expect("a room wrote the records");
        }
        for (id, replay) in ended {
            let verified = matches!(Replay::verify::<G>(replay.clone()).verdict, Verdict::Ok(..));
            let applied = disk.journal.apply(&Journal::stored_record(id, verified), |_| {});
            applied.expect("the journal wrote the record");
            disk.replays.push((id, replay));
            room.mark_stored(id, verified);
            room.assert_invariants();
        }
    }
}

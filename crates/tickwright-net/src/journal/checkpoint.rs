//! A match's state at one tick, from which it is rebuilt without running all the ticks before.
//!
//! A checkpoint only saves time. One that cannot be used is ignored, and no result comes from one.

use tickwright_core::internal::{Bookmark, Reader, WireError, pack, put_sized, put_varint};
use tickwright_core::{Game, Simulation, Tick};

use super::record::{Kind, put_record};
use crate::{Departures, MatchId};

/// The body of a `Checkpoint` record.
pub(crate) struct Checkpoint<'a> {
    /// A place in the replay, at most a second before the simulation's tick.
    pub(crate) bookmark: Bookmark,
    /// What [`Departures::pack_exits`] wrote.
    pub(crate) exits: &'a [u8],
    /// The simulation, packed.
    pub(crate) simulation: &'a [u8],
}

impl Checkpoint<'_> {
    /// Appends a checkpoint of match `id`. The journal must have every tick that `simulation` has run.
    pub(crate) fn put<G: Game>(
        out: &mut Vec<u8>,
        id: MatchId,
        bookmark: Bookmark,
        departures: &Departures,
        simulation: &Simulation<G>,
    ) {
        put_record(out, Kind::Checkpoint, id, |body| {
            put_varint(body, bookmark.offset as u64);
            body.extend(bookmark.checksum.to_le_bytes());
            put_varint(body, bookmark.tick.0.into());
            put_sized(body, |exits| departures.pack_exits(exits));
            // A state that cannot be packed is cut short, and so is not read back.
            pack(simulation, body).ok();
        });
    }

    pub(super) fn read(body: &[u8]) -> Result<Checkpoint<'_>, WireError> {
        let mut reader = Reader::new(body);
        let bookmark = Bookmark {
            offset: reader.u32()? as usize,
            checksum: u32::from_le_bytes(reader.array()?),
            tick: Tick(reader.u32()?),
        };
        Ok(Checkpoint { bookmark, exits: reader.sized()?, simulation: reader.rest() })
    }
}

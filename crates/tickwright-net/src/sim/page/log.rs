use std::collections::BTreeMap;
use std::time::Duration;

use tickwright_core::{Game, hash};

use crate::{Desync, Frame, Notice};

/// What a page has seen and done, across reloads.
#[non_exhaustive]
pub struct Log<G: Game> {
    /// What the page last drew.
    pub frame: Option<Frame<G>>,
    /// The events that the page's scene took.
    pub notices: Vec<Notice<G::Event>>,
    /// The desyncs that the page healed.
    pub desyncs: Vec<Desync>,
    /// When the page opened each socket.
    pub dials: Vec<Duration>,
    /// How many rollbacks there were of each depth, in ticks.
    pub rollbacks: BTreeMap<u32, u64>,
    /// How many buttons were pressed while a match was running.
    pub presses: u64,
    /// How many of the presses the room did not apply.
    pub lost_presses: u64,
    /// A hash of every message that the page has received, and when. If it is the same in two runs
    /// that differ in a secret, the page was told nothing of that secret.
    pub received_hash: u64,
}

impl<G: Game> Log<G> {
    pub(super) fn new() -> Self {
        Log {
            frame: None,
            notices: Vec::new(),
            desyncs: Vec::new(),
            dials: Vec::new(),
            rollbacks: BTreeMap::new(),
            presses: 0,
            lost_presses: 0,
            received_hash: 0,
        }
    }

    pub(super) fn note_received(&mut self, now: Duration, bytes: &[u8]) {
        let received = (self.received_hash, now, bytes);
        self.received_hash = hash(&received).expect("it holds only integers");
    }
}

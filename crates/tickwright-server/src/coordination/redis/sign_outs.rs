//! News of ended sign-ins and deleted accounts, which nodes pass to each other in a stream in Redis.

use parking_lot::Mutex;
use serde_json::json;

use crate::clock::now_ms;
use crate::coordination::revocation::Revocation;

/// Past this many waiting for Redis, the oldest are dropped.
const MAX_UNSENT: usize = 10_000;
/// How far back in the stream a node starts to read.
const LOOK_BACK_MS: i64 = 60_000;

/// What this node has yet to send, and how far it has read.
pub(super) struct SignOutStream {
    unsent: Mutex<Vec<String>>,
    /// The id of the last entry that was read from the stream.
    cursor: Mutex<String>,
}

impl Default for SignOutStream {
    fn default() -> SignOutStream {
        let cursor = format!("{}-0", now_ms() - LOOK_BACK_MS);
        SignOutStream { unsent: Mutex::default(), cursor: Mutex::new(cursor) }
    }
}

impl SignOutStream {
    pub(super) fn push(&self, revocation: &Revocation) {
        let mut unsent = self.unsent.lock();
        unsent.push(json!(revocation).to_string());
        let excess = unsent.len().saturating_sub(MAX_UNSENT);
        unsent.drain(..excess);
    }

    pub(super) fn unsent(&self) -> Vec<String> {
        self.unsent.lock().clone()
    }

    pub(super) fn mark_sent(&self, count: usize) {
        self.unsent.lock().drain(..count);
    }

    pub(super) fn cursor(&self) -> String {
        self.cursor.lock().clone()
    }

    /// Moves past an entry of the stream, and gives it unless a later release wrote it.
    pub(super) fn read(&self, id: String, entry: &str) -> Option<Revocation> {
        *self.cursor.lock() = id;
        serde_json::from_str(entry).ok()
    }
}

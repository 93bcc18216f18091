use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;
use serde_json::Value;
use tokio::sync::oneshot;

use super::connection::RedisConnection;
use crate::model::{Error, new_id};

type Answer = Result<Value, Error>;

/// The channel on which a process gets calls and answers, and the calls that it has made.
pub(super) struct Mailbox {
    pub(super) channel: String,
    next_id: AtomicU64,
    pending: Mutex<HashMap<u64, oneshot::Sender<Answer>>>,
}

/// A call that waits for its answer. Dropping it stops the wait, however the call ends.
pub(super) struct PendingCall<'a> {
    mailbox: &'a Mailbox,
    pub(super) id: u64,
    pub(super) answer: oneshot::Receiver<Answer>,
}

impl Mailbox {
    pub(super) fn new(redis: &RedisConnection) -> Mailbox {
        let channel = redis.key(&format!("mailbox:{}", new_id()));
        Mailbox { channel, next_id: AtomicU64::new(0), pending: Mutex::default() }
    }

    pub(super) fn expect_answer(&self) -> PendingCall<'_> {
        let id = self.next_id.fetch_add(1, Relaxed);
        let (reply, answer) = oneshot::channel();
        self.pending.lock().insert(id, reply);
        PendingCall { mailbox: self, id, answer }
    }

    /// Gives an answer to its call, if that still waits.
    pub(super) fn deliver(&self, id: u64, answer: Answer) {
        if let Some(reply) = self.pending.lock().remove(&id) {
            reply.send(answer).ok();
        }
    }
}

impl Drop for PendingCall<'_> {
    fn drop(&mut self) {
        self.mailbox.pending.lock().remove(&self.id);
    }
}

//! Calls between nodes. They go through Redis, so nodes need no route to each other.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::StreamExt;
use redis::{RedisResult, cmd};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::link::{CALL, Link, TIME_LIMIT};
use super::{BEAT, Cluster, lock};
use crate::calls::{Call, answer};
use crate::problem::Problem;
use crate::secret::new_id;
use crate::service::Service;

const ANSWER_LIMIT: Duration = Duration::from_secs(2);

type Answer = Result<Value, Problem>;

pub(super) struct Mailbox {
    /// The channel that this process listens on.
    pub(super) name: String,
    last_id: AtomicU64,
    awaited: Mutex<HashMap<u64, oneshot::Sender<Answer>>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Call { id: u64, from: String, epoch: i64, call: Call },
    Answer { id: u64, answer: Answer },
}

/// Stops waiting for an answer when it is dropped, however the call ends.
struct Awaiting<'a>(&'a Mailbox, u64);

impl Mailbox {
    pub(super) fn new(link: &Link) -> Mailbox {
        let name = link.key(&format!("mailbox:{}", new_id()));
        Mailbox { name, last_id: 0.into(), awaited: Mutex::default() }
    }
}

impl Drop for Awaiting<'_> {
    fn drop(&mut self) {
        lock(&self.0.awaited).remove(&self.1);
    }
}

impl Cluster {
    /// Gives the answer of the node of `epoch`; none if it may have had the call, but was silent.
    pub(crate) async fn call(&self, epoch: i64, call: Call) -> Option<Answer> {
        let (id, (reply, answer)) =
            (self.mailbox.last_id.fetch_add(1, Relaxed), oneshot::channel());
        lock(&self.mailbox.awaited).insert(id, reply);
        let _awaiting = Awaiting(&self.mailbox, id);
        let message = json!(Message::Call { id, from: self.mailbox.name.clone(), epoch, call });
        match self.link.run(self.script(&CALL).arg(epoch).arg(message.to_string())).await.ok()? {
            0u32 => Some(Err(moving())),
            _ => timeout(ANSWER_LIMIT, answer).await.ok()?.ok(),
        }
    }

    /// Works until this future is dropped. The heartbeat reports what is wrong with Redis.
    pub(super) async fn answer_calls(&self, service: &Arc<Service>) {
        loop {
            self.listen(service).await.ok();
            sleep(BEAT / 2).await;
        }
    }

    async fn listen(&self, service: &Arc<Service>) -> RedisResult<()> {
        let (mut sink, mut messages) = promptly(self.link.client.get_async_pubsub()).await?.split();
        promptly(sink.subscribe(&self.mailbox.name)).await?;
        loop {
            match timeout(TIME_LIMIT, messages.next()).await {
                Ok(Some(message)) => self.receive(service, message.get_payload_bytes()),
                Ok(None) => return Ok(()),
                // A connection that only listens would never find out that it is dead.
                Err(_) => drop(promptly(sink.ping::<redis::Value>()).await?),
            }
        }
    }

    fn receive(&self, service: &Arc<Service>, message: &[u8]) {
        match serde_json::from_slice(message) {
            Ok(Message::Answer { id, answer }) => {
                drop(lock(&self.mailbox.awaited).remove(&id).map(|reply| reply.send(answer)));
            }
            Ok(Message::Call { id, from, epoch, call }) => {
                let (service, is_mine) = (service.clone(), epoch == self.epoch());
                tokio::spawn(async move {
                    let answer =
                        if is_mine { answer(service.clone(), call).await } else { Err(moving()) };
                    let message = json!(Message::Answer { id, answer }).to_string();
                    let link = &service.cluster.as_ref()?.link;
                    link.query::<()>(cmd("PUBLISH").arg(from).arg(message)).await.ok()
                });
            }
            Err(error) => tracing::warn!(%error, "another node sent what this release cannot read"),
        }
    }
}

fn moving() -> Problem {
    Problem::unavailable("the room's node has gone, and another is taking over; try again")
}

async fn promptly<T>(work: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    timeout(TIME_LIMIT, work).await.map_err(std::io::Error::from)?
}

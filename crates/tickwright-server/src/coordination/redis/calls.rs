//! Calls between nodes. They go through Redis, so nodes need no route to each other.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use redis::{RedisError, RedisResult, cmd};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};

use super::cluster::{Cluster, HEARTBEAT};
use super::connection::TIME_LIMIT;
use super::message::{Message, WireError};
use super::scripts::CALL;
use crate::coordination::call::{Call, CallError};
use crate::coordination::coordinator::LocalNode;
use crate::model::{Epoch, Error};

const ANSWER_LIMIT: Duration = Duration::from_secs(2);

impl Cluster {
    pub(super) async fn send_call(&self, epoch: Epoch, call: Call) -> Result<Value, CallError> {
        let mut pending = self.mailbox.expect_answer();
        let from = self.mailbox.channel.clone();
        let message = json!(Message::Call { id: pending.id, from, epoch, call });
        let mut script = self.script(&CALL);
        script.arg(epoch).arg(message.to_string());
        let listeners: u32 = self.redis.run(&script).await.map_err(|_| CallError::NoAnswer)?;
        if listeners == 0 {
            return Err(CallError::Failed(node_has_gone()));
        }
        match timeout(ANSWER_LIMIT, &mut pending.answer).await {
            Ok(Ok(answer)) => answer.map_err(CallError::Failed),
            _ => Err(CallError::NoAnswer),
        }
    }

    /// Reads the mailbox until this future is dropped. If Redis is away, the heartbeat says so.
    pub(super) async fn run_mailbox(self: &Arc<Self>, node: &Arc<dyn LocalNode>) {
        loop {
            if let Err(error) = self.listen(node).await
                && is_about_rights(&error)
                && self.mailbox_outage.begin("Redis does not let this node use channels")
            {
                tracing::error!(
                    %error,
                    "Redis does not let this node use channels; its user needs &tickwright:* and +@pubsub"
                );
            }
            sleep(HEARTBEAT / 2).await;
        }
    }

    async fn listen(self: &Arc<Self>, node: &Arc<dyn LocalNode>) -> RedisResult<()> {
        let connection = within_time_limit(self.redis.client.get_async_pubsub()).await?;
        let (mut sink, mut messages) = connection.split();
        let events = self.events_channel();
        within_time_limit(sink.subscribe(&[&self.mailbox.channel, &events])).await?;
        // Answers to calls are published, which is a right of its own.
        within_time_limit(self.redis.publish_nothing()).await?;
        if self.mailbox_outage.end() {
            tracing::info!("Redis lets this node use channels again");
        }
        // Whatever was published while this node did not listen is lost.
        self.inboxes.sync_all();
        loop {
            match timeout(TIME_LIMIT, messages.next()).await {
                Ok(Some(message)) if message.get_channel_name() == events => {
                    self.receive_event(message.get_payload_bytes());
                }
                Ok(Some(message)) => self.receive(node, message.get_payload_bytes()),
                Ok(None) => return Ok(()),
                Err(_) => {
                    // A connection that only listens would never find out that it is dead.
                    within_time_limit(sink.ping::<redis::Value>()).await?;
                }
            }
        }
    }

    fn receive(self: &Arc<Self>, node: &Arc<dyn LocalNode>, message: &[u8]) {
        match serde_json::from_slice(message) {
            Ok(Message::Answer { id, answer }) => {
                self.mailbox.deliver(id, answer.map_err(Error::from))
            }
            Ok(Message::Call { id, from, epoch, call }) => {
                let is_for_this_epoch = epoch == self.own_epoch();
                let cluster = self.clone();
                let node = node.clone();
                tokio::spawn(async move {
                    let answer = if is_for_this_epoch {
                        node.answer(call).await
                    } else {
                        Err(node_has_gone())
                    };
                    let message =
                        json!(Message::Answer { id, answer: answer.map_err(WireError::from) });
                    cluster
                        .redis
                        .query::<()>(cmd("PUBLISH").arg(from).arg(message.to_string()))
                        .await
                });
            }
            Err(error) => tracing::warn!(%error, "another node sent what this release cannot read"),
        }
    }
}

fn is_about_rights(error: &RedisError) -> bool {
    error.code() == Some("NOPERM")
}

fn node_has_gone() -> Error {
    Error::unavailable("the room's node has gone, and another is taking over; try again")
}

async fn within_time_limit<T>(work: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    timeout(TIME_LIMIT, work).await.map_err(std::io::Error::from)?
}

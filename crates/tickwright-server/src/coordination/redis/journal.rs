use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use redis::{Client, Connection, RedisResult};
use tickwright_host::JournalStore;

use super::connection::{GATHERING_TIME, RedisConnection, TIME_LIMIT};
use super::scripts::JOURNAL;
use crate::model::NO_EPOCH;

const BYTES_IN_TIME_LIMIT: usize = 16 << 20;

/// A node's journal as one string in Redis, with the same bytes as a journal's file. So the work
/// for Redis follows the number of shards, not of rooms.
pub(super) struct RedisJournal {
    client: Client,
    prefix: String,
    epoch: Arc<AtomicI64>,
    connection: Option<Connection>,
    length: usize,
}

impl RedisJournal {
    pub(super) fn new(redis: &RedisConnection, epoch: Arc<AtomicI64>) -> RedisJournal {
        RedisJournal {
            client: redis.client.clone(),
            prefix: redis.prefix.clone(),
            epoch,
            connection: None,
            length: 0,
        }
    }

    fn write(&mut self, offset: usize, bytes: &[u8]) -> RedisResult<()> {
        let epoch = self.epoch.load(SeqCst);
        if epoch == NO_EPOCH {
            return Ok(());
        }
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.connect()?,
        };
        // Redis answers only once it has copied all of a large journal.
        let time_limit = TIME_LIMIT * (1 + bytes.len() / BYTES_IN_TIME_LIMIT) as u32;
        connection.set_read_timeout(Some(time_limit))?;
        JOURNAL
            .arg(&self.prefix)
            .arg(epoch)
            .arg(offset)
            .arg(bytes)
            .invoke::<()>(&mut connection)?;
        self.connection = Some(connection);
        self.length = offset + bytes.len();
        Ok(())
    }

    fn connect(&self) -> RedisResult<Connection> {
        let connection = self.client.get_connection_with_timeout(TIME_LIMIT)?;
        connection.set_write_timeout(Some(TIME_LIMIT))?;
        Ok(connection)
    }
}

impl JournalStore for RedisJournal {
    fn append(&mut self, frame: &[u8]) -> io::Result<()> {
        let written = match self.write(self.length, frame) {
            // Redis closes a connection that has been idle for its `timeout`. The offset keeps a
            // second try from writing twice.
            Err(error) if error.is_connection_dropped() => self.write(self.length, frame),
            written => written,
        };
        written.map_err(io::Error::other)
    }

    /// Starts on a new connection, as Redis may have restarted while the old one was idle.
    fn replace(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.connection = None;
        self.write(0, bytes).map_err(io::Error::other)
    }

    fn gathering_time(&self) -> Duration {
        GATHERING_TIME
    }
}

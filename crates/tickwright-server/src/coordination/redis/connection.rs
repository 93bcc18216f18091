use std::io;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisError, RedisResult, ScriptInvocation,
    cmd,
};

use crate::model::Error;

/// How long Redis may take to connect or to answer. Several fit in a lease.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(1);
/// The least gap between two writes of one kind that requests wait for. A call costs Redis far more
/// than its bytes do, so a busy node sends many rooms' changes in one.
pub(super) const GATHERING_TIME: Duration = Duration::from_millis(40);
const BULK_TIME_LIMIT: Duration = Duration::from_secs(15);

/// A node's one shared connection to Redis. Only the heartbeat reconnects it, so while Redis is away
/// all else fails at once, and Redis cannot have restarted without this node knowing.
pub(super) struct RedisConnection {
    pub(super) client: Client,
    /// Starts every key. It holds the version of the layout of the keys, and the installation's id.
    pub(super) prefix: String,
    open: Mutex<Option<Open>>,
}

struct Open {
    connection: MultiplexedConnection,
    /// Since when Redis has had all that this node told it.
    since: Instant,
}

impl RedisConnection {
    pub(super) fn new(client: Client, installation: &str) -> RedisConnection {
        let prefix = format!("tickwright:1:{installation}:");
        RedisConnection { client, prefix, open: Mutex::default() }
    }

    pub(super) fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// Connects, unless the connection is open.
    pub(super) async fn reconnect(&self) -> RedisResult<()> {
        if self.open.lock().is_none() {
            let connection = self.connect(TIME_LIMIT).await?;
            *self.open.lock() = Some(Open { connection, since: Instant::now() });
        }
        Ok(())
    }

    /// For how long the connection has worked without a break; `None` while it is broken.
    pub(super) fn uptime(&self) -> Option<Duration> {
        self.open.lock().as_ref().map(|open| open.since.elapsed())
    }

    /// Notes that Redis may have missed something, though the connection is open.
    pub(super) fn reset_uptime(&self) {
        if let Some(open) = &mut *self.open.lock() {
            open.since = Instant::now();
        }
    }

    pub(super) async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        let result = command.query_async(&mut self.shared()?).await;
        self.close_on_error(result)
    }

    pub(super) async fn run<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> RedisResult<T> {
        let result = script.invoke_async(&mut self.shared()?).await;
        self.close_on_error(result)
    }

    /// Runs a script that carries journals. On a connection of its own, it holds up no heartbeat.
    pub(super) async fn run_bulky<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> RedisResult<T> {
        let mut connection = self.connect(BULK_TIME_LIMIT).await?;
        script.invoke_async(&mut connection).await
    }

    /// Reads one field of the hash whose key is `name`.
    pub(super) async fn field(&self, name: &str, field: &str) -> RedisResult<Option<String>> {
        self.query(cmd("HGET").arg(self.key(name)).arg(field)).await
    }

    /// Reads every value of the hash whose key is `name`.
    pub(super) async fn values(&self, name: &str) -> RedisResult<Vec<String>> {
        self.query(cmd("HVALS").arg(self.key(name))).await
    }

    /// Whether Redis is past its `maxmemory`. Scripts go on even then, so this asks outside of one.
    pub(super) async fn is_full(&self) -> RedisResult<bool> {
        let mut write = cmd("SET");
        write.arg((self.key("probe"), "", "PX", 1));
        match write.exec_async(&mut self.shared()?).await {
            Err(error) if error.code() == Some("OOM") => Ok(true),
            written => self.close_on_error(written).map(|()| false),
        }
    }

    /// Publishes to a channel that nobody hears, to learn whether that is allowed.
    pub(super) async fn publish_nothing(&self) -> RedisResult<()> {
        let mut connection = self.connect(TIME_LIMIT).await?;
        cmd("PUBLISH").arg(self.key("mailbox:")).arg("").exec_async(&mut connection).await
    }

    async fn connect(&self, time_limit: Duration) -> RedisResult<MultiplexedConnection> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIME_LIMIT))
            .set_response_timeout(Some(time_limit));
        self.client.get_multiplexed_async_connection_with_config(&config).await
    }

    fn shared(&self) -> RedisResult<MultiplexedConnection> {
        match &*self.open.lock() {
            Some(open) => Ok(open.connection.clone()),
            None => Err(io::Error::from(io::ErrorKind::NotConnected).into()),
        }
    }

    /// After a failover even a plain error, such as READONLY, calls for a new connection.
    fn close_on_error<T>(&self, result: RedisResult<T>) -> RedisResult<T> {
        if result.is_err() {
            *self.open.lock() = None;
        }
        result
    }
}

/// The node's heartbeat logs the cause, once.
impl From<RedisError> for Error {
    fn from(_: RedisError) -> Error {
        Error::unavailable("the server cannot reach the rest of its cluster")
    }
}

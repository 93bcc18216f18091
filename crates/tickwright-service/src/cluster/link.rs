//! The connection to Redis, and the scripts that are run there.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use redis::aio::MultiplexedConnection;
use redis::{
    AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisResult, Script, ScriptInvocation, cmd,
};

use crate::clock::millis;

/// How long Redis may take to connect or to answer. Several fit in a lease.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(1);
const BULK_TIME_LIMIT: Duration = Duration::from_secs(15);

macro_rules! scripts {
    ($($name:ident = $file:literal,)*) => {$(
        pub(super) static $name: LazyLock<Script> = LazyLock::new(|| {
            Script::new(concat!(include_str!("scripts/prelude.lua"), include_str!($file)))
        });
    )*};
}

scripts! {
    BEQUEATH = "scripts/bequeath.lua",
    CALL = "scripts/call.lua",
    CLAIM = "scripts/claim.lua",
    ENLIST = "scripts/enlist.lua",
    GOSSIP = "scripts/gossip.lua",
    JOURNAL = "scripts/journal.lua",
    LOCATE = "scripts/locate.lua",
    PAGE = "scripts/page.lua",
    PUBLISH = "scripts/publish.lua",
    RELEASE = "scripts/release.lua",
    SEAL = "scripts/seal.lua",
    SWAP = "scripts/swap.lua",
}

/// One shared connection. Only the heartbeat mends it, so while Redis is away all else fails at
/// once, and Redis cannot have restarted without this node knowing.
pub(super) struct Link {
    pub(super) client: Client,
    /// It holds the installation's id, and the version of the layout of the keys.
    pub(super) prefix: String,
    /// The connection, and since when Redis has had all that this node told it.
    connection: Mutex<Option<(MultiplexedConnection, Instant)>>,
}

impl Link {
    pub(super) fn new(client: Client, installation: &str) -> Link {
        Link {
            client,
            prefix: format!("tickwright:1:{installation}:"),
            connection: Mutex::default(),
        }
    }

    pub(super) fn key(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    pub(super) async fn mend(&self) -> RedisResult<()> {
        if self.lock().is_none() {
            let connection = self.connect(TIME_LIMIT).await?;
            *self.lock() = Some((connection, Instant::now()));
        }
        Ok(())
    }

    /// For how long it has worked without a break; none while it is broken.
    pub(super) fn unbroken(&self) -> Option<Duration> {
        self.lock().as_ref().map(|(_, since)| since.elapsed())
    }

    pub(super) fn note_break(&self) {
        self.lock().iter_mut().for_each(|(_, since)| *since = Instant::now());
    }

    pub(super) async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        self.watch(command.query_async(&mut self.connection()?).await)
    }

    pub(super) async fn run<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> RedisResult<T> {
        self.watch(script.invoke_async(&mut self.connection()?).await)
    }

    /// For a script that carries journals. On a connection of its own, it holds up no heartbeat.
    pub(super) async fn run_bulky<T: FromRedisValue>(
        &self,
        script: &ScriptInvocation<'_>,
    ) -> RedisResult<T> {
        script.invoke_async(&mut self.connect(BULK_TIME_LIMIT).await?).await
    }

    /// Whether this is the first node to ask for `name` in this long.
    pub(super) async fn take_turn(&self, name: &str, length: Duration) -> RedisResult<bool> {
        let turn = (self.key(name), "", "NX", "PX", millis(length));
        Ok(self.query::<Option<String>>(cmd("SET").arg(turn)).await?.is_some())
    }

    async fn connect(&self, time_limit: Duration) -> RedisResult<MultiplexedConnection> {
        let config = AsyncConnectionConfig::new()
            .set_connection_timeout(Some(TIME_LIMIT))
            .set_response_timeout(Some(time_limit));
        self.client.get_multiplexed_async_connection_with_config(&config).await
    }

    fn connection(&self) -> RedisResult<MultiplexedConnection> {
        let connection = self.lock().as_ref().map(|(connection, _)| connection.clone());
        Ok(connection.ok_or(std::io::Error::from(std::io::ErrorKind::NotConnected))?)
    }

    /// After a failover even a plain error, such as READONLY, calls for a new connection.
    fn watch<T>(&self, result: RedisResult<T>) -> RedisResult<T> {
        result.inspect_err(|_| *self.lock() = None)
    }

    fn lock(&self) -> MutexGuard<'_, Option<(MultiplexedConnection, Instant)>> {
        self.connection.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

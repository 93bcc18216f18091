use std::marker::PhantomData;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::{Arc, Mutex, Once, mpsc};
use std::thread::{self, JoinHandle};

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;
use tickwright_core::Game;
use tickwright_host::{Entrance, Host, HostConfig, JournalFile};
use tickwright_net::{Client, Feed, MatchResult};
use tickwright_service::{Assets, Hooks, ServeError, Server, ServerConfig};
use tokio::sync::oneshot;

use super::{Answer, Player, Relic, Wire, database, request, until};

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// A server on a port and a folder of its own. Dropping it stops it.
pub(crate) struct TestServer<G> {
    pub(crate) address: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
    pub(crate) data: Arc<TempDir>,
    pub(crate) config: ServerConfig,
    game: PhantomData<fn() -> G>,
}

/// A seat as the API gives it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Admission {
    pub(crate) id: String,
    pub(crate) code: String,
    pub(crate) seat: usize,
    pub(crate) team: Option<usize>,
    pub(crate) ticket: Option<String>,
    #[serde(default)]
    pub(crate) nodes: Vec<String>,
}

/// What every server of this process has logged.
pub(crate) fn log() -> String {
    String::from_utf8_lossy(&LOG.lock().unwrap()).into_owned()
}

/// Why a server with these settings does not start.
#[track_caller]
pub(crate) fn refusal(configure: impl FnOnce(&mut ServerConfig)) -> String {
    let (mut config, data) = (ServerConfig::default(), tempfile::tempdir().unwrap());
    (config.listen, config.data) = ((Ipv4Addr::LOCALHOST, 0).into(), data.path().into());
    configure(&mut config);
    let bound = database::block_on(Server::<Relic>::bind(config, Assets::default()));
    bound.err().expect("it is refused").to_string()
}

/// Shards with no service in front, and their journal at `path`.
pub(crate) fn host<G: Game>(path: &Path) -> Entrance<G> {
    let (journal, file) = JournalFile::open(path).unwrap();
    Host::start(&HostConfig::default(), journal, Box::new(file)).unwrap().0
}

impl<G: Game> TestServer<G> {
    /// A server with one shard and no page.
    pub(crate) fn start() -> Self {
        Self::with(|_| {})
    }

    pub(crate) fn with(configure: impl FnOnce(&mut ServerConfig)) -> Self {
        Self::serving(Assets::default(), configure)
    }

    pub(crate) fn serving(assets: Assets, configure: impl FnOnce(&mut ServerConfig)) -> Self {
        let data = tempfile::tempdir().unwrap().into();
        Self::launch(data, configure, async move |config| Server::bind(config, assets).await)
    }

    /// A server on a folder that may have been used before.
    pub(crate) fn on(data: Arc<TempDir>, assets: Assets) -> Self {
        Self::launch(data, |_| {}, async move |config| Server::bind(config, assets).await)
    }

    pub(crate) fn reconfigured(self, configure: impl FnOnce(&mut ServerConfig)) -> Self {
        Self::launch(self.stop(), configure, async |it| Server::bind(it, Assets::default()).await)
    }

    pub(crate) fn hooked(data: Arc<TempDir>, hooks: impl Hooks<G>) -> Self {
        Self::hooked_with(data, hooks, |_| {})
    }

    pub(crate) fn hooked_with(
        data: Arc<TempDir>,
        hooks: impl Hooks<G>,
        configure: impl FnOnce(&mut ServerConfig),
    ) -> Self {
        let bind = async |config| Server::bind_with_hooks(config, Assets::default(), hooks).await;
        Self::launch(data, configure, bind)
    }

    pub(crate) fn ask_to_stop(&mut self) {
        self.stop = None;
    }

    /// Stops it, and returns its folder.
    pub(crate) fn stop(self) -> Arc<TempDir> {
        self.data.clone()
    }

    pub(crate) fn restart<Next: Game>(self) -> TestServer<Next> {
        TestServer::on(self.stop(), Assets::default())
    }

    fn launch(
        data: Arc<TempDir>,
        configure: impl FnOnce(&mut ServerConfig),
        bind: impl AsyncFnOnce(ServerConfig) -> Result<Server<G>, ServeError> + Send + 'static,
    ) -> Self {
        static LOGGING: Once = Once::new();
        LOGGING.call_once(|| tracing_subscriber::fmt().with_writer(|| Log).with_ansi(false).init());
        let mut config = ServerConfig::default();
        (config.listen, config.data) = ((Ipv4Addr::LOCALHOST, 0).into(), data.path().into());
        config.host.shards = 1.try_into().unwrap();
        config.database_url = database::url_for(data.path());
        configure(&mut config);
        let kept = config.clone();

        let ((bound, address), (stop, stopped)) = (mpsc::channel(), oneshot::channel());
        let thread = thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
            runtime.unwrap().block_on(async {
                let server = bind(config).await.unwrap();
                bound.send(server.local_addr()).unwrap();
                server.run_until(async { stopped.await.unwrap_or(()) }).await;
            });
        });
        let (address, stop, thread) = (address.recv().unwrap(), Some(stop), Some(thread));
        TestServer { address, stop, thread, data, config: kept, game: PhantomData }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        request(self.address, &format!("GET {path}"), &[], "")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Answer {
        request(self.address, &format!("POST {path}"), &[], &body.to_string())
    }

    #[track_caller]
    pub(crate) fn create(&self, room: Value) -> Admission {
        serde_json::from_value(self.post("/api/rooms", room).json()).unwrap()
    }

    #[track_caller]
    pub(crate) fn join(&self, room: &Admission) -> Admission {
        let answer = self.post("/api/rooms/join", json!({ "code": room.code }));
        serde_json::from_value(answer.json()).unwrap()
    }

    /// The real client, on the `inputs` feed.
    pub(crate) fn player(&self, seat: &Admission) -> Player<G> {
        Player::new(self.address, seat.clone(), Feed::Inputs)
    }

    /// A socket with no client behind it, on the `snapshots` feed.
    pub(crate) fn wire(&self, seat: &Admission) -> Wire {
        Wire::open(self.address, seat, &Self::query(), &[])
    }

    pub(crate) fn query() -> String {
        Client::<G>::new(Feed::Snapshots).socket_query()
    }

    /// Makes a room and plays its match, alone, until the result is final.
    pub(crate) fn finish(&self, room: Value) -> (Admission, MatchResult) {
        let seat = self.create(room);
        let result = self.player(&seat).final_result();
        (seat, result)
    }

    /// Plays the first match of a room from each of `seats`, and gives it once it is stored.
    pub(crate) fn play(&self, seats: &[Admission]) -> Value {
        let mut players = Vec::from_iter(seats.iter().map(|seat| self.player(seat)));
        let path = format!("/api/matches/{}-1", seats[0].id);
        until("the match is stored", || {
            players.iter_mut().for_each(|player| _ = player.pump());
            self.get(&path).status == 200
        });
        self.get(&path).json()
    }

    /// The first match of a room and its replay, once they are stored.
    #[track_caller]
    pub(crate) fn stored(&self, room: &str) -> (Value, Vec<u8>) {
        let path = format!("/api/matches/{room}-1");
        until("the match is stored", || self.get(&path).status == 200);
        (self.get(&path).json(), self.get(&format!("{path}/replay")).bytes)
    }

    /// The ids in a page of matches.
    #[track_caller]
    pub(crate) fn listed(&self, query: &str) -> Vec<String> {
        let page = self.get(&format!("/api/matches{query}")).json();
        page["items"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["id"].as_str().unwrap().into())
            .collect()
    }

    /// Waits until `/readyz` names `cause`.
    #[track_caller]
    pub(crate) fn await_outage(&self, cause: &str) {
        until(&format!("it says that {cause}"), || self.get("/readyz").body.contains(cause));
        self.get("/readyz").assert_problem(503, "unavailable", cause);
    }

    #[track_caller]
    pub(crate) fn await_ready(&self) {
        until("it is ready", || self.get("/readyz").status == 200);
    }

    /// The value of a metric on each shard.
    pub(crate) fn metric(&self, name: &str) -> Vec<u64> {
        let (text, name) = (self.get("/metrics").body, format!("tickwright_{name}"));
        let lines = text.lines().filter(|line| line.split(['{', ' ']).next() == Some(&name));
        let values: Vec<u64> =
            lines.map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
        assert!(!values.is_empty(), "there is no {name} in:\n{text}");
        values
    }

    /// Waits until the shards hold just this many rooms and sockets.
    #[track_caller]
    pub(crate) fn await_counts(&self, rooms: u64, connections: u64) {
        let total = |name| self.metric(name).iter().sum::<u64>();
        until(&format!("there are {rooms} rooms and {connections} connections"), || {
            (total("rooms"), total("connections")) == (rooms, connections)
        });
    }
}

impl<G> Drop for TestServer<G> {
    fn drop(&mut self) {
        self.stop = None;
        let thread = self.thread.take().unwrap();
        assert!(thread.join().is_ok() || thread::panicking(), "the server panicked");
    }
}

impl Admission {
    /// The same room, with no seat.
    pub(crate) fn watching(&self) -> Admission {
        Admission { ticket: None, ..self.clone() }
    }
}

struct Log;

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

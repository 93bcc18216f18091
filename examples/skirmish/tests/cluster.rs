//! Friends play together through the API of three real nodes, of which one is killed.
#![cfg(unix)]

// The service's tests use the rest of these.
#[allow(dead_code)]
#[path = "../../../crates/tickwright-service/tests/service/harness"]
mod harness {
    pub(crate) mod events;
    pub(crate) mod http;
    pub(crate) mod player;
    pub(crate) mod services;
    pub(crate) mod wire;

    pub(crate) use http::Answer;
    pub(crate) use wire::Wire;

    pub(crate) use crate::cluster::{Admission, PATIENCE, until};
}

mod cluster {
    use std::io::{BufRead, BufReader};
    use std::net::SocketAddr;
    use std::process::{Child, Command, Stdio};
    use std::time::{Duration, Instant};

    use serde::Deserialize;
    use serde_json::{Value, json};
    use skirmish::Skirmish;
    use tempfile::TempDir;
    use tickwright_net::{Feed, Phase};

    use crate::harness::events::Events;
    use crate::harness::http::{Answer, request};
    use crate::harness::player::Player;
    use crate::harness::services::Services;

    pub(crate) const PATIENCE: Duration = Duration::from_secs(90);

    #[derive(Clone, Deserialize)]
    pub(crate) struct Admission {
        pub(crate) id: String,
        pub(crate) seat: usize,
        pub(crate) team: usize,
        pub(crate) ticket: Option<String>,
        pub(crate) nodes: Vec<String>,
    }

    /// A server's process. Dropping it kills it.
    struct Node {
        address: SocketAddr,
        process: Child,
        _data: TempDir,
    }

    struct Guest {
        address: SocketAddr,
        token: String,
    }

    #[track_caller]
    pub(crate) fn until(what: &str, mut done: impl FnMut() -> bool) {
        let start = Instant::now();
        while !done() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    impl Node {
        fn start(services: &Services) -> Node {
            let data = tempfile::tempdir().unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_skirmish"));
            command.args(["serve", "--log", "warn", "--listen", "127.0.0.1:0", "--data"]);
            command.arg(data.path()).envs(&services.env).env("RANKED_SECONDS", "12");
            let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
            let mut line = String::new();
            BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
            let address = line.split("http://").nth(1).unwrap().trim().parse().unwrap();
            Node { address, process, _data: data }
        }

        fn guest(&self) -> Guest {
            let grant = request(self.address, "POST /api/auth/guest", &[], "").json();
            Guest { address: self.address, token: grant["access_token"].as_str().unwrap().into() }
        }
    }

    impl Drop for Node {
        fn drop(&mut self) {
            self.process.kill().unwrap();
            self.process.wait().unwrap();
        }
    }

    impl Guest {
        fn ask(&self, line: &str, body: Value) -> Answer {
            let token = format!("authorization: Bearer {}", self.token);
            request(
                self.address,
                line,
                &[&token, "content-type: application/json"],
                &body.to_string(),
            )
        }

        fn get(&self, path: &str) -> Value {
            self.ask(&format!("GET {path}"), json!({})).json()
        }
    }

    /// Queues the friends' party and the strangers, and gives everyone's seat. The strangers claim a
    /// look that is not theirs.
    fn find_match(guests: &[Guest; 4]) -> [Admission; 4] {
        for guest in [&guests[2], &guests[0], &guests[3]] {
            let ticket = json!({ "queue": "ball", "options": { "look": "halo" } });
            guest.ask("POST /api/queue", ticket).assert_status(200);
        }
        let seats = || guests.each_ref().map(|guest| guest.get("/api/queue")["seat"].take());
        until("a match is made", || !seats().contains(&Value::Null));
        let seats = seats().map(|seat| serde_json::from_value::<Admission>(seat).unwrap());
        assert!(seats[0].team == seats[1].team && seats[0].team != seats[2].team);
        seats
    }

    fn sit_down(guests: &[Guest; 4], seats: &[Admission; 4]) -> [Player<Skirmish>; 4] {
        let connect =
            |at: usize| Player::new(guests[at].address, seats[at].clone(), Feed::Snapshots);
        let mut players = std::array::from_fn(connect);
        play_until("it has begun", &mut players, |player| player.tick() > 60);
        players
    }

    #[track_caller]
    fn play_until(
        what: &str,
        players: &mut [Player<Skirmish>],
        done: impl Fn(&Player<Skirmish>) -> bool,
    ) {
        until(what, || {
            players.iter_mut().for_each(|player| _ = player.pump());
            players.iter().all(&done)
        });
    }

    #[test]
    fn friends_queue_win_and_wear_what_they_buy_though_their_node_is_killed() {
        let services = Services::start();
        let mut nodes = Vec::from_iter((0..3).map(|_| Node::start(&services)));
        for node in &nodes {
            until("it is ready", || request(node.address, "GET /readyz", &[], "").status == 200);
        }
        let mut guests = [0, 1, 2, 0].map(|at| nodes[at].guest());
        let code = guests[0].ask("POST /api/party", json!({})).json()["code"].take();
        guests[1].ask("POST /api/party/join", json!({ "code": code })).assert_status(200);
        let seats = find_match(&guests);
        let mut players = sit_down(&guests, &seats);

        nodes.retain(|node| seats[0].nodes[0] != format!("http://{}", node.address));
        assert_eq!(nodes.len(), 2);
        for (at, (guest, player)) in guests.iter_mut().zip(&mut players).enumerate() {
            (guest.address, player.address) = (nodes[at % 2].address, nodes[at % 2].address);
        }
        let mut events = [0, 1].map(|at| Events::open(guests[at].address, &guests[at].token));
        play_until("it goes on elsewhere", &mut players, |player| {
            player.client.room().is_some_and(|room| room.epoch > 1 && room.phase == Phase::Playing)
        });
        players[2..].iter_mut().for_each(|stranger| stranger.client.leave());
        play_until("it is over", &mut players, |it| it.closed.is_some() || it.result().is_some());

        for (friend, events) in guests.iter().zip(&mut events) {
            events.find("result", |event| event["rewards_stored"] == true);
            assert_eq!(friend.get("/api/me/data")["data"]["coins"], 30);
        }
        let stored = guests[2].get(&format!("/api/matches/{}-1", seats[0].id));
        let changes =
            seats.each_ref().map(|it| stored["players"][it.seat]["rating_change"].clone());
        assert_eq!(changes, [117, 117, -118, -118]);
        guests[2].ask("POST /wear", json!("halo")).assert_problem(403, "refused", "too few coins");
        assert_eq!(guests[1].ask("POST /wear", json!("crown")).json()["coins"], 0);

        let seats = find_match(&guests);
        let players = sit_down(&guests, &seats);
        let seen = json!(players[2].state().unwrap());
        let looks = seats.map(|it| seen["ball"]["players"][it.seat]["look"].clone());
        assert_eq!(json!(looks), json!([null, "crown", null, null]));
    }
}

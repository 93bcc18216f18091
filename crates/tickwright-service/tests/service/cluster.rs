//! Several nodes in this process, on real services. Overtime's own tests kill and freeze real ones.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use redis::{FromRedisValue, ToRedisArgs};
use serde_json::{Value, json};
use tickwright_core::Ending;
use tickwright_net::{CloseReason, Phase};
use tickwright_service::{Assets, FinishedMatch, Hooks, Rooms, Server, ServerConfig};
use tickwright_toy::Toy;

use crate::harness::{
    Admission, Browser, Installation, PASSWORD, Player, SERVICES, Services, SmtpServer, TestServer,
    at_once, block_on, log, party_of, until,
};
use crate::keyed_rooms::{Channels, room_of};

impl Installation {
    /// Three nodes that start together on an empty database, and an administrator.
    fn three(&self, start: impl Fn() -> TestServer<Toy> + Sync) -> ([TestServer<Toy>; 3], Browser) {
        let nodes: [_; 3] = at_once(3, start).try_into().ok().unwrap();
        let admin = nodes[0].administrator();
        nodes.iter().for_each(TestServer::await_ready);
        assert_eq!(admin.get("/api/admin/nodes").column("id").len(), 3);
        (nodes, admin)
    }
}

fn via<G>(node: &TestServer<G>, browser: &Browser) -> Browser {
    Browser { address: node.address, ..browser.clone() }
}

fn against_a_bot(ticks: u32) -> Value {
    json!({ "bots": [{ "level": 0 }], "settings": { "length": ticks } })
}

fn has<G>(node: &TestServer<G>, seat: &Admission) -> bool {
    seat.nodes[0] == format!("http://{}", node.address)
}

fn total(nodes: &[TestServer<Toy>], metric: &str) -> u64 {
    nodes.iter().map(|node| node.metric(metric)[0]).sum()
}

#[test]
fn any_node_answers_any_request_and_players_go_straight_to_their_room() {
    let installation = Installation::new();
    let (nodes, admin) = installation.three(|| installation.node());
    let [a, b, c] = &nodes;
    let ada = via(b, &a.member("Ada")).refreshed();
    let rooms = [(); 6]
        .map(|()| via(a, &ada).create(json!({ "public": true, "settings": { "length": 30 } })));
    assert!(nodes.iter().all(|node| (1..=3).contains(&node.metric("rooms")[0])));
    until("every node lists them", || {
        nodes.iter().all(|it| it.get("/api/rooms").column("id").len() == 6)
    });
    let next = b.get("/api/rooms?limit=4").json()["next"].take();
    assert_eq!(
        c.get(&format!("/api/rooms?after={}", next.as_str().unwrap())).column("id").len(),
        2
    );

    let room = rooms.iter().find(|room| has(b, room)).unwrap();
    assert_eq!(c.get(&format!("/api/invitations/{}", room.code)).json()["players"], json!(["Ada"]));
    let friend = c.join(room);
    assert_eq!(
        via(a, &admin).get(&format!("/api/admin/rooms/{}", room.id)).json()["seats"][0]["name"],
        "Ada"
    );
    a.wire(&room.watching()).assert_closed(CloseReason::Moved, &room.nodes[0]);
    let misplaced = Admission {
        ticket: rooms.iter().find(|it| it.id != room.id).unwrap().ticket.clone(),
        ..room.clone()
    };
    a.wire(&misplaced).assert_closed(CloseReason::BadTicket, "not issued for this room");

    let (mut first, mut second) = (a.player(room), c.player(&friend));
    first.until("it is stored", |it| {
        second.pump().result().is_some() && it.result().is_some_and(|it| it.stored)
    });
    first.assert_undisturbed();
    assert_eq!((a.metric("ticks_total"), b.metric("ticks_total")), (vec![0], vec![30]));
    assert_eq!(a.stored(&room.id), c.stored(&room.id));

    let image = include_bytes!("samples/grey.jpg");
    let url = admin.send("PUT /api/admin/assets/stage", image).json()["url"].take();
    assert!(c.get(url.as_str().unwrap()).bytes == image);
}

#[test]
fn a_seat_is_found_and_taken_over_through_any_node_and_a_deleted_name_leaves_them_all() {
    let installation = Installation::new();
    let (nodes, _) = installation.three(|| installation.node());
    let ada = nodes[0].member("Ada");
    let room = ada.create(json!({ "settings": { "length": 5 } }));
    let elsewhere = nodes.iter().find(|node| !has(node, &room)).unwrap();
    let (ada, bo) = (via(elsewhere, &ada), elsewhere.guest());
    bo.ask("POST /api/rooms/join", json!({ "code": room.code })).assert_status(200);
    for player in [&ada, &bo] {
        assert_eq!(player.get("/api/me/seats").column("code"), [room.code.as_str()]);
    }

    let mut players = [&ada, &bo].map(|player| elsewhere.player(&player.resume(&room.id)));
    until("it has ended", || {
        players.each_mut().map(|it| it.pump().result().is_some()) == [true; 2]
    });
    ada.ask("DELETE /api/me", json!({ "password": PASSWORD })).assert_status(204);
    players[1].until("the name has gone", |it| it.result().unwrap().names[0] == "Deleted player");
    players[1].client.leave();
    players[1].until("it has left", |it| it.closed.is_some());
    until("the seat is not listed", || {
        let answer = bo.get("/api/me/seats");
        answer.status == 200 && answer.column("id").is_empty()
    });
}

#[test]
fn the_queue_and_a_ban_reach_across_nodes() {
    let installation = Installation::new();
    let (nodes, admin) = installation.three(|| installation.node());
    let (ada, cheat) = (nodes[0].guest(), nodes[1].guest());
    for (node, player) in [(0, &ada), (2, &ada), (1, &cheat)] {
        via(&nodes[node], player).call("POST /api/queue").assert_status(200);
    }
    let seats = [ada.await_seat(), cheat.await_seat()];
    assert_eq!((&seats[0].id, total(&nodes, "rooms")), (&seats[1].id, 1));

    let (owner, other) =
        (nodes.iter().find(|it| has(it, &seats[0])), nodes.iter().find(|it| !has(it, &seats[0])));
    let mut wire = owner.unwrap().wire(&seats[1]).admitted();
    let ban = format!("PUT /api/admin/players/{}/ban", cheat.id);
    via(other.unwrap(), &admin).ask(&ban, json!({ "reason": "cheating" })).assert_status(204);
    wire.assert_closed(CloseReason::SignedOut, "banned");
}

#[test]
fn events_cross_nodes_and_a_page_is_told_to_catch_up_after_redis_has_been_away() {
    let services = Services::start();
    let installation = Installation::on(&services);
    let (nodes, _) = installation.three(|| installation.node());
    let (ada, bo) = (nodes[0].guest(), nodes[1].guest());
    party_of(&[&ada, &bo]);
    let mut sockets = [ada.events(), via(&nodes[2], &bo).events()];
    for text in ["one", "two"] {
        ada.say("party", text);
        for socket in &mut sockets {
            assert_eq!(socket.await_any("chat")["message"]["text"], text, "each comes once");
        }
    }

    services.control("stop", "redis");
    ada.say("party", "missed");
    services.control("start", "redis");
    sockets[1].await_any("sync");
    assert_eq!(bo.get("/api/chat/party").column("text"), ["missed", "two", "one"]);
    via(&nodes[0], &bo).call("POST /api/auth/logout").assert_status(204);
    until("the socket has closed", || sockets[1].next().is_none());
}

#[derive(Clone, Default)]
struct Ear(Arc<Mutex<Vec<String>>>);

impl Hooks<Toy> for Ear {
    async fn finished(
        &self,
        it: &FinishedMatch,
        _: &Rooms<Toy>,
    ) -> Result<(), Box<dyn Error + Send + Sync>> {
        tokio::time::sleep(Duration::from_millis(200)).await;
        self.0.lock().unwrap().push(it.id.to_string());
        Ok(())
    }
}

#[test]
fn each_mail_and_each_finished_match_is_claimed_by_one_node() {
    let (installation, smtp, ear) =
        (Installation::new(), SmtpServer::start("451 not yet"), Ear::default());
    let (nodes, admin) = installation.three(|| {
        TestServer::hooked_with(tempfile::tempdir().unwrap().into(), ear.clone(), |config| {
            installation.configure(config);
            config.smtp_url = Some(smtp.url.clone());
        })
    });
    let mut players = Vec::new();
    for (number, node) in nodes.iter().cycle().take(9).enumerate() {
        let change = json!({ "email": format!("{number}@example.org"), "password": PASSWORD });
        via(node, &admin).ask("PUT /api/me/email", change).assert_status(204);
        players.push(node.player(&node.create(against_a_bot(3))));
    }
    *smtp.reply.lock().unwrap() = "250 ok";
    until("all are done with", || {
        players.iter_mut().for_each(|player| _ = player.pump());
        let left = "SELECT 1 FROM outbox WHERE state <> 'sent' UNION SELECT 1 FROM unheard_matches";
        nodes[0].listed("").len() == 9 && nodes[0].sql(left).is_empty()
    });
    assert_eq!((smtp.inbox.lock().unwrap().len(), ear.0.lock().unwrap().len()), (9, 9));
}

#[test]
fn draining_hands_matches_over_and_loses_no_tick() {
    let installation = Installation::new();
    let (nodes, admin) = installation.three(|| installation.node());
    let mut players = [(); 3].map(|()| nodes[0].player(&nodes[0].create(against_a_bot(400))));
    let all = |players: &mut [Player<Toy>], done: fn(&Player<Toy>) -> bool| {
        until("every match gets there", || {
            players.iter_mut().map(|it| done(it.pump())).filter(|it| *it).count() == 3
        });
    };
    all(&mut players, |player| player.tick() > 10);
    let busy = nodes.iter().max_by_key(|node| node.metric("rooms")).unwrap();
    let (listed, moved) = (admin.get("/api/admin/nodes"), busy.metric("rooms")[0]);
    let index =
        listed.column("url").iter().position(|url| *url == format!("http://{}", busy.address));
    let drain = format!("PUT /api/admin/nodes/{}/drain", listed.column("id")[index.unwrap()]);
    admin.ask(&drain, json!({ "draining": true })).assert_status(204);

    all(&mut players, |player| {
        player.result().is_some_and(|it| it.stored && it.ending == Ending::Result)
    });
    assert_eq!(
        (total(&nodes, "ticks_total"), total(&nodes, "rooms_recovered_total")),
        (1200, moved)
    );
    assert!(!has(busy, &busy.create(json!({}))) && busy.metric("rooms") == [0]);
}

#[test]
fn a_rolling_restart_that_waits_for_readiness_leaves_the_rooms_spread() {
    let installation = Installation::new();
    let (nodes, _) = installation.three(|| installation.node());
    for _ in 0..150 {
        nodes[0].create(json!({}));
    }
    let mut nodes = Vec::from(nodes);
    for _ in 0..3 {
        drop(nodes.remove(0));
        nodes.push(installation.node());
        nodes[2].await_ready();
    }
    until("every room is back", || total(&nodes, "rooms") == 150);
    let rooms = Vec::from_iter(nodes.iter().map(|node| node.metric("rooms")[0]));
    assert!(rooms.iter().all(|rooms| *rooms <= 100), "{rooms:?}");
}

#[test]
fn a_node_whose_rules_no_other_has_lets_its_match_finish() {
    let installation = Installation::new();
    let new = installation.node::<Toy<false, 2>>();
    let mut old = TestServer::<Toy>::with(|config| {
        installation.configure(config);
        config.drain = None;
    });
    let seat = old.create(against_a_bot(420));
    let mut player = Player::<Toy>::new(
        new.address,
        Admission { nodes: vec![], ..seat.clone() },
        Default::default(),
    );
    player.play(1);
    old.ask_to_stop();
    assert_eq!(
        (player.final_result().ending, player.client.room().unwrap().epoch),
        (Ending::Result, 1)
    );
    assert_eq!(new.stored(&seat.id).0["ticks"], 420);
}

#[test]
fn nodes_that_drain_together_finish_their_matches_rather_than_leave_them_to_other_rules() {
    let installation = Installation::new();
    let _new = installation.node::<Toy<false, 2>>();
    let mut old = [(); 2].map(|()| {
        TestServer::<Toy>::with(|config| {
            installation.configure(config);
            config.drain = None;
        })
    });
    until("they are steady", || {
        old.iter().all(|node| node.get("/api/invitations/x").status == 404)
    });
    let mut players = [(); 2].map(|()| old[0].player(&old[0].create(against_a_bot(300))));
    players.iter_mut().for_each(|player| player.play(1));
    old.iter_mut().for_each(TestServer::ask_to_stop);
    let is_final = |player: &mut Player<Toy>| player.pump().result().is_some_and(|it| it.stored);
    until("both have ended", || players.each_mut().map(is_final) == [true; 2]);
    assert!(players.iter().all(|player| player.result().unwrap().ending == Ending::Result));
}

#[test]
fn a_node_that_is_fenced_stores_nothing_and_its_match_is_stored_by_its_successor() {
    let installation = Installation::new();
    let node = installation.node::<Toy>();
    let seat = node.create(against_a_bot(60));
    node.sql("DELETE FROM epochs");
    let mut player = node.player(&seat);
    assert_eq!(
        (player.final_result().ending, player.client.room().unwrap().epoch),
        (Ending::Result, 2)
    );
    assert_eq!(
        (node.sql("SELECT epoch FROM epochs"), node.listed("").len()),
        (vec!["2".into()], 1)
    );
}

/// A journal's frame of one record that a later release wrote, of a kind that may be skipped.
const SKIPPABLE: &[u8] = b"\x0e\0\0\0\x1a\x86\x5a\x56\xc8\0\0\0\0\0\0\0\0\x01\x03new";
/// A journal's frame of one record that a later release wrote, of a kind that must be understood.
const UNREADABLE: &[u8] = b"\x0e\0\0\0\x47\x2c\x71\xf8\x07\0\0\0\0\0\0\0\0\x01\x03new";

/// The keys in Redis of one node's installation.
struct Keys {
    redis: redis::Connection,
    prefix: String,
}

impl Keys {
    fn of(node: &TestServer<Toy>) -> Keys {
        let installation = node.sql("SELECT value FROM settings WHERE name = 'installation'");
        let client = redis::Client::open(SERVICES.env["TICKWRIGHT_REDIS_URL"].as_str()).unwrap();
        let prefix = format!("tickwright:1:{}:", installation[0]);
        Keys { redis: client.get_connection().unwrap(), prefix }
    }

    fn run<T: FromRedisValue>(&mut self, command: &str, key: &str, rest: impl ToRedisArgs) -> T {
        let key = format!("{}{key}", self.prefix);
        redis::cmd(command).arg(key).arg(rest).query(&mut self.redis).unwrap()
    }
}

#[test]
fn a_room_whose_journal_is_from_a_later_release_is_taken_over_only_if_it_can_be_read() {
    let installation = Installation::new();
    let first = installation.node::<Toy>();
    let mut keys = Keys::of(&first);
    let [readable, unreadable] = [(); 2].map(|()| first.create(json!({})));
    drop(first);
    let mut extend = |room: &Admission, frame: &[u8]| {
        let mut journal: Vec<u8> = keys.run("HGET", "orphans", &room.id);
        journal.extend(frame);
        keys.run::<()>("HSET", "orphans", (&room.id, &journal));
        journal
    };
    extend(&readable, SKIPPABLE);
    let journal = extend(&unreadable, UNREADABLE);

    let second = installation.node::<Toy>();
    let invitation = |room: &Admission| second.get(&format!("/api/invitations/{}", room.code));
    until("the readable room is back", || invitation(&readable).status == 200);
    assert_eq!(second.metric("rooms"), [1]);
    invitation(&unreadable).assert_status(503);
    assert_eq!(keys.run::<Vec<u8>>("HGET", "orphans", &unreadable.id), journal);
    assert_eq!(keys.run::<Option<String>>("HGET", "owners", &unreadable.id), None);
    let log = log();
    let is_about_it =
        |line: &&str| line.contains(&unreadable.id) && line.contains("left for another");
    assert_eq!(log.lines().filter(is_about_it).count(), 1);
}

#[test]
fn a_dead_node_whose_journal_cannot_be_read_is_left_whole_for_a_node_that_can() {
    const DEAD: i64 = 424_242;
    let installation = Installation::new();
    let node = installation.node::<Toy>();
    let mut keys = Keys::of(&node);
    let journal = [b"TWJL\x01\0", UNREADABLE].concat();
    keys.run::<()>("SET", &format!("journal:{DEAD}"), &journal);
    keys.run::<()>("ZADD", "leases", (1, DEAD));

    let is_about_it = |line: &str| line.contains("left for another") && line.contains("=424242");
    until("the node says so", || log().lines().any(is_about_it));
    assert_eq!(keys.run::<Vec<u8>>("GET", &format!("journal:{DEAD}"), None::<u8>), journal);
    assert_eq!(keys.run::<Option<i64>>("ZSCORE", "leases", DEAD), Some(0));
}

#[test]
fn one_command_moves_an_installation_with_its_sign_ins_and_its_running_match() {
    let single = TestServer::<Toy>::with(|config| config.database_url = None);
    let admin = single.administrator();
    let (finished, running) = (admin.create(against_a_bot(5)), admin.create(against_a_bot(240)));
    single.player(&finished).final_result();
    admin
        .send("PUT /api/admin/assets/stage", include_bytes!("samples/grey.jpg"))
        .assert_status(200);
    admin
        .ask("PUT /api/me/email", json!({ "email": "a@example.org", "password": PASSWORD }))
        .assert_status(204);
    until("the mail is sent", || admin.get("/api/admin/mail").column("state") == ["sent"]);
    party_of(&[&admin]);
    let said = json!({ "message": admin.say("party", "hello")["id"] });
    admin.ask("POST /api/me/reports", said).assert_status(204);
    single.sql(&format!("INSERT INTO saved_data VALUES ('{}', 3, '[7]')", admin.id));
    let asset = admin.get("/api/assets").column("url").remove(0);
    let replay = format!("/api/matches/{}-1/replay", finished.id);
    let paths = [
        "/api/me",
        "/api/me/matches",
        "/api/me/data",
        "/api/party",
        "/api/chat/party",
        "/api/admin/reports",
        "/api/admin/log",
        "/api/admin/mail",
        &replay,
        asset.as_str().unwrap(),
    ];
    let (before, mut player) = (paths.map(|path| admin.get(path).bytes), single.player(&running));
    player.play(10);

    let (installation, mut config) = (Installation::new(), single.config.clone());
    installation.configure(&mut config);
    let migrate =
        || block_on(tickwright_service::migrate(&config, &|_| {})).map_err(|it| it.to_string());
    assert!(migrate().unwrap_err().contains("another server"));
    let data = single.stop();
    // A first try reaches storage that takes the mark and no replay.
    let (broken, mut mistaken) = (tempfile::tempdir().unwrap(), config.clone());
    std::fs::write(broken.path().join("replays"), "").unwrap();
    mistaken.storage_url = Some(format!("file://{}", broken.path().display()));
    block_on(tickwright_service::migrate(&mistaken, &|_| {})).unwrap_err();
    assert_eq!(migrate().map(|done| (done.files, done.unreadable_files)), Ok((2, 0)));
    assert!(migrate().unwrap_err().contains("already has players"));

    let other = installation.node::<Toy>();
    assert_eq!(paths.map(|path| via(&other, &admin).get(path).bytes), before);
    assert_eq!(via(&other, &admin).say("party", "again")["id"], 2);
    let node =
        TestServer::<Toy>::hooked_with(data, Ear::default(), |it| installation.configure(it));
    player.address = node.address;
    player.until("it goes on", |it| it.client.room().unwrap().phase == Phase::Countdown);
    assert_eq!((player.final_result().ending, other.listed("").len()), (Ending::Result, 2));
    via(&other, &admin).refreshed().call("DELETE /api/admin/assets/stage").assert_status(204);
}

#[test]
fn a_half_configured_cluster_is_refused_with_the_reason_and_no_password() {
    let (installation, data) = (Installation::new(), tempfile::tempdir().unwrap());
    drop(installation.node::<Toy>());
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let elsewhere = Installation::new().storage;
    type Spoil<'a> = &'a dyn Fn(&mut ServerConfig);
    let cases: [(Spoil, _); 13] = [
        (&|it| it.database_url = None, "cannot share SQLite"),
        (&|it| it.storage_url = None, "needs --storage-url"),
        (&|it| it.storage_url = Some(elsewhere.clone()), "not this database's"),
        (&|it| it.storage_url = Some("ftp://u:hunter2@x".into()), "s3://BUCKET"),
        (&|it| it.listen = ([0, 0, 0, 0], 0).into(), "needs --node-url"),
        (&|it| it.public_url = "https://game.example".parse().ok(), "https --node-url"),
        (
            &|it| (it.redis_url, it.node_url) = (None, "http://a.example".parse().ok()),
            "needs --redis-url",
        ),
        (&|it| it.redis_url = Some(format!("redis://:hunter2@{closed}")), "Redis failed"),
        (&|it| it.redis_url = Some(format!("redis://:a/hunter2@{closed}")), "/ as %2F"),
        (&|it| it.database_url = Some(format!("postgres://u:1/hunter2@{closed}")), "/ as %2F"),
        (&|it| it.smtp_url = Some(format!("smtps://u:hunter2#@{closed}")), "of --smtp-url"),
        (&|it| it.redis_url = Some("hunter2".into()), "redis://HOST"),
        (&|it| it.database_url = Some(format!("postgres://u:hunter2@{closed}/x")), "refused"),
    ];
    for (spoil, cause) in cases {
        let mut config = ServerConfig::default();
        (config.listen, config.data) = (([127, 0, 0, 1], 0).into(), data.path().into());
        installation.configure(&mut config);
        spoil(&mut config);
        let shown = format!("{config:?}");
        let refusal =
            block_on(Server::<Toy>::bind(config, Assets::default())).err().unwrap().to_string();
        assert!(refusal.contains(cause) && !(shown + &refusal).contains("hunter2"), "{refusal}");
    }
}

#[test]
fn a_key_leads_to_one_room_whichever_nodes_are_asked_at_once() {
    let installation = Installation::new();
    let (nodes, _) = installation.three(|| {
        let data = tempfile::tempdir().unwrap().into();
        TestServer::hooked_with(data, Channels, |config| installation.configure(config))
    });
    let turns = Mutex::new(nodes.iter().cycle());
    let rooms = at_once(12, || {
        let node = turns.lock().unwrap().next().unwrap();
        room_of(node, "red")
    });
    assert!(rooms.iter().all(|room| *room == rooms[0]), "{rooms:?}");
    until("the spare rooms are closed", || total(&nodes, "rooms") == 1);
}

use redis::{Connection, FromRedisValue};
use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{Installation, LEAVE, Services, log, until};

fn connect(installation: &Installation) -> Connection {
    redis::Client::open(installation.redis.as_str()).unwrap().get_connection().unwrap()
}

fn run<T: FromRedisValue>(redis: &mut Connection, line: &str) -> T {
    let (name, arguments) = line.split_once(' ').unwrap();
    redis::cmd(name).arg(Vec::from_iter(arguments.split(' '))).query(redis).unwrap()
}

#[test]
fn a_redis_that_is_out_of_memory_lets_rooms_move_and_end_and_then_recovers() {
    let services = Services::start();
    let installation = Installation::on(&services);
    let (node, mut redis) = (installation.node::<Toy>(), connect(&installation));
    let rooms = [(); 3].map(|()| node.create(json!({})));
    run::<()>(&mut redis, "CONFIG SET maxmemory 1");
    node.await_outage("Redis is out of memory");
    node.post("/api/rooms", json!({})).assert_problem(503, "unavailable", "out of memory");

    drop(node);
    let node = installation.node::<Toy>();
    for room in &rooms {
        until("it is back", || node.get(&format!("/api/invitations/{}", room.code)).status == 200);
        node.wire(room).admitted().send(LEAVE);
    }
    until("Redis holds nothing of them", || {
        let mut keys = |name| run::<Vec<String>>(&mut redis, &format!("KEYS *:{name}"));
        let (lists, journals) = ([keys("cards"), keys("orphans")].concat(), keys("journal:*"));
        let is_empty = |key: &String| run::<usize>(&mut redis, &format!("STRLEN {key}")) == 6;
        lists.is_empty() && journals.iter().all(is_empty)
    });
    run::<()>(&mut redis, "CONFIG SET maxmemory 0");
    node.await_ready();
    until("a room opens", || node.post("/api/rooms", json!({})).status == 201);
}

#[test]
fn a_user_without_channels_is_named_until_it_has_them() {
    let services = Services::start();
    let mut installation = Installation::on(&services);
    let mut redis = connect(&installation);
    run::<()>(&mut redis, "ACL SETUSER game on >word ~* resetchannels +@all");
    installation.redis = installation.redis.replace("//", "//game:word@");
    let node = installation.node::<Toy>();
    node.await_outage("Redis does not let this node use channels");
    assert!(log().contains("its user needs &tickwright:*"));
    run::<()>(&mut redis, "ACL SETUSER game &tickwright:*");
    node.await_ready();
}

#[test]
fn a_connection_that_redis_closed_for_being_idle_is_no_outage_of_the_journal() {
    let services = Services::start();
    let installation = Installation::on(&services);
    let node = installation.node::<Toy>();
    node.await_ready();
    run::<()>(&mut connect(&installation), "CONFIG SET timeout 1");
    let clients = || run::<String>(&mut connect(&installation), "CLIENT LIST");
    // What is left is the heartbeat's, the mailbox's and this test's.
    until("the journal's is closed", || clients().lines().count() == 3);

    node.create(json!({}));
    node.get("/readyz").assert_status(200);
    // A journal that had failed would have been written afresh.
    assert!(run::<String>(&mut connect(&installation), "INFO commandstats").contains("_append:"));
}

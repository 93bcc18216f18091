//! Arranging a private match.

use serde_json::{Value, json};

use crate::harness::{Browser, Club, TestServer, at_once, club};

fn lobby_of(members: &[&Browser]) -> Value {
    let join = json!({ "code": members[0].call("POST /api/lobby").json()["code"] });
    for member in &members[1..] {
        member.ask("POST /api/lobby/join", join.clone()).assert_status(200);
    }
    join
}

fn column(lobby: &Value, list: &str, field: &str) -> Value {
    lobby[list].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn the_teams_options_bots_and_settings_that_were_picked_are_those_that_play() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    lobby_of(&[&ada, &bo]);
    let start = || ada.call("POST /api/lobby/start");
    assert_eq!(column(&bo.get("/api/lobby").json(), "members", "team"), json!([0, 1]));
    bo.ask("PUT /api/lobby/me", json!({ "team": 0, "options": 77, "ready": true }))
        .assert_status(200);
    start().assert_problem(409, "conflict", "not even");
    let change = json!({ "settings": { "ticks": 12 }, "bots": [{ "level": 0 }, { "level": 0 }] });
    let changed = ada.ask("PUT /api/lobby", change);
    assert_eq!(column(&changed.json(), "bots", "team"), json!([1, 1]));
    assert_eq!(changed.json()["options"], 0, "nobody is shown another's options");
    start().assert_problem(409, "conflict", "Bo is not ready");

    bo.ask("PUT /api/lobby/me", json!({ "ready": true })).assert_status(200);
    let mut events = bo.events();
    let mut statuses = at_once(2, || start().status);
    statuses.sort();
    assert_eq!(statuses, [200, 409]);
    events.await_any("lobby");
    server.await_counts(1, 0);

    let server = TestServer::hooked(server.stop(), Club::default());
    let players = [&ada, &bo].map(|it| Browser { address: server.address, ..it.clone() });
    let lobby = players[1].get("/api/lobby").json();
    let stored = server.play(&players.map(|it| it.resume(lobby["room"].as_str().unwrap())));
    assert_eq!(
        column(&stored, "players", "name"),
        json!(["Ada", "Computer 2", "Bo", "Computer 4"])
    );
    assert_eq!(column(&stored, "players", "score"), json!([77, 0, 77, 0]));
    assert_eq!(
        json!([stored["ticks"], stored["ranked"], server.listed("")]),
        json!([12, false, []])
    );
    assert_eq!(column(&lobby, "members", "ready"), json!([false, false]));
}

#[test]
fn only_the_host_changes_removes_and_starts_and_a_bad_change_changes_nothing() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    let join = lobby_of(&[&ada, &bo]);
    let remove = |player: &Browser| format!("DELETE /api/lobby/members/{}", player.id);
    for line in ["PUT /api/lobby", "POST /api/lobby/start", &remove(&ada)] {
        bo.call(line).assert_problem(403, "not_leader", "host");
    }
    let before = ada.get("/api/lobby").json();
    for (change, cause) in [
        (json!({ "settings": { "ticks": 0 } }), "a match takes a tick"),
        (json!({ "settings": { "tocks": 1 } }), "tocks"),
        (json!({ "settings": { "ticks": 5 }, "bots": [{ "level": 3 }] }), "no bot of level 3"),
        (json!({ "bots": [{ "level": 0, "team": 2 }] }), "no team 2"),
        (json!({ "bots": vec![json!({ "level": 0 }); 3] }), "takes 4 players"),
    ] {
        let refusal = ada.ask("PUT /api/lobby", change);
        assert!(matches!(refusal.status, 400 | 409) && refusal.body.contains(cause), "{refusal:?}");
    }
    bo.ask("PUT /api/lobby/me", json!({ "team": 2 })).assert_problem(
        400,
        "invalid_request",
        "no team",
    );
    assert_eq!(ada.get("/api/lobby").json(), before);

    bo.ask("PUT /api/lobby/me", json!({ "options": 500, "ready": true })).assert_status(200);
    ada.call("POST /api/lobby/start").assert_problem(403, "refused", "Bo: that bid needs a star");
    ada.call(&remove(&bo)).assert_status(204);
    bo.ask("POST /api/lobby/join", join).assert_problem(403, "forbidden", "removed");
    bo.get("/api/lobby").assert_problem(404, "not_in_lobby", "not in a lobby");
    ada.call("POST /api/lobby/start").assert_problem(409, "conflict", "needs 2 players");
}

#[test]
fn a_bot_makes_way_for_a_person_and_the_next_to_have_come_hosts() {
    let server = club();
    let [a, b, c, d, e] = [(); 5].map(|()| server.guest());
    let join = lobby_of(&[&a, &b, &c]);
    a.ask("PUT /api/lobby", json!({ "bots": [{ "level": 0 }] })).assert_status(200);
    let full = d.ask("POST /api/lobby/join", join.clone()).json();
    assert_eq!(json!([column(&full, "members", "team"), full["bots"]]), json!([[0, 1, 0, 1], []]));
    e.ask("POST /api/lobby/join", join.clone()).assert_problem(409, "conflict", "takes 4");
    e.ask("POST /api/party/join", join.clone()).assert_problem(404, "not_found", "no such party");
    assert_eq!(
        a.ask("POST /api/lobby/join", join).json()["host"],
        a.id,
        "a reload changes nothing"
    );

    a.call("DELETE /api/lobby").assert_status(204);
    let alone = b.ask("PUT /api/lobby", json!({ "settings": { "teams": 0 } })).json();
    assert_eq!(column(&alone, "members", "team"), json!([null, null, null]));
}

//! What a game keeps for each player.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;
use tickwright_service::Assets;

use crate::harness::{
    Browser, Club, Doubles, PASSWORD, TestServer, at_once, block_on, club, until,
};

#[test]
fn a_reward_is_given_once_however_often_the_hook_is_called_and_the_page_is_told() {
    let hooks = Club::default();
    hooks.failures.store(1000, SeqCst);
    let server = TestServer::<Doubles>::hooked(tempfile::tempdir().unwrap().into(), hooks.clone());
    let ada = server.guest();
    assert_eq!(ada.get("/api/me/data").json(), json!({ "version": 0, "data": null }));
    let mut events = ada.events();
    let room = ada.create(json!({ "options": 1, "bots": [{ "level": 0 }] }));
    let id = server.play(std::slice::from_ref(&room))["id"].take();
    let result = json!({ "type": "result", "match_id": id, "rewards_stored": false });
    assert_eq!(events.await_any("result"), result);
    until("the hook has paid and failed twice", || hooks.failures.load(SeqCst) <= 998);
    assert_eq!(server.stored(&room.id).0["rewards_stored"], false);

    let server = TestServer::<Doubles>::hooked(server.stop(), hooks.clone());
    let ada = Browser { address: server.address, ..ada };
    let mut events = ada.events();
    hooks.failures.store(0, SeqCst);
    assert_eq!(events.await_any("result")["rewards_stored"], true);
    let saved = ada.get("/api/me/data").json();
    assert_eq!(json!([saved["version"], saved["data"]["coins"]]), json!([1, 10]));
    assert_eq!(server.stored(&room.id).0["rewards_stored"], true);
}

#[test]
fn twenty_purchases_at_once_spend_each_coin_once() {
    let server = club();
    let ada = server.guest();
    ada.ask("POST /set", json!({ "coins": 35 })).assert_status(200);
    let bid = || ada.ask("POST /api/rooms", json!({ "options": 400 }));
    bid().assert_problem(403, "refused", "needs a star");
    let mut events = ada.events();
    let statuses = at_once(20, || ada.call("POST /buy").status);
    assert_eq!(
        [200, 403].map(|it| statuses.iter().filter(|status| **status == it).count()),
        [3, 17]
    );
    events.await_any("data");
    let data = json!({ "coins": 5, "stars": 3, "note": "" });
    assert_eq!(ada.get("/api/me/data").json(), json!({ "version": 4, "data": data }));
    bid().assert_status(201);
    server.post("/buy", json!({})).assert_status(401);
}

#[test]
fn data_that_is_too_large_or_of_another_type_is_refused_and_nothing_is_lost() {
    let server = club();
    let ada = server.guest();
    let set_note = |note: String| ada.ask("POST /set", json!({ "note": note }));
    set_note("\0é".into()).assert_status(200);
    set_note("x".repeat(32 << 10)).assert_problem(413, "too_large", "65536 bytes");
    assert_eq!(ada.get("/api/me/data").json()["data"]["note"], "\0é\0é");
    server.sql(r#"UPDATE saved_data SET data = '{"coins":"many"}'"#);
    ada.call("POST /buy").assert_problem(500, "internal", "does not fit the game's type");
    assert_eq!(ada.get("/api/me/data").json()["data"], json!({ "coins": "many" }));
}

#[test]
fn it_follows_a_guest_who_registers_and_goes_with_the_account() {
    let server = club();
    let guest = server.guest();
    server.play(&[guest.create(json!({ "options": 1, "bots": [{ "level": 0 }] }))]);
    until("it is paid", || guest.get("/api/me/data").json()["version"] == 1);
    guest.after("register", json!({ "name": "Ada", "password": PASSWORD }));
    let ada = server.login("Ada");
    assert_eq!(ada.get("/api/me/data").json()["data"]["coins"], 10);
    ada.ask("DELETE /api/me", json!({ "password": PASSWORD })).assert_status(204);
    let left = "SELECT player FROM saved_data UNION SELECT player FROM saved_data_receipts";
    assert!(server.sql(left).is_empty());
}

#[test]
fn it_is_in_a_backup() {
    let data = tempfile::tempdir().unwrap().into();
    let server =
        TestServer::<Doubles>::hooked_with(data, Club::default(), |it| it.database_url = None);
    let ada = server.guest();
    ada.ask("POST /set", json!({ "coins": 7 })).assert_status(200);
    let out = Arc::new(tempfile::tempdir().unwrap());
    block_on(tickwright_service::back_up(&server.config, out.path(), &|_| {})).unwrap();
    let restored = TestServer::<Doubles>::on(out, Assets::default());
    let ada = Browser { address: restored.address, ..ada };
    assert_eq!(ada.get("/api/me/data").json()["data"]["coins"], 7);
}

//! What a server makes of the rooms that the one before it left.

use std::fs;
use std::time::Duration;

use serde_json::json;
use tickwright_core::{Ending, Replay, Verdict};
use tickwright_net::{CloseReason, Link, Phase};
use tickwright_service::Assets;
use tickwright_toy::Toy;

use crate::harness::{HEARTBEAT, Relic, TestServer, until};

#[test]
fn a_match_goes_on_from_its_very_last_tick_and_a_waiting_room_keeps_its_code() {
    let server = TestServer::<Toy>::start();
    let (playing, waiting) =
        (server.create(json!({ "bots": [{ "level": 0 }] })), server.create(json!({})));
    let mut player = server.player(&playing);
    player.play(30);
    let server = server.restart::<Toy>();
    player.address = server.address;
    player.until("it is told of the restart", |it| it.client.link() == Link::Reconnecting);
    let last_seen = player.tick();

    assert_eq!((server.metric("rooms_recovered_total"), server.join(&waiting).seat), (vec![2], 1));
    player.until("the countdown", |it| it.client.room().unwrap().phase == Phase::Countdown);
    player.until("play goes on", |it| it.client.room().unwrap().phase == Phase::Playing);
    assert!(player.tick() >= last_seen);
    player.play(70);
    assert_eq!((player.client.room().unwrap().epoch, player.client.stats().desyncs), (2, 0));
    assert_eq!(server.get("/api/rooms").json()["items"][0]["id"], playing.id);
}

#[test]
fn changed_rules_make_a_running_match_no_contest_and_keep_every_tick_of_its_replay() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }] }));
    server.create(json!({ "public": true }));
    let mut player = server.player(&room);
    player.play(70);
    let ticks_run = server.metric("ticks_total")[0];

    let server = server.restart::<Toy<false, 2>>();
    let (stored, replay) = server.stored(&room.id);
    let found = Replay::verify::<Toy>(replay);
    assert_eq!(found.verdict, Verdict::Ok(Ending::NoContest, None));
    assert!(u64::from(found.ticks) >= ticks_run && stored["ending"] == "no-contest", "{stored}");
    assert_eq!((server.metric("rooms"), server.listed("").len()), (vec![0], 1));
    player.address = server.address;
    player.until("the old page is turned away", |player| player.closed.is_some());
    assert_eq!(player.closed.unwrap().reason, CloseReason::Reload);
}

#[test]
fn rules_that_change_without_a_new_id_make_it_no_contest_too() {
    let server = TestServer::<Relic<true>>::start();
    let room = server.create(json!({ "seats": 1, "settings": 99_999 }));
    server.player(&room).play(61);
    let server = server.restart::<Relic>();
    assert_eq!(server.stored(&room.id).0["ending"], "no-contest");
    assert_eq!(server.metric("rooms"), [0]);
}

#[test]
fn a_room_that_panicked_leaves_a_replay_of_the_panic_and_is_not_revived() {
    let server = TestServer::<Toy>::start();
    let room = server.create(json!({ "bots": [{ "level": 0 }], "settings": { "panic_at": 10 } }));
    server.wire(&room).assert_closed(CloseReason::RoomClosed, "error");
    let server = server.restart::<Toy>();
    assert_eq!(server.metric("rooms_recovered_total"), [0]);
    let (stored, replay) = server.stored(&room.id);
    let found = Replay::verify::<Toy>(replay);
    assert_eq!((&stored["ending"], found.ticks), (&json!("panic"), 10));
    assert!(found.panic.unwrap().contains("the toy was told to panic"));
}

#[test]
fn a_journal_that_fell_behind_the_database_neither_replays_nor_repeats_a_match() {
    let server = TestServer::<Toy>::start();
    let journal = server.data.path().join("journal");
    let room = server.create(json!({ "bots": [{ "level": 0 }], "settings": { "length": 30 } }));
    let mut player = server.player(&room);
    let before_the_match = fs::read(&journal).unwrap();
    player.final_result();
    let before_the_rematch = fs::read(&journal).unwrap();
    player.client.rematch(None).unwrap();
    player.until("the rematch is stored", |_| server.listed("").len() == 2);
    let (stored, mut data) = (server.get("/api/matches").body, server.stop());

    for stale in [before_the_match, before_the_rematch] {
        fs::write(&journal, stale).unwrap();
        let server = TestServer::<Toy>::on(data, Assets::default());
        server.finish(json!({ "seats": 1, "settings": { "length": 1 } }));
        assert_eq!(server.metric("rooms_recovered_total"), [0]);
        assert_eq!(server.get("/api/matches").body, stored);
        data = server.stop();
    }
}

#[test]
fn a_draining_server_lets_its_match_finish_and_starts_no_other() {
    let mut server =
        TestServer::<Toy>::with(|config| config.drain = Some(Duration::from_secs(3600)));
    let room = server.create(json!({ "bots": [{ "level": 0 }], "settings": { "length": 300 } }));
    let mut player = server.player(&room);
    player.play(1);
    server.ask_to_stop();
    player.until("it is not ready", |_| server.get("/readyz").status == 503);
    server.post("/api/rooms", json!({})).assert_problem(503, "server_full", "draining");
    assert_eq!(player.final_result().ending, Ending::Result);
    assert_eq!(server.restart::<Toy>().listed("").len(), 1);
}

#[test]
fn a_match_that_outlasts_the_drain_is_kept_for_the_next_server() {
    let server = TestServer::<Toy>::with(|config| config.drain = Some(Duration::from_secs(1)));
    let mut wire = server.wire(&server.create(json!({ "bots": [{ "level": 0 }] })));
    wire.send(HEARTBEAT);
    until("it is playing", || server.metric("ticks_total")[0] > 0);
    let server = server.restart::<Toy>();
    assert_eq!((server.metric("rooms_recovered_total"), server.listed("").len()), (vec![1], 0));
}

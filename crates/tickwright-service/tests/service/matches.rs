//! Storing finished matches, listing them, and the viewers that play them.

use std::fs;

use serde_json::{Value, json};
use tickwright_core::{Ending, Replay, RulesId, Verdict};
use tickwright_service::Assets;
use tickwright_toy::Toy;

use crate::harness::{Relic, TestServer, log, until};

fn short(public: bool) -> Value {
    json!({ "seats": 1, "public": public, "settings": { "length": 3 } })
}

#[test]
fn a_result_that_is_called_final_is_listed_with_a_replay_that_proves_it() {
    let server = TestServer::<Toy>::start();
    let (room, result) =
        server.finish(json!({ "bots": [{ "level": 0 }], "settings": { "length": 70 } }));
    let id = format!("{}-1", room.id);
    assert_eq!(server.listed(""), [id.as_str()]);

    let (stored, replay) = server.stored(&room.id);
    let Verdict::Ok(Ending::Result, Some(outcome)) = Replay::verify::<Toy>(replay).verdict else {
        panic!("the replay proves no result");
    };
    assert_eq!(outcome.standings(), result.standings);
    let player = |seat: usize, name, bot| {
        let (placing, score) = (result.standings[seat].placing, result.standings[seat].score);
        json!({
            "seat": seat, "name": name, "player": null, "bot": bot, "placing": placing, "score": score,
            "forfeit": null, "rating": null, "rating_change": null, "team": null, "figures": {},
        })
    };
    let expected = json!({
        "id": id, "rules": RulesId::of::<Toy>(), "ending": "result", "ticks": 70, "tick_rate": 60,
        "ended_at": stored["ended_at"].as_u64().unwrap(), "ranked": false, "has_replay": true,
        "players": [player(0, "Player 1", false), player(1, "Computer", true)], "winners": result.winners,
        "queue": "", "rewards_stored": true,
    });
    assert_eq!(stored, expected);
}

#[test]
fn the_result_of_a_game_that_is_not_deterministic_is_credited_to_nobody() {
    let server = TestServer::<Relic<true>>::start();
    let (room, result) = server.finish(json!({ "seats": 1, "settings": 5 }));
    assert_eq!((result.ending, result.winners), (Ending::NoContest, vec![]));
    let (stored, replay) = server.stored(&room.id);
    assert_eq!(
        (&stored["ending"], &stored["players"][0]["placing"]),
        (&json!("no-contest"), &Value::Null)
    );
    assert!(matches!(Replay::verify::<Relic<true>>(replay).verdict, Verdict::Mismatch(_)));
    assert!(log().lines().any(|line| line.contains(&room.id) && line.contains("does not verify")));
}

#[test]
fn matches_are_paged_newest_first_and_a_private_one_is_found_only_by_its_id() {
    let server = TestServer::<Toy>::start();
    let ids = [true, true, false, true].map(|public| server.finish(short(public)).0.id + "-1");
    let [a, b, private, c] = ids.each_ref().map(String::as_str);
    assert_eq!(
        (server.listed(""), server.listed("?limit=2")),
        ([c, b, a].map(String::from).into(), [c, b].map(String::from).into())
    );

    let next = server.get("/api/matches?limit=2").json()["next"].as_str().unwrap().to_owned();
    server.finish(short(true));
    let last_page = format!("?limit=1&after={next}");
    assert_eq!(server.listed(&last_page), [a]);
    assert_eq!(server.get(&format!("/api/matches{last_page}")).json()["next"], Value::Null);
    assert_eq!(server.get(&format!("/api/matches/{private}/replay")).status, 200);
}

#[test]
fn a_bad_page_or_id_is_a_problem_and_a_running_match_has_no_replay() {
    let server = TestServer::<Toy>::start();
    let running = server.create(json!({ "bots": [{ "level": 0 }] }));
    server.player(&running).play(1);
    server.get("/api/matches?limit=201").assert_problem(400, "invalid_request", "1 to 200");
    server.get("/api/matches?after=x").assert_problem(400, "invalid_request", "`after`");
    for id in [&format!("{}-1", running.id), "..%2Fjournal", "'%20OR%201=1"] {
        server.get(&format!("/api/matches/{id}")).assert_problem(
            404,
            "no_such_match",
            "no such match",
        );
        server.get(&format!("/api/matches/{id}/replay")).assert_problem(
            404,
            "no_such_match",
            "no such match",
        );
    }
}

#[test]
fn a_stored_replay_that_has_been_damaged_is_not_served() {
    let server = TestServer::<Toy>::start();
    let (room, _) = server.finish(short(true));
    let first_in = |folder| fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    fs::write(first_in(first_in(server.data.path().join("replays"))), "other").unwrap();
    server.get(&format!("/api/matches/{}-1/replay", room.id)).assert_problem(
        410,
        "replay_removed",
        "damaged",
    );
}

#[test]
fn a_result_is_not_final_while_it_cannot_be_stored_and_outlasts_a_restart() {
    let server = TestServer::<Toy>::start();
    let obstacle = server.data.path().join("replays");
    fs::write(&obstacle, "").unwrap();
    let room = server.create(short(true));
    let mut player = server.player(&room);
    player.until("the server says what is wrong", |player| {
        player.result().is_some() && server.get("/readyz").status == 503
    });
    server.get("/readyz").assert_problem(503, "unavailable", "results cannot be stored");
    assert!(!player.pump().result().unwrap().stored && server.listed("").is_empty());
    assert_eq!(server.metric("results_waiting"), [1]);

    let server = server.restart::<Toy>();
    player.address = server.address;
    fs::remove_file(obstacle).unwrap();
    assert_eq!(player.final_result().ending, Ending::Result);
    assert_eq!((server.listed("").len(), server.get("/readyz").status), (1, 200));
    until("no result waits", || server.metric("results_waiting") == [0]);
}

const OLD: Assets = Assets::embedded(&[
    ("index.html", b"<head></head>old", None, "a"),
    ("assets/old.js", b"old scene", None, "b"),
    ("tickwright/rules.wasm", b"old rules", None, "c"),
]);
const NEW: Assets = Assets::embedded(&[
    ("index.html", b"<head></head>new", None, "d"),
    ("tickwright/rules.wasm", b"new rules", None, "e"),
]);

#[test]
fn a_replay_is_given_the_viewer_first_stored_for_its_rules_and_no_other_code() {
    let server = TestServer::<Toy>::serving(OLD, |_| {});
    let (old, _) = server.finish(short(true));
    let server = TestServer::<Toy>::on(server.stop(), NEW);
    server.finish(short(true));
    let server = TestServer::<Toy<false, 2>>::on(server.stop(), NEW);
    let (new, _) = server.finish(short(true));

    let rules = RulesId::of::<Toy>();
    let meta = format!(r#"<meta name="tickwright-rules" content="/viewer/{rules}/tickwright/">"#);
    let (old_page, new_page) = (format!("<head>{meta}</head>old"), "<head></head>new");
    for (path, body) in [
        (format!("/replay/{}-1", old.id), &*old_page),
        (format!("/replay?rules={rules}"), &old_page),
        (format!("/viewer/{rules}/tickwright/rules.wasm"), "old rules"),
        ("/assets/old.js".into(), "old scene"),
        (format!("/replay/{}-1", new.id), new_page),
        ("/replay?rules=toy-9-0000000000000000".into(), new_page),
        ("/replay/nonsense".into(), new_page),
        ("/tickwright/rules.wasm".into(), "new rules"),
    ] {
        assert_eq!(server.get(&path).body, body, "{path}");
    }
    server.get("/replay?rules=%22%3E%3Cscript%3E").assert_problem(400, "invalid_request", "rules");
    for path in [&format!("{rules}/../../journal"), "toy-9-0/index.html", "../journal"] {
        server.get(&format!("/viewer/{path}")).assert_problem(404, "not_found", "nothing");
    }
    until("each distinct file is stored once", || {
        fs::read_dir(server.data.path().join("viewers")).unwrap().count() == 5
    });
}

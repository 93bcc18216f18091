//! Who hears what, and what can be done about it.

use serde_json::json;

use crate::harness::{Admission, Browser, Club, Doubles, PASSWORD, TestServer, club, party_of};

/// Four players in a room, of whom the first and the third are a team.
fn room(server: &TestServer<Doubles>) -> ([Browser; 4], [Admission; 4]) {
    let players = ["Ada", "Bo", "Cy", "Di"].map(|name| server.member(name));
    let first = players[0].create(json!({ "settings": { "ticks": 60 } }));
    let join = |at: usize| {
        let answer = players[at].ask("POST /api/rooms/join", json!({ "code": first.code }));
        serde_json::from_value(answer.json()).unwrap()
    };
    let seats = [first.clone(), join(1), join(2), join(3)];
    (players, seats)
}

#[test]
fn a_room_and_a_team_chat_before_during_and_after_and_none_of_it_is_in_the_replay() {
    let server = club();
    let ([ada, bo, cy, _], seats) = room(&server);
    let [all, team] = ["room", "team"].map(|kind| format!("{kind}-{}", seats[0].id));
    let [mut rival, mut mate] = [&bo, &cy].map(Browser::events);
    ada.say(&team, "flank left");
    let mut players = seats.each_ref().map(|seat| server.player(seat));
    crate::harness::until("it has begun", || {
        players.each_mut().map(|it| it.pump().tick() > 0) == [true; 4]
    });
    ada.say(&all, "<b>مرحبا</b>\n世界");
    players[0].final_result();
    ada.say(&all, "good game");

    let heard = |event: serde_json::Value| json!([event["channel"], event["message"]["text"]]);
    assert_eq!(heard(mate.await_any("chat")), json!([team, "flank left"]));
    assert_eq!(heard(rival.await_any("chat")), json!([all, "<b>مرحبا</b> 世界"]));
    assert_eq!(bo.get(&format!("/api/chat/{all}")).column("name"), ["Ada", "Ada"]);
    assert!(bo.get(&format!("/api/chat/{team}")).column("text").is_empty());
    let replay = String::from_utf8_lossy(&server.stored(&seats[0].id).1).into_owned();
    let journal = std::fs::read(server.data.path().join("journal")).unwrap();
    let kept = replay + &String::from_utf8_lossy(&journal);
    assert!(!["flank", "世界", "good game"].iter().any(|text| kept.contains(text)));
}

#[test]
fn a_message_has_limits_and_the_game_may_change_it_refuse_it_or_have_no_chat() {
    let server = club();
    let ada = server.guest();
    let say = |text: &str| ada.ask("POST /api/chat/party", json!({ "text": text }));
    say("hello").assert_problem(404, "not_in_party", "not in a party");
    party_of(&[&ada]);
    say(&"語".repeat(501)).assert_problem(400, "invalid_request", "500 characters, not 501");
    say("buy spam").assert_problem(403, "refused", "no advertising");
    assert_eq!(say("darn it").json()["text"], "**** it");
    let refusal = (0..100).map(|_| say("again")).find(|answer| answer.status != 201).unwrap();
    refusal.assert_problem(429, "rate_limited", "the limit is 10");
    assert!(ada.get("/api/chat/party").column("text").ends_with(&[json!("**** it")]));

    let server = TestServer::hooked(server.stop(), Club { is_silent: true, ..Club::default() });
    let ada = Browser { address: server.address, ..ada };
    ada.get("/api/chat/party").assert_problem(403, "chat_off", "no chat");
    ada.ask("POST /api/chat/party", json!({ "text": "hi" })).assert_status(403);
}

#[test]
fn a_muted_player_is_not_heard_and_a_report_reaches_the_administrators_once() {
    let server = club();
    let admin = server.administrator();
    let [ada, bo, troll] = ["Ada", "Bo", "Troll"].map(|name| server.member(name));
    party_of(&[&ada, &bo, &troll]);
    let report = json!({ "message": troll.say("party", "boo")["id"] });
    let mute = format!("/api/me/mutes/{}", troll.id);
    ada.call(&format!("PUT {mute}")).assert_status(204);
    let mut events = server.login("Ada").events();
    troll.say("party", "boo again");
    bo.say("party", "hello");
    assert_eq!(events.await_any("chat")["message"]["text"], "hello");
    assert_eq!([&ada, &bo].map(|it| it.get("/api/chat/party").column("text").len()), [1, 3]);
    assert_eq!(ada.get("/api/me/mutes").column("name"), ["Troll"]);
    ada.call(&format!("DELETE {mute}")).assert_status(204);
    assert_eq!(ada.get("/api/chat/party").column("text").len(), 3);

    bo.call("DELETE /api/party").assert_status(204);
    for reporter in [&ada, &ada, &bo] {
        reporter.ask("POST /api/me/reports", report.clone()).assert_status(204);
    }
    server.sql("UPDATE chat_messages SET sent_at = 0");
    let server = TestServer::<Doubles>::hooked(server.stop(), Club::default());
    let [admin, ada, troll] =
        [admin, ada, troll].map(|it| Browser { address: server.address, ..it });
    crate::harness::until("old messages have gone", || {
        ada.get("/api/chat/party").column("id").is_empty()
    });
    let reports = admin.get("/api/admin/reports");
    assert_eq!(
        json!(["reporter", "name", "text"].map(|field| reports.column(field))),
        json!([["Bo", "Ada"], ["Troll", "Troll"], ["boo", "boo"]])
    );
    admin
        .call(&format!("DELETE /api/admin/reports/{}", reports.column("id")[0]))
        .assert_status(204);
    assert_eq!(admin.get("/api/admin/log").column("action"), ["dismiss report", "grant"]);

    troll.say("party", "last words");
    troll.ask("DELETE /api/me", json!({ "password": PASSWORD })).assert_status(204);
    assert!(
        server.sql("SELECT body FROM chat_messages UNION SELECT body FROM chat_reports").is_empty()
    );
}

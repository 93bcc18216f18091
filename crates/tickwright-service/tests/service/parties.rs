//! Friends who queue as one.

use serde_json::{Value, json};

use crate::harness::{Browser, Club, PASSWORD, TestServer, at_once, club, join_queue, party_of};

fn names(member: &Browser) -> Value {
    let party = member.get("/api/party").json();
    party["members"].as_array().unwrap().iter().map(|member| member["name"].clone()).collect()
}

#[test]
fn a_party_queues_as_one_lands_on_one_team_and_stays_together() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    let code = party_of(&[&ada, &bo]);
    assert_eq!(ada.call("POST /api/party").json()["code"], code, "a lost answer costs nothing");
    bo.ask("PUT /api/party/me", json!({ "options": 50 })).assert_status(204);
    join_queue(&bo, "doubles", 1).assert_problem(403, "not_leader", "leader");
    join_queue(&ada, "singles", 1).assert_problem(409, "conflict", "up to 1, not 2");

    let server = TestServer::hooked(server.stop(), Club::default());
    let [ada, bo] = [ada, bo].map(|player| Browser { address: server.address, ..player });
    let strangers = [server.guest(), server.guest()];
    for _ in 0..2 {
        let mut events = bo.events();
        join_queue(&strangers[0], "doubles", 2).assert_status(200);
        assert_eq!(join_queue(&ada, "doubles", 1).json()["party_size"], 2);
        events.await_any("party");
        assert_eq!(bo.get("/api/party").json()["queue"], "doubles");
        join_queue(&strangers[1], "doubles", 2).assert_status(200);
        let seats = [&ada, &bo, &strangers[0], &strangers[1]].map(Browser::await_seat);
        assert!(seats[0].team == seats[1].team && seats[0].team != seats[2].team);
        assert_eq!(server.play(&seats)["players"][seats[1].seat]["score"], 51);
        assert_eq!(
            (names(&bo), &bo.get("/api/party").json()["queue"]),
            (json!(["Ada", "Bo"]), &Value::Null)
        );
        // The ratings have come apart, and the test does not wait for the range to widen.
        server.sql("DELETE FROM ratings");
    }
}

#[test]
fn with_a_roll_call_a_party_is_not_matched_until_each_member_has_asked() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    party_of(&[&ada, &bo]);
    let ticket = ada.ask("POST /api/queue?roll_call=true", json!({ "queue": "doubles" })).json();
    assert_eq!(ticket["waiting_for"], json!(["Bo"]));
    // Those who come after the party are matched before it.
    let strangers = [(); 6].map(|()| server.guest());
    strangers[..4].iter().for_each(|it| join_queue(it, "doubles", 1).assert_status(200));
    strangers[0].await_seat();
    assert_eq!(ada.get("/api/queue").json()["seat"], Value::Null);
    assert_eq!(bo.get("/api/queue").json()["waiting_for"], json!([]));
    strangers[4..].iter().for_each(|it| join_queue(it, "doubles", 1).assert_status(200));
    assert_eq!(ada.await_seat().id, strangers[5].await_seat().id);
}

#[test]
fn any_member_and_any_change_of_the_party_cancels_its_search() {
    let server = club();
    let [ada, bo, cy] = [(); 3].map(|()| server.guest());
    let code = party_of(&[&ada, &bo]);
    let join = json!({ "code": format!(" {} ", code.to_uppercase()) });
    let changes: [&dyn Fn() -> u16; 3] =
        [&|| bo.call("DELETE /api/queue").status, &|| bo.call("DELETE /api/party").status, &|| {
            cy.ask("POST /api/party/join", join.clone()).status
        }];
    for change in changes {
        join_queue(&ada, "doubles", 1).assert_status(200);
        assert!(change() < 300);
        ada.get("/api/queue").assert_problem(404, "queue_cancelled", "cancelled");
    }
    bo.get("/api/party").assert_problem(404, "not_in_party", "not in a party");
    assert_eq!(bo.get("/api/party?optional=true").json(), Value::Null);
}

#[test]
fn the_join_hook_vouches_for_every_member_and_nobody_is_taken_out_of_a_match() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    party_of(&[&ada, &bo]);
    bo.ask("PUT /api/party/me", json!({ "options": "x" })).assert_problem(
        400,
        "invalid_request",
        "options",
    );
    bo.ask("PUT /api/party/me", json!({ "options": 150 })).assert_status(204);
    join_queue(&ada, "doubles", 1).assert_problem(403, "refused", "Bo: that bid needs a star");
    bo.ask("POST /set", json!({ "stars": 1 })).assert_status(200);

    let room = bo.create(json!({ "bots": [{ "level": 0 }], "settings": { "ticks": 120 } }));
    let mut player = server.player(&room);
    player.play(20);
    join_queue(&ada, "doubles", 1).assert_problem(409, "conflict", "Bo is still in a match");
    player.final_result();
    join_queue(&ada, "doubles", 1).assert_status(200);
}

#[test]
fn a_members_second_device_takes_up_their_place() {
    let server = club();
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.member(name));
    party_of(&[&ada, &bo]);
    join_queue(&ada, "doubles", 1).assert_status(200);
    let phone = server.login("Bo");
    assert_eq!(phone.call("POST /api/queue").json()["queue"], "doubles");
    for stranger in [server.guest(), server.guest()] {
        join_queue(&stranger, "doubles", 1).assert_status(200);
    }
    assert_eq!(phone.await_seat().team, ada.await_seat().team);
    assert_eq!(bo.get("/api/queue").json()["matched_elsewhere"], true);
}

#[test]
fn the_lead_passes_on_and_someone_removed_stays_out() {
    let server = club();
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| server.member(name));
    let guest = server.guest();
    let join = json!({ "code": party_of(&[&ada, &bo, &cy, &guest]) });
    let di = guest.after("register", json!({ "name": "Di", "password": PASSWORD }));
    let remove_cy = format!("DELETE /api/party/members/{}", cy.id);
    bo.call(&remove_cy).assert_problem(403, "not_leader", "leader");
    let mut events = cy.events();
    ada.call(&remove_cy).assert_status(204);
    events.await_any("party");
    cy.ask("POST /api/party/join", join.clone()).assert_problem(403, "forbidden", "removed");

    let mut events = di.events();
    ada.call("POST /api/auth/logout").assert_status(204);
    events.await_any("party");
    assert_eq!(
        (names(&di), &di.get("/api/party").json()["leader"]),
        (json!(["Bo", "Di"]), &json!(bo.id))
    );
    bo.ask("DELETE /api/me", json!({ "password": PASSWORD })).assert_status(204);
    events.await_any("party");
    assert_eq!(names(&di), json!(["Di"]));
    di.call("DELETE /api/party").assert_status(204);
    di.ask("POST /api/party/join", join).assert_problem(404, "not_found", "no such party");
}

#[test]
fn forty_who_join_at_once_fill_a_party_and_no_more() {
    let server = club();
    let leader = server.guest();
    let join = json!({ "code": party_of(&[&leader]) });
    let statuses = at_once(40, || server.guest().ask("POST /api/party/join", join.clone()).status);
    let count = |status| statuses.iter().filter(|it| **it == status).count();
    assert_eq!((count(200), count(409), names(&leader).as_array().unwrap().len()), (31, 9, 32));
}

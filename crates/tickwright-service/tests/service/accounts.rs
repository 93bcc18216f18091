//! Registering, and looking after an account.

use serde_json::{Value, json};
use tickwright_net::CloseReason;
use tickwright_toy::Toy;

use crate::harness::{PASSWORD, TestServer, at_once};

fn credentials(name: &str, password: &str) -> Value {
    json!({ "name": name, "password": password })
}

fn short(public: bool) -> Value {
    json!({ "seats": 1, "public": public, "settings": { "length": 3 } })
}

#[test]
fn a_guest_who_registers_keeps_their_history_and_their_seat() {
    let server = TestServer::<Toy>::start();
    let guest = server.guest();
    let names = server.player(&guest.create(short(true))).final_result().names;
    assert_eq!(names, [format!("Guest {}", guest.id[..4].to_uppercase())]);
    let mut wire = server.wire(&guest.create(json!({}))).admitted();

    let member = guest.after("register", credentials(" <i>Zoë</i> ", PASSWORD));
    wire.assert_open();
    let back = server.login("<I>ZOE\u{308}</I>");
    assert_eq!([&member.id, &back.id], [&guest.id; 2]);
    assert_eq!(back.get("/api/me").json()["kind"], "registered");
    let seat = &back.get("/api/me/matches").column("players")[0][0];
    assert_eq!((&seat["name"], &seat["player"]), (&json!("<i>Zoë</i>"), &json!(guest.id)));
    member
        .ask("POST /api/auth/register", credentials("Bo", PASSWORD))
        .assert_problem(409, "conflict", "already");
}

#[test]
fn of_several_who_register_one_name_at_once_one_gets_it() {
    let server = TestServer::<Toy>::start();
    let spellings = std::sync::Mutex::new(vec!["Straße", "STRASSE", "ｓtrasse", "straße\u{200d}"]);
    let mut statuses = at_once(4, || {
        let name = spellings.lock().unwrap().pop().unwrap();
        server.post("/api/auth/register", credentials(name, PASSWORD)).status
    });
    statuses.sort();
    assert_eq!(statuses, [200, 409, 409, 409]);
}

#[test]
fn bad_credentials_are_refused_with_the_cause_and_a_wrong_name_looks_like_a_wrong_password() {
    let server = TestServer::<Toy>::start();
    server.member("Ada");
    for (route, name, password, status, code, cause) in [
        ("register", "Bo", "short", 400, "invalid_request", "8 to 256"),
        ("register", "ADA", PASSWORD, 409, "name_taken", "taken"),
        ("register", "Bo", &"x".repeat(257), 400, "invalid_request", "8 to 256"),
        ("register", "B\0o", PASSWORD, 400, "invalid_request", "U+0000"),
        ("login", "Ada", "incorrect horse", 401, "wrong_credentials", "name or the password"),
        (
            "login",
            "Nobody\0' OR 1=1 --",
            PASSWORD,
            401,
            "wrong_credentials",
            "name or the password",
        ),
        ("login", "admin", "", 401, "wrong_credentials", "name or the password"),
    ] {
        server
            .post(&format!("/api/auth/{route}"), credentials(name, password))
            .assert_problem(status, code, cause);
    }
}

#[test]
fn a_password_is_the_same_however_its_letters_are_composed() {
    let nobody = TestServer::<Toy>::start();
    nobody.post("/api/auth/register", credentials("Ada", "crème brûlée")).assert_status(200);
    nobody
        .post("/api/auth/login", credentials("Ada", "cre\u{300}me bru\u{302}le\u{301}e"))
        .assert_status(200);
}

#[test]
fn changing_the_password_needs_the_old_one_and_ends_the_other_sign_ins() {
    let server = TestServer::<Toy>::start();
    let (here, there) = (server.member("Ada"), server.login("Ada"));
    let change = |old| {
        here.ask("PUT /api/me/password", json!({ "password": old, "new_password": "a new one" }))
    };
    change("a guess").assert_problem(403, "wrong_password", "wrong");
    change(PASSWORD).assert_status(204);
    assert_eq!((here.standing(), there.standing()), ([200; 2], [401; 2]));
    let login = |password| server.post("/api/auth/login", credentials("Ada", password)).status;
    assert_eq!([login(PASSWORD), login("a new one")], [401, 200]);
}

#[test]
fn a_player_lists_and_ends_their_own_sign_ins() {
    let server = TestServer::<Toy>::start();
    let (here, mut there) = (server.member("Ada"), server.nobody());
    there.header = Some(format!("user-agent: Phone {}", "x".repeat(500)));
    let there = there.after("login", credentials("Ada", PASSWORD));
    let listed = here.get("/api/me/sign-ins");
    assert_eq!(listed.column("current"), [false, true]);
    assert_eq!(listed.column("agent")[0].as_str().unwrap().len(), 200);

    here.call(&format!("DELETE /api/me/sign-ins/{}", listed.column("id")[0].as_str().unwrap()))
        .assert_status(204);
    assert_eq!((here.standing(), there.standing()), ([200; 2], [401; 2]));
}

#[test]
fn a_deleted_account_frees_its_name_and_leaves_it_in_no_match() {
    let server = TestServer::<Toy>::start();
    let ada = server.member("Ada");
    server.player(&ada.create(short(true))).final_result();
    let running = ada.create(json!({ "seats": 1, "public": true, "settings": { "length": 120 } }));
    let mut player = server.player(&running);
    player.play(1);
    ada.call("DELETE /api/me").assert_problem(403, "wrong_password", "wrong");
    ada.ask("DELETE /api/me", json!({ "password": PASSWORD })).assert_status(204);

    player.until("the seat is taken away", |player| player.closed.is_some());
    assert_eq!((player.closed.unwrap().reason, ada.standing()), (CloseReason::SignedOut, [401; 2]));
    server.stored(&running.id);
    let seats = server.get("/api/matches").column("players");
    assert_eq!(Vec::from_iter(seats.iter().map(|it| &it[0]["name"])), ["Deleted player"; 2]);
    assert!(
        !server
            .sql("SELECT * FROM match_players")
            .iter()
            .any(|it| [&*ada.id, "Ada"].contains(&&**it))
    );
    server.get(&format!("/api/players/{}", ada.id)).assert_problem(
        404,
        "not_found",
        "no such player",
    );
    assert_ne!(server.member("Ada").id, ada.id);
}

#[test]
fn a_match_by_invitation_is_in_its_players_own_history_and_no_public_list() {
    let server = TestServer::<Toy>::start();
    let ada = server.guest();
    let [first, private, last] = [true, false, true].map(|public| {
        let seat = ada.create(short(public));
        server.player(&seat).final_result();
        seat.id + "-1"
    });
    let profile = format!("/api/players/{}/matches", ada.id);
    assert_eq!(ada.get("/api/me/matches").column("id"), [&*last, &private, &first]);
    assert_eq!(ada.get(&profile).column("id"), [&*last, &first]);
    let next = server.get(&format!("{profile}?limit=1")).json()["next"].take();
    assert_eq!(
        server.get(&format!("{profile}?after={}", next.as_str().unwrap())).column("id"),
        [first]
    );
}

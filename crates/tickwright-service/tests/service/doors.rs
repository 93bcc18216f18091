//! Every route that the server describes, tried as each kind of caller.

use std::path::Path;

use serde_json::{Value, json};
use tickwright_core::Game;
use tickwright_toy::Toy;

use crate::harness::{Browser, Club, TestServer, party_of};

/// Any route that is not listed here, and is not an administrator's, must want a sign-in.
const OPEN_TO_ALL: &str = "GET /healthz, GET /readyz, GET /api/game, GET /api/queues, GET /api/rooms, POST /api/rooms, \
    POST /api/rooms/join, GET /api/rooms/{id}/socket, GET /api/invitations/{code}, \
    GET /api/rooms/{id}/last-match, GET /api/matches, \
    GET /api/matches/{id}, GET /api/matches/{id}/replay, GET /api/leaderboard, GET /api/players/{id}, \
    GET /api/players/{id}/matches, GET /api/assets, GET /api/assets/{file}, GET /api/auth/methods, \
    POST /api/auth/guest, POST /api/auth/register, POST /api/auth/login, POST /api/auth/refresh, \
    POST /api/auth/logout, POST /api/auth/verify, POST /api/auth/forgot, POST /api/auth/reset, \
    POST /api/auth/reset/check";

/// Each route's method and path, and whether it is described as needing a token.
fn routes<G: Game>(server: &TestServer<G>) -> Vec<(String, bool)> {
    let description = server.get("/api/openapi.json").json();
    let mut routes = Vec::new();
    for (path, methods) in description["paths"].as_object().unwrap() {
        for (method, operation) in methods.as_object().unwrap() {
            let needs_token = operation["security"] == json!([{ "bearer": [] }]);
            routes.push((format!("{} {path}", method.to_uppercase()), needs_token));
        }
    }
    routes
}

#[test]
fn no_door_is_open_that_should_be_shut() {
    let server = TestServer::<Toy>::with(|config| config.host.rate_limit = false);
    let (admin, victim) = (server.administrator(), server.member("Victim"));
    let email = json!({ "email": "victim@example.org", "password": crate::harness::PASSWORD });
    victim.ask("PUT /api/me/email", email).assert_status(204);
    let room = victim.create(json!({}));
    victim.call("POST /api/lobby").assert_status(201);
    party_of(&[&victim]);
    for channel in ["party", "lobby", &format!("room-{}", room.id)] {
        victim.say(channel, "victim@home");
    }
    let sign_in = victim.get("/api/me/sign-ins").column("id").remove(0);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let routes = routes(&server);
    assert!(
        routes.len() > 70
            && OPEN_TO_ALL.split(", ").all(|open| routes.iter().any(|it| it.0 == open))
    );

    let other = server.member("Other");
    for (route, needs_token) in routes.iter().filter(|(route, _)| route != "POST /api/auth/logout")
    {
        let (is_open, is_admins) =
            (OPEN_TO_ALL.split(", ").any(|it| it == route), route.contains("/api/admin/"));
        assert_eq!(*needs_token, !is_open, "{route} is described wrongly");
        let id = match route {
            _ if route.contains("/rooms/") || route.contains("/seats/") => room.id.clone(),
            _ if route.contains("/players/") || route.contains("/members/") => victim.id.clone(),
            _ if route.contains("/sign-ins/") => text(&sign_in),
            _ => "1".into(),
        };
        let line =
            route.replace("{id}", &id).replace("{code}", &room.id).replace("{file}", "a.png");
        let line = line.replace("{channel}", &format!("room-{}", room.id));
        let callers = [(server.nobody(), 401), (server.guest(), 403), (other.clone(), 403)];
        for (caller, refusal) in callers {
            let answer = Browser { cookie: None, ..caller }.call(&line);
            if is_admins || (!is_open && refusal == 401 && line.starts_with("GET")) {
                assert_eq!(answer.status, refusal, "{line}");
            }
            assert!(is_open || refusal != 401 || matches!(answer.status, 400 | 401), "{line}");
            assert!(
                !answer.body.contains("victim@") && !answer.body.contains(&room.code),
                "{line}"
            );
            assert!(
                !answer.body.contains(&text(&sign_in)) && !answer.body.contains("argon2"),
                "{line}"
            );
        }
        if is_admins {
            let answer = admin.call(&line.replace(&room.id, "0").replace(&victim.id, "0"));
            assert!(
                !matches!(answer.status, 401 | 403 | 500..) && !answer.body.contains("argon2"),
                "{line}"
            );
        }
    }
    // Those that read their body first say no to a well-formed one too.
    let both = json!({ "password": "12345678", "new_password": "12345678" });
    server.nobody().ask("PUT /api/me/password", both).assert_status(401);
    server
        .nobody()
        .ask("PUT /api/me/email", json!({ "email": null, "password": "" }))
        .assert_status(401);

    assert_eq!(victim.standing(), [200; 2]);
    ["/api/party", "/api/lobby"].iter().for_each(|path| victim.get(path).assert_status(200));
    assert_eq!(
        victim.get(&format!("/api/invitations/{}", room.code)).json()["players"],
        json!(["Victim"])
    );
    assert_eq!(admin.get("/api/admin/log").column("action"), ["grant"]);
}

#[test]
fn nobody_reads_anothers_data_or_the_chat_of_a_team_party_or_lobby_that_is_not_theirs() {
    let data = tempfile::tempdir().unwrap().into();
    let server = TestServer::hooked_with(data, Club::default(), |it| it.host.rate_limit = false);
    let [victim, rival, mate, outsider] = [(); 4].map(|()| server.guest());
    let room = victim.create(json!({}));
    for player in [&rival, &mate] {
        player.ask("POST /api/rooms/join", json!({ "code": room.code })).assert_status(200);
    }
    victim.ask("POST /set", json!({ "note": "secret" })).assert_status(200);
    let admin = server.administrator();
    for player in [&victim, &rival, &outsider, &admin] {
        player.call("POST /api/lobby").assert_status(201);
        party_of(&[player]);
    }
    let team = format!("team-{}", room.id);
    let mut events = [&rival, &outsider, &admin].map(Browser::events);
    let said = ["party", "lobby", &team].map(|channel| victim.say(channel, "secret")["id"].take());
    assert_eq!(mate.get(&format!("/api/chat/{team}")).column("text"), ["secret"]);

    let stored_as = server.sql("SELECT channel FROM chat_messages");
    let guesses = ["party", "lobby", &team, &format!("{team}-0"), &format!("room-{}", room.id)];
    let channels = Vec::from_iter(guesses.into_iter().chain(stored_as.iter().map(|it| &**it)));
    for caller in [&rival, &outsider, &admin, &server.nobody()] {
        for channel in &channels {
            assert!(!caller.get(&format!("/api/chat/{channel}")).body.contains("secret"));
        }
        for id in &said {
            assert!(caller.ask("POST /api/me/reports", json!({ "message": id })).status >= 400);
        }
        for (route, _) in routes(&server).iter().filter(|(route, _)| route.starts_with("GET")) {
            let line = route.replace("{id}", &victim.id).replace(['{', '}'], "");
            assert!(!caller.call(&line).body.contains("secret"), "{line}");
        }
    }
    outsider.ask(&format!("POST /api/chat/{team}"), json!({ "text": "hi" })).assert_status(403);
    mate.call("POST /api/auth/logout").assert_status(204);
    let join = json!({ "code": room.code });
    assert_eq!(outsider.ask("POST /api/rooms/join", join).json()["team"], 0);
    assert!(outsider.get(&format!("/api/chat/{team}")).column("text").is_empty());
    for (caller, events) in [&rival, &outsider, &admin].into_iter().zip(&mut events) {
        caller.say("party", "my own");
        assert_eq!(events.await_any("chat")["message"]["text"], "my own");
    }
}

#[test]
fn the_role_counts_from_the_moment_it_is_given_or_taken() {
    let server = TestServer::<Toy>::start();
    let ada = server.member("Ada");
    for (admin, status) in [(true, 200), (false, 403)] {
        assert_eq!(server.set_admin("ADA", admin), Ok("Ada".into()));
        ada.get("/api/admin/nodes").assert_status(status);
    }
    assert!(
        server.set_admin(&server.guest().id, true).unwrap_err().contains("no registered player")
    );
}

/// The client's types are generated from this file.
#[test]
fn the_committed_description_is_the_one_that_is_served() {
    let served = TestServer::<Toy>::start().get("/api/openapi.json").json();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packages/client/openapi.json");
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        std::fs::write(&path, format!("{served:#}\n")).unwrap();
    }
    let committed: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(committed == served, "run the tests with UPDATE_GOLDEN=1");
}

//! Addresses, the links that are mailed to them, and the outbox.

use serde_json::{Value, json};
use tickwright_toy::Toy;

use crate::harness::{
    Answer, Browser, PASSWORD, SmtpServer, TestServer, at_once, log, refusal, until,
};

fn give_address(player: &Browser, email: &str) -> Answer {
    player.ask("PUT /api/me/email", json!({ "email": email, "password": PASSWORD }))
}

/// The token in the `number`th mail that was written to a file.
#[track_caller]
fn token(server: &TestServer<Toy>, number: u32, link: &str) -> String {
    let path = server.data.path().join(format!("mail/{number}.eml"));
    until("the mail is written", || path.exists());
    let mail = std::fs::read_to_string(path).unwrap();
    mail.lines().find_map(|line| line.strip_prefix(link)).expect(&mail).into()
}

fn verification_link(server: &TestServer<Toy>, number: u32) -> Value {
    json!({ "token": token(server, number, "https://game.example/mail/verify#") })
}

fn verified() -> (TestServer<Toy>, Browser) {
    let server = TestServer::<Toy>::with(|it| it.public_url = "https://game.example".parse().ok());
    let mut ada = server.member("Ada");
    ada.header = Some("x-forwarded-host: elsewhere.example".into());
    give_address(&ada, " Ada@Example.org ").assert_status(204);
    server.post("/api/auth/forgot", json!({ "account": "Ada" })).assert_status(202);
    let link = verification_link(&server, 1);
    assert_eq!(
        server.sql("SELECT recipient FROM outbox"),
        ["ada@example.org"],
        "it is not verified yet"
    );
    server.post("/api/auth/verify", link).assert_status(204);
    assert_eq!(ada.get("/api/me").json()["email_verified"], true);
    (server, ada)
}

fn reset_link(server: &TestServer<Toy>, account: &str, number: u32) -> Value {
    server.post("/api/auth/forgot", json!({ "account": account })).assert_status(202);
    json!({ "token": token(server, number, "https://game.example/mail/reset#"), "password": "a new one" })
}

#[test]
fn a_reset_link_works_once_and_ends_every_sign_in_and_every_other_link() {
    let (server, ada) = verified();
    server.post("/api/auth/forgot", json!({ "account": "nobody@example.org" })).assert_status(202);
    let (link, other) = (reset_link(&server, "ADA@example.org", 2), reset_link(&server, "ada", 3));
    server.post("/api/auth/verify", json!({ "token": link["token"] })).assert_status(410);
    server
        .post("/api/auth/reset", json!({ "token": link["token"], "password": "x" }))
        .assert_status(400);

    let mut statuses = at_once(3, || server.post("/api/auth/reset", link.clone()).status);
    statuses.sort();
    assert_eq!((statuses, ada.standing()), (vec![204, 410, 410], [401; 2]));
    server.post("/api/auth/reset", other).assert_status(410);
    server
        .post("/api/auth/login", json!({ "name": "Ada", "password": "a new one" }))
        .assert_status(200);
    until("no body is kept", || server.sql("SELECT body FROM outbox") == [""; 3]);
    assert!(!log().contains(link["token"].as_str().unwrap()));
}

#[test]
fn a_link_dies_with_its_hour_or_its_address() {
    let (server, ada) = verified();
    let late = reset_link(&server, "Ada", 2);
    server.sql("UPDATE mailed_links SET expires_at = expires_at - 3600000");
    server.post("/api/auth/reset", late).assert_problem(410, "link_expired", "expired");

    let link = reset_link(&server, "Ada", 3);
    give_address(&ada, "new@example.org").assert_status(204);
    server.post("/api/auth/reset", link).assert_status(410);
    assert_eq!(ada.get("/api/me").json()["email_verified"], false);
}

#[test]
fn a_reset_link_is_checked_without_being_used() {
    let (server, _) = verified();
    let link = reset_link(&server, "Ada", 2);
    let check = || server.post("/api/auth/reset/check", json!({ "token": link["token"] }));
    check().assert_status(204);
    server.post("/api/auth/reset", link.clone()).assert_status(204);
    check().assert_problem(410, "link_expired", "has been used");
}

#[test]
fn a_verification_link_works_again_until_the_address_changes() {
    let (server, ada) = verified();
    let link = verification_link(&server, 1);
    server.post("/api/auth/verify", link.clone()).assert_status(204);
    give_address(&ada, "new@example.org").assert_status(204);
    server.post("/api/auth/verify", link).assert_problem(410, "link_expired", "expired");
    assert_eq!(ada.get("/api/me").json()["email_verified"], false);
}

#[test]
fn saving_a_verified_address_again_changes_nothing() {
    let (server, ada) = verified();
    let link = reset_link(&server, "Ada", 2);
    give_address(&ada, "ADA@example.org").assert_status(204);
    assert_eq!(ada.get("/api/me").json()["email_verified"], true);
    assert_eq!(server.sql("SELECT COUNT(*) FROM outbox"), ["2"]);
    server.post("/api/auth/reset", link).assert_status(204);
}

#[test]
fn saving_an_unverified_address_again_sends_another_link_and_keeps_the_first() {
    let (server, ada) = verified();
    give_address(&ada, "new@example.org").assert_status(204);
    give_address(&ada, "new@example.org").assert_status(204);
    for number in [2, 3] {
        server.post("/api/auth/verify", verification_link(&server, number)).assert_status(204);
    }
}

#[test]
fn a_verified_address_signs_in_as_its_owner_and_an_unverified_one_does_not() {
    let (server, ada) = verified();
    let login = |name: &str, password: &str| {
        server.post("/api/auth/login", json!({ "name": name, "password": password }))
    };
    assert_eq!(server.login(" ADA@example.org ").id, ada.id);
    login("ada@example.org", "a guess").assert_problem(401, "wrong_credentials", "is wrong");
    give_address(&server.member("Bo"), "bo@example.org").assert_status(204);
    login("bo@example.org", PASSWORD).assert_problem(401, "wrong_credentials", "is wrong");

    let credentials = json!({ "name": "ada@example.org", "password": "another one" });
    let namesake = server.nobody().after("register", credentials);
    assert_eq!(login("ada@example.org", "another one").json()["player"]["id"], namesake.id);
    assert_eq!(server.login("ada@example.org").id, ada.id);
}

#[test]
fn accounts_that_share_an_address_are_told_apart_by_password_or_not_at_all() {
    let (server, ada) = verified();
    let twin = server.member("Twin");
    give_address(&twin, "ada@example.org").assert_status(204);
    server.post("/api/auth/verify", verification_link(&server, 2)).assert_status(204);
    let shared = json!({ "name": "ada@example.org", "password": PASSWORD });
    server.post("/api/auth/login", shared).assert_problem(409, "conflict", "by name");

    let change = json!({ "password": PASSWORD, "new_password": "a new one" });
    ada.ask("PUT /api/me/password", change).assert_status(204);
    assert_eq!(server.login("ada@example.org").id, twin.id);
}

#[test]
fn an_address_is_one_plain_address() {
    let server = TestServer::<Toy>::start();
    let ada = server.member("Ada");
    let long = format!("a@{}.org", "bcdefghi.".repeat(30));
    for bad in [
        "",
        "ada",
        "a@b.org\r\nBcc: c@d.org",
        "a@b.org,c@d.org",
        "A <a@b.org>",
        "\"a\"@b.org",
        &long,
    ] {
        give_address(&ada, bad).assert_problem(400, "invalid_request", "not an email address");
    }
    give_address(&server.guest(), "a@b.org").assert_problem(403, "forbidden", "registered");
    assert_eq!(server.sql("SELECT COUNT(*) FROM outbox"), ["0"]);
}

#[test]
fn a_mail_outlasts_an_outage_and_a_restart_and_is_sent_once() {
    let smtp = SmtpServer::start("");
    let server = TestServer::<Toy>::with(|it| it.smtp_url = Some(smtp.url.clone()));
    let admin = server.administrator();
    give_address(&admin, "root@example.org").assert_status(204);
    for passing in ["", "451 try later", "535 bad login", "550 Daily user sending quota exceeded"] {
        *smtp.reply.lock().unwrap() = passing;
        let cause = passing.get(4..).unwrap_or_default();
        let error = || admin.get("/api/admin/mail").column("error").remove(0);
        until("it has been tried", || error().as_str().is_some_and(|it| it.contains(cause)));
        assert_eq!(admin.get("/api/admin/mail").column("state"), ["waiting"]);
    }

    let server = server.reconfigured(|it| it.smtp_url = Some(smtp.url.clone()));
    *smtp.reply.lock().unwrap() = "250 ok";
    until("it is sent", || server.sql("SELECT state FROM outbox") == ["sent"]);
    let inbox = smtp.inbox.lock().unwrap();
    assert!(inbox.len() == 1 && inbox[0].contains("To: root@example.org\n"), "{inbox:?}");
}

#[test]
fn a_mail_that_is_refused_for_good_waits_for_an_administrator_who_cannot_read_it() {
    let smtp = SmtpServer::start("550 no such user");
    let server = TestServer::<Toy>::with(|it| it.smtp_url = Some(smtp.url.clone()));
    let admin = server.administrator();
    give_address(&admin, "root@example.org").assert_status(204);
    until("it has failed", || admin.get("/api/admin/mail").column("state") == ["failed"]);
    let outbox = admin.get("/api/admin/mail");
    assert!(outbox.column("attempts") == [1] && !outbox.body.contains("/mail/verify"));

    *smtp.reply.lock().unwrap() = "250 ok";
    admin.call("POST /api/admin/mail/1/retry").assert_status(204);
    until("it is sent", || admin.get("/api/admin/mail").column("state") == ["sent"]);
    admin.call("POST /api/admin/mail/1/retry").assert_problem(409, "conflict", "can be retried");
    assert_eq!(smtp.inbox.lock().unwrap().len(), 1);
}

#[test]
fn a_mail_is_one_that_a_strict_server_takes() {
    let smtp = SmtpServer::start("250 ok");
    let server = TestServer::<Toy>::with(|config| {
        config.smtp_url = Some(smtp.url.clone());
        config.public_url = "https://game.example".parse().ok();
        config.mail_from = Some("Game <post@spiele-küste.example>".into());
    });
    give_address(&server.member("Ada"), "ada@bücher.example").assert_status(204);
    until("it is sent", || server.sql("SELECT state FROM outbox") == ["sent"]);
    let mail = smtp.inbox.lock().unwrap().remove(0);
    for line in ["EHLO game.example\n", "RCPT TO:<ada@xn--bcher-kva.example>", "MIME-Version: 1.0"]
    {
        assert!(mail.contains(line), "{mail}");
    }
    assert!(mail.is_ascii(), "{mail}");
}

#[test]
fn a_url_whose_key_would_be_ignored_is_refused() {
    for query in ["starttls=true", "tls=required&secure=1", "tls=true"] {
        let url = format!("smtp://user:hunter2@mail.example?{query}");
        let refusal = refusal(|config| config.smtp_url = Some(url));
        assert!(refusal.contains("tls=required") && !refusal.contains("hunter2"), "{refusal}");
    }
}

//! Addresses, the links that are mailed to them, and the outbox.

use serde_json::{Value, json};
use tickwright_toy::Toy;

use crate::harness::{Answer, Browser, PASSWORD, SmtpServer, TestServer, at_once, log, until};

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

fn verified() -> (TestServer<Toy>, Browser) {
    let server = TestServer::<Toy>::with(|it| it.public_url = "https://game.example".parse().ok());
    let mut ada = server.member("Ada");
    ada.header = Some("x-forwarded-host: elsewhere.example".into());
    give_address(&ada, " Ada@Example.org ").assert_status(204);
    server.post("/api/auth/forgot", json!({ "account": "Ada" })).assert_status(202);
    let link = json!({ "token": token(&server, 1, "https://game.example/mail/verify#") });
    assert_eq!(
        server.sql("SELECT recipient FROM outbox"),
        ["ada@example.org"],
        "it is not verified yet"
    );
    server.post("/api/auth/verify", link.clone()).assert_status(204);
    server.post("/api/auth/verify", link).assert_problem(410, "link_expired", "has been used");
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
    for passing in ["", "451 try later", "535 bad login"] {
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

use std::fs;

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{
    Certificates, Front, Installation, PASSWORD, SmtpServer, TestServer, refusal, until,
};

#[test]
fn redis_s3_and_smtp_are_reached_over_tls_only_with_a_certificate_that_is_trusted() {
    let (plain, smtp, certificates) =
        (Installation::new(), SmtpServer::start("250 ok"), Certificates::new());
    let [redis, s3, mail] = [&plain.redis, &plain.storage, &smtp.url]
        .map(|url| Front::start(url, Some(&certificates), None));
    let secure = Installation {
        redis: redis.url.replace("redis:", "rediss:"),
        storage: s3.url.replace("http:", "https:"),
        ..plain.clone()
    };
    let smtp_url = Some(mail.url.replace("smtp:", "smtps:"));
    // As an editor on Windows saves it.
    let (ca_file, pem) = (certificates.path("saved.pem"), certificates.path("ca.pem"));
    let pem = fs::read_to_string(pem).unwrap().replace('\n', "\r\n");
    fs::write(&ca_file, format!("\u{feff}{pem}")).unwrap();

    let node = TestServer::<Toy>::with(|config| {
        secure.configure(config);
        (config.smtp_url, config.ca_file) = (smtp_url.clone(), Some(ca_file));
    });
    let (room, _) = node.finish(json!({ "seats": 1, "settings": { "length": 1 } }));
    assert!(node.stored(&room.id).1.starts_with(b"TWRP"));
    let address = json!({ "email": "ada@example.org", "password": PASSWORD });
    node.member("Ada").ask("PUT /api/me/email", address.clone()).assert_status(204);
    until("the mail has come", || smtp.inbox.lock().unwrap().len() == 1);

    let only_redis = Installation { redis: secure.redis.clone(), ..plain.clone() };
    assert!(refusal(|config| only_redis.configure(config)).contains("invalid peer certificate"));
    assert!(refusal(|config| secure.configure(config)).contains("file storage failed"));
    let server = TestServer::<Toy>::with(|config| config.smtp_url = smtp_url);
    server.member("Ada").ask("PUT /api/me/email", address).assert_status(204);
    until("the mail is held back", || {
        server.sql("SELECT error FROM outbox")[0].contains("invalid peer certificate")
    });
}

#[test]
fn a_ca_file_that_is_missing_or_something_else_is_refused_by_name() {
    let certificates = Certificates::new();
    for (name, cause) in [("absent.pem", "No such file"), ("ca.key", "no certificate in PEM")] {
        let refusal = refusal(|config| config.ca_file = Some(certificates.path(name)));
        assert!(refusal.contains(name) && refusal.contains(cause), "{refusal}");
    }
}

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};

use tickwright_toy::Toy;

use crate::data_folder::{assert_has_golden_accounts, golden};
use crate::harness::{
    Certificates, Front, Installation, Relic, SERVICES, Services, TestServer, query, refusal,
};

fn server_on(url: &str) -> TestServer<Toy> {
    TestServer::with(|config| config.database_url = Some(url.into()))
}

/// Starts PostgreSQL again, with TLS and the certificate `name`.
fn serve_certificate(services: &Services, certificates: &Certificates, name: &str) {
    let folder = services.folder.join("postgres");
    for (from, to) in [(name, "server.crt"), ("server.key", "server.key")] {
        let to = folder.join(to);
        fs::copy(certificates.path(from), &to).unwrap();
        fs::set_permissions(&to, fs::Permissions::from_mode(0o600)).unwrap();
        chown(&to, Some(folder.metadata().unwrap().uid()), None).unwrap();
    }
    fs::write(folder.join("postgresql.auto.conf"), "ssl = on").unwrap();
    services.control("stop", "postgres");
    services.control("start", "postgres");
}

#[test]
fn the_golden_database_keeps_its_passwords_ratings_history_and_uploads() {
    let (url, data) = (Installation::new().database, golden("v1-accounts"));
    query(&url, include_str!("../golden/v1-accounts.postgres.sql"));
    // The folder supplies the replay and the upload, under the mark of this database.
    let mark = query(&url, "SELECT value FROM settings WHERE name = 'installation'").remove(0);
    fs::write(data.path().join("installations").join(&mark), &mark).unwrap();
    fs::remove_file(data.path().join("tickwright.sqlite")).unwrap();
    assert_has_golden_accounts(&TestServer::<Relic>::with(|config| {
        (config.database_url, config.data) = (Some(url), data.path().into());
    }));
}

#[test]
fn a_certificate_is_checked_as_psql_checks_it() {
    let (services, certificates) = (Services::start(), Certificates::new());
    let stranger = Certificates::new();
    let url = |query: &str| format!("{}?{query}", services.env["TICKWRIGHT_DATABASE_URL"]);
    let refused = |query: &str| refusal(|config| config.database_url = Some(url(query)));
    let with_root =
        |of: &Certificates| format!("sslmode=require&sslrootcert={}", of.path("ca.pem").display());

    serve_certificate(&services, &certificates, "server.pem");
    server_on(&url(&with_root(&certificates))).guest();
    server_on(&url("sslmode=require&schema=unchecked")).guest();
    TestServer::<Toy>::with(|config| {
        config.database_url = Some(url("sslmode=verify-full&schema=checked"));
        config.ca_file = Some(certificates.path("ca.pem"));
    })
    .guest();
    for query in [&with_root(&stranger), "sslmode=verify-full"] {
        assert!(refused(query).contains("invalid peer certificate"), "{}", refused(query));
    }

    serve_certificate(&services, &certificates, "old.pem");
    server_on(&url("schema=old")).guest();
    assert!(refused("sslmode=require").contains("issue it again as version 3"));
}

#[test]
fn readiness_follows_an_outage_and_a_failover_leaves_no_read_only_connection() {
    let services = Services::start();
    let url = &services.env["TICKWRIGHT_DATABASE_URL"];
    let server = server_on(url);
    let restart = || {
        services.control("stop", "postgres");
        server.await_outage("the database cannot be written");
        services.control("start", "postgres");
    };
    restart();
    server.await_ready();

    // Each connection keeps the setting that it began with, as one to a standby would.
    let set_read_only = |value: &str| {
        let alter = "ALTER DATABASE postgres SET default_transaction_read_only";
        query(url, &format!("BEGIN READ WRITE; {alter} = {value}; COMMIT"));
    };
    set_read_only("on");
    restart();
    server.get("/api/matches").assert_status(200);
    server.nobody().call("POST /api/auth/guest").assert_status(503);
    set_read_only("off");
    for _ in 0..10 {
        server.guest();
    }
    server.await_ready();
}

#[test]
fn a_url_that_leads_to_an_empty_database_is_refused_in_a_folder_that_has_served_another() {
    let installation = Installation::new();
    let data = installation.node::<Toy>().stop();
    let mistaken = Installation { database: Installation::new().database, ..installation };
    let refusal = refusal(|config| {
        mistaken.configure(config);
        config.data = data.path().into();
    });
    assert!(refusal.contains("the database is empty, but"), "{refusal}");
}

#[test]
fn the_url_chooses_a_schema_and_nothing_is_sent_that_a_pooler_refuses() {
    let url = &SERVICES.env["TICKWRIGHT_DATABASE_URL"];
    let front = Front::start(url, None, None);
    server_on(&format!("{}?schema=my_game&sslmode=disable", front.url)).member("Ada");
    assert_eq!(query(url, "SELECT name FROM my_game.players"), ["Ada"]);
    assert!(query(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'").is_empty());
    let heard = front.heard();
    assert!(heard.contains("client_encoding") && !heard.contains("extra_float_digits"));
    assert!(!heard.contains("options\0"));

    let refusal = refusal(|config| config.database_url = Some(format!("{url}?schema=a%22b")));
    assert!(refusal.contains("needs a schema of"), "{refusal}");
}

//! What `/readyz` and `/metrics` say of a single server.

use std::fs;

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{TestServer, log};

fn on_sqlite() -> TestServer<Toy> {
    TestServer::with(|config| config.database_url = None)
}

#[test]
fn a_database_that_takes_no_write_is_named_though_nobody_is_playing() {
    let server = on_sqlite();
    server.sql(
        "CREATE TRIGGER refuse BEFORE INSERT ON settings BEGIN SELECT RAISE(FAIL, 'no more'); END",
    );
    server.await_outage("the database cannot be written");
    assert!(log().contains("no more"));
    server.sql("DROP TRIGGER refuse");
    server.await_ready();
}

#[test]
fn storage_that_has_gone_is_named_and_its_replays_are_not_called_lost() {
    let place = tempfile::tempdir().unwrap();
    let (storage, aside) = (place.path().join("files"), place.path().join("aside"));
    let url = format!("file://{}", storage.display());
    let server = TestServer::<Toy>::with(|config| config.storage_url = Some(url));
    let (room, _) = server.finish(json!({ "seats": 1, "settings": { "length": 1 } }));
    let replay = || server.get(&format!("/api/matches/{}-1/replay", room.id));

    fs::rename(&storage, &aside).unwrap();
    server.await_outage("the stored files cannot be read");
    replay().assert_problem(503, "unavailable", "not working");
    fs::rename(&aside, &storage).unwrap();
    server.await_ready();
    fs::remove_dir_all(storage.join("replays")).unwrap();
    replay().assert_problem(410, "replay_removed", "missing");
}

#[cfg(unix)]
#[test]
fn a_data_folder_that_is_deleted_is_named() {
    let server = on_sqlite();
    fs::remove_dir_all(server.data.path()).unwrap();
    server.await_outage("the data folder is gone");
    server.await_outage("the database cannot be written");
}

#[test]
fn each_histogram_ends_at_infinity() {
    let page = on_sqlite().get("/metrics").body;
    assert_eq!(page.matches(r#"le="+Inf""#).count(), 2, "{page}");
}

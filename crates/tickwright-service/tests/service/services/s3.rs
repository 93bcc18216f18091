use std::time::Duration;

use serde_json::json;
use tickwright_toy::Toy;

use crate::harness::{Front, Installation, Services, TestServer, until};

#[test]
fn a_store_with_no_bulk_delete_and_no_right_to_list_will_do() {
    let hides_absence = Some(("HTTP/1.1 404", "HTTP/1.1 403"));
    let front = Front::start(&Installation::new().storage, None, hides_absence);
    let server = TestServer::<Toy>::with(|config| config.storage_url = Some(front.url.clone()));
    let (room, _) = server.finish(json!({ "seats": 1, "settings": { "length": 1 } }));
    let hash = server.sql("SELECT replay FROM matches").remove(0);

    let server = server.reconfigured(|config| {
        config.storage_url = Some(front.url.clone());
        config.keep_replays = Some(Duration::ZERO);
    });
    until("the replay is removed", || server.sql("SELECT replay FROM matches") == [""]);
    assert!(front.heard().contains("DELETE /") && !front.heard().contains("?delete"));

    server.sql(&format!("UPDATE matches SET replay = '{hash}'"));
    let replay = server.get(&format!("/api/matches/{}-1/replay", room.id));
    replay.assert_problem(410, "replay_removed", "missing");
}

#[test]
fn readiness_follows_the_bucket_though_nothing_is_being_stored() {
    let services = Services::start();
    let storage = Installation::on(&services).storage;
    let server = TestServer::<Toy>::with(|config| config.storage_url = Some(storage));
    services.control("stop", "s3");
    server.await_outage("the stored files cannot be read");
    services.control("start", "s3");
    server.await_ready();
}

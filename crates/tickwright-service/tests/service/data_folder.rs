//! Opening the data folder, as an earlier release left it and as it should not be.

use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;
use tickwright_core::{Ending, Replay, RulesId, Verdict};
use tickwright_service::Assets;

use crate::harness::{Admission, Club, Doubles, Relic, TestServer, query, request};

/// A copy of a folder that a release wrote. It is never replaced: every later release opens it.
pub(crate) fn golden(name: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
        }
    }
    let data = tempfile::tempdir().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/service/golden").join(name),
        data.path(),
    );
    data
}

fn refusal(data: &Path) -> String {
    crate::harness::refusal(|config| config.data = data.into())
}

#[test]
fn the_golden_folder_gives_back_its_match_its_viewer_and_its_rooms() {
    let seats = serde_json::from_str(include_str!("golden/v1-seats.json"));
    let [finished, running, waiting]: [Admission; 3] = seats.unwrap();
    let server = TestServer::<Relic>::on(golden("v1").into(), Assets::default());
    assert_eq!(server.metric("rooms_recovered_total"), [3]);

    assert_eq!(server.listed(""), [format!("{}-1", finished.id)]);
    let (stored, replay) = server.stored(&finished.id);
    assert_eq!((&stored["ticks"], &stored["players"][0]["placing"]), (&json!(20), &json!(1)));
    assert!(matches!(Replay::verify::<Relic>(replay).verdict, Verdict::Ok(Ending::Result, _)));
    let viewer = server.get(&format!("/viewer/{}/index.html", RulesId::of::<Relic>()));
    assert_eq!(viewer.body, "the first page");

    assert_eq!(server.join(&waiting).seat, 1);
    assert_eq!(server.player(&running).final_result().ending, Ending::Result);
    assert_eq!(server.stored(&running.id).0["ticks"], 120);
}

#[test]
fn the_golden_accounts_keep_their_passwords_ratings_history_and_uploads() {
    assert_has_golden_accounts(&TestServer::on(golden("v1-accounts").into(), Assets::default()));
}

pub(crate) fn assert_has_golden_accounts(server: &TestServer<Relic>) {
    let (root, zoe) = (server.login("ROOT"), server.login("zoe\u{308}"));
    let me = zoe.get("/api/me").json();
    assert_eq!(
        json!([me["email"], me["rating"], me["ranked_wins"]]),
        json!(["zoe@example.org", 1658, 1])
    );
    assert_eq!(server.get("/api/leaderboard").column("name"), ["Zoë", "Root"]);
    let id = zoe.get("/api/me/matches").column("id").remove(0);
    server.get(&format!("/api/matches/{}/replay", id.as_str().unwrap())).assert_status(200);
    let stored = server.get(&format!("/api/matches/{}", id.as_str().unwrap())).json();
    let winner = &stored["players"][stored["winners"][0].as_u64().unwrap() as usize];
    assert_eq!(json!([winner["name"], winner["forfeit"]]), json!(["Zoë", null]));
    assert_eq!(root.get("/api/admin/log").column("action"), ["upload asset", "grant"]);
    let url = server.get("/api/assets").column("url").remove(0);
    assert!(server.get(url.as_str().unwrap()).bytes == include_bytes!("samples/grey.jpg"));
}

#[test]
fn the_golden_folder_of_migration_5_keeps_its_forfeit_and_its_invitation() {
    let server = TestServer::<Relic>::on(golden("migration-5").into(), Assets::default());
    let stored = server.get("/api/rooms/6avqfxynbw53/last-match").json();
    assert_eq!(json!([stored["winners"], stored["players"][1]["forfeit"]]), json!([[0], "left"]));
}

#[test]
fn the_golden_folder_of_migration_6_keeps_its_room_key_and_its_portable_sign_in() {
    let data = golden("migration-6");
    let database = format!("sqlite:{}", data.path().join("tickwright.sqlite").display());
    // They would expire otherwise.
    query(&database, "UPDATE room_keys SET opened_at = unixepoch() * 1000");
    query(&database, "UPDATE sign_ins SET used_at = unixepoch() * 1000");
    let server = TestServer::<Relic>::on(data.into(), Assets::default());
    let header = "tickwright-refresh: \
        portable-ew2m72v75t3f5wn9.2hgzndr25bvnmmfmh2b7gj3qnmjt72jd.zgkn94nfagtdwks36jafkcww2tghqj13";
    request(server.address, "POST /api/auth/refresh", &[header], "").assert_status(200);
    assert_eq!(query(&database, "SELECT room FROM room_keys"), ["c9b281a0d3102c87"]);
}

#[test]
fn the_golden_folder_of_migration_7_keeps_its_ladder_saved_data_groups_and_chat() {
    let data = golden("migration-7");
    let database = format!("sqlite:{}", data.path().join("tickwright.sqlite").display());
    // They would expire otherwise.
    for (table, column) in [
        ("sign_ins", "used_at"),
        ("player_groups", "used_at"),
        ("chat_messages", "sent_at"),
        ("chat_reports", "reported_at"),
    ] {
        query(&database, &format!("UPDATE {table} SET {column} = unixepoch() * 1000"));
    }
    let server = TestServer::<Doubles>::hooked(data.into(), Club::default());
    let ada = server.login("Ada");
    assert_eq!(server.get("/api/leaderboard?queue=singles").column("rating"), [1658, 1341]);
    assert_eq!(ada.get("/api/me/data").json()["data"]["coins"], 10);
    assert_eq!(ada.get("/api/party").json()["members"][1]["name"], "Bo");
    let lobby = ada.get("/api/lobby").json();
    assert_eq!(json!([lobby["settings"]["ticks"], lobby["bots"][0]["level"]]), json!([12, 0]));
    assert_eq!(ada.get("/api/chat/party").column("text"), ["مرحبا"]);
    assert_eq!(server.login("Bo").get("/api/me/mutes").column("name"), ["Ada"]);
    assert_eq!(server.login("Root").get("/api/admin/reports").column("reporter"), ["Bo"]);
}

#[test]
fn a_journal_that_is_newer_or_something_else_is_refused_and_left_alone() {
    for (bytes, cause) in
        [(&b"TWJL\x02\x00later"[..], "version 2"), (b"Dear diary", "not a journal")]
    {
        let data = golden("v1-accounts");
        fs::write(data.path().join("journal"), bytes).unwrap();
        let refusal = refusal(data.path());
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(fs::read(data.path().join("journal")).unwrap(), bytes);
    }
}

#[test]
fn a_database_from_a_newer_release_is_refused() {
    let data = golden("v1");
    query(
        &format!("sqlite:{}", data.path().join("tickwright.sqlite").display()),
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        VALUES (9999, 'later', 1, x'00', 0)",
    );
    let refusal = refusal(data.path());
    assert!(refusal.contains("from a newer release"), "{refusal}");
}

#[test]
fn a_folder_whose_database_is_lost_is_not_taken_for_a_new_installation() {
    let data = golden("v1-accounts");
    let database = data.path().join("tickwright.sqlite");
    let assert_refused = |cause: &str| {
        let refusal = refusal(data.path());
        assert!(refusal.contains(cause), "{refusal}");
    };
    fs::remove_file(&database).unwrap();
    assert_refused("is missing, but it has installations, replays, media, journal;");
    assert!(!database.exists());
    fs::write(&database, "").unwrap();
    assert_refused("tickwright.sqlite is empty, but it has");

    query(&format!("sqlite:{}", database.display()), "PRAGMA journal_mode = WAL");
    for _ in 0..2 {
        assert_refused("the database is empty, but");
    }
}

#[test]
fn a_corrupt_database_is_called_that() {
    for (start, cause) in [(0, "file is not a database"), (100, "malformed")] {
        let data = golden("v1-accounts");
        let database = data.path().join("tickwright.sqlite");
        let mut bytes = fs::read(&database).unwrap();
        bytes[start..4096].fill(7);
        fs::write(&database, bytes).unwrap();
        let refusal = refusal(data.path());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_data_folder_that_is_a_file_is_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let refusal = refusal(file.path());
    assert!(refusal.contains(&format!("data folder {}", file.path().display())), "{refusal}");
}

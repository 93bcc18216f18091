//! Opening the data folder, as an earlier release left it and as it should not be.

use std::fs;
use std::net::Ipv4Addr;
use std::path::Path;

use serde_json::json;
use sqlx::{Connection, SqliteConnection};
use tempfile::TempDir;
use tickwright_core::{Ending, Replay, RulesId, Verdict};
use tickwright_service::{Assets, Server, ServerConfig};

use crate::harness::{Admission, Relic, TestServer};

/// A copy of a folder that a release wrote. It is never replaced: every later release opens it.
fn golden(name: &str) -> TempDir {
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

async fn refusal(data: &Path) -> String {
    let mut config = ServerConfig::default();
    (config.listen, config.data) = ((Ipv4Addr::LOCALHOST, 0).into(), data.into());
    Server::<Relic>::bind(config, Assets::default()).await.err().unwrap().to_string()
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
    let server = TestServer::<Relic>::on(golden("v1-accounts").into(), Assets::default());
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

#[tokio::test]
async fn a_journal_that_is_newer_or_something_else_is_refused_and_left_alone() {
    for (bytes, cause) in
        [(&b"TWJL\x02\x00later"[..], "version 2"), (b"Dear diary", "not a journal")]
    {
        let data = tempfile::tempdir().unwrap();
        fs::write(data.path().join("journal"), bytes).unwrap();
        let refusal = refusal(data.path()).await;
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(fs::read(data.path().join("journal")).unwrap(), bytes);
    }
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused() {
    let data = golden("v1");
    let url = format!("sqlite:{}", data.path().join("tickwright.sqlite").display());
    let mut database = SqliteConnection::connect(&url).await.unwrap();
    let insert =
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
        VALUES (9999, 'later', 1, x'00', 0)";
    sqlx::query(insert).execute(&mut database).await.unwrap();
    database.close().await.unwrap();
    let refusal = refusal(data.path()).await;
    assert!(refusal.contains("from a newer release"), "{refusal}");
}

#[tokio::test]
async fn a_data_folder_that_is_a_file_is_refused_by_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let refusal = refusal(file.path()).await;
    assert!(refusal.contains(&format!("data folder {}", file.path().display())), "{refusal}");
}

//! Backing a data folder up, and starting a server on the copy.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;
use tickwright_core::Ending;
use tickwright_service::{Assets, ServerConfig};
use tickwright_toy::Toy;

use crate::harness::{Browser, TestServer, block_on};

/// Gives how many files were copied, and how many could not be.
fn back_up(config: &ServerConfig, out: &Path) -> Result<(u64, u64), String> {
    let done = block_on(tickwright_service::back_up(config, out, &|_| {}));
    done.map(|done| (done.files, done.unreadable_files)).map_err(|error| error.to_string())
}

fn on_sqlite() -> TestServer<Toy> {
    TestServer::with(|config| (config.database_url, config.host.rate_limit) = (None, false))
}

#[test]
fn a_copy_made_beside_a_busy_server_restores_accounts_files_and_running_matches() {
    let server = on_sqlite();
    let admin = server.administrator();
    let image = include_bytes!("samples/grey.jpg");
    let asset = admin.send("PUT /api/admin/assets/stage", image).json()["url"].take();
    let (finished, _) = server.finish(json!({ "seats": 1, "settings": { "length": 5 } }));
    let running = server.create(json!({ "seats": 1, "settings": { "length": 120 } }));

    let (out, is_done) = (Arc::new(tempfile::tempdir().unwrap()), AtomicBool::new(false));
    let copied = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                server.guest();
            }
        });
        let copied = back_up(&server.config, out.path());
        is_done.store(true, Relaxed);
        copied
    });
    assert_eq!(copied, Ok((2, 0)));
    #[cfg(unix)]
    for name in ["", "tickwright.sqlite", "secret", "journal"] {
        use std::os::unix::fs::PermissionsExt;
        let mode = out.path().join(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "{name}");
    }

    let restored = TestServer::<Toy>::on(out, Assets::default());
    let admin = Browser { address: restored.address, ..admin };
    assert_eq!(admin.get("/api/me").json()["name"], "Root");
    assert!(admin.get(asset.as_str().unwrap()).bytes == image);
    assert_eq!(restored.stored(&finished.id), server.stored(&finished.id));
    assert_eq!(restored.player(&running).final_result().ending, Ending::Result);
}

#[test]
fn what_cannot_be_copied_is_never_called_a_backup() {
    let (server, place) = (on_sqlite(), tempfile::tempdir().unwrap());
    server.finish(json!({ "seats": 1, "settings": { "length": 5 } }));
    let (mut config, out) = (server.config.clone(), |name| place.path().join("new").join(name));
    let data = server.stop();

    fs::remove_dir_all(data.path().join("replays")).unwrap();
    fs::write(data.path().join("journal"), "Dear diary").unwrap();
    assert_eq!(back_up(&config, &out("first")), Ok((0, 2)));
    assert!(back_up(&config, &out("first")).unwrap_err().contains("not empty"));
    assert!(out("first").join("tickwright.sqlite").exists());

    let database = data.path().join("tickwright.sqlite");
    let mut bytes = fs::read(&database).unwrap();
    bytes[8192..].fill(7);
    fs::write(&database, bytes).unwrap();
    assert!(back_up(&config, &out("second")).unwrap_err().contains("malformed"));
    assert_eq!(fs::read_dir(out("second")).unwrap().count(), 0);

    config.data = out("mistyped");
    assert!(back_up(&config, &out("third")).unwrap_err().contains("has no tickwright.sqlite"));
    config.database_url = Some("postgres://db/game".into());
    assert!(back_up(&config, &out("third")).unwrap_err().contains("pg_dump"));
}

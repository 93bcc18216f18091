//! `load` playing in the background, and the checks of what it leaves.

use std::collections::BTreeSet;
use std::fs;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::harness::{Server, overtime, report, signal, wait_until};

pub(crate) const ROOMS: u64 = 6;

/// `load`, playing matches of about nine seconds. Dropping it ends it.
pub(crate) struct Load(Child);

impl Load {
    pub(crate) fn start(server: &Server) -> Load {
        Load::over("websocket", server)
    }

    pub(crate) fn over(transport: &str, server: &Server) -> Load {
        let mut command =
            overtime(&format!("load --url {} --rooms {ROOMS} --seconds 300", server.url));
        command.args(["--transport", transport]);
        command.args(["--json", "--settings", r#"{ "roundSeconds": 5, "roundsToWin": 1 }"#]);
        let load = Load(command.stdout(Stdio::piped()).spawn().unwrap());
        wait_until("every room is playing", || running_matches(server).len() == ROOMS as usize);
        load
    }

    /// Stops `load`, and gives its report. No match may be lost or stored twice, and each must have
    /// a replay that proves a result; those `seen` running are played to their end first.
    pub(crate) fn finish(mut self, server: &Server, seen: &BTreeSet<String>) -> Value {
        wait_until("the matches that were seen are stored", || are_stored(server, seen));
        signal(&self.0, "INT");
        let report: Value = serde_json::from_reader(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success() && report["finished"] != 0, "{report}");
        wait_until("every match is stored", || {
            running_matches(server).is_empty()
                && Some(server.list("matches").len() as u64) >= report["started"].as_u64()
        });
        assert!(verified_matches(server).is_superset(seen));
        report
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

/// The ids that the running matches will be stored under.
pub(crate) fn running_matches(server: &Server) -> BTreeSet<String> {
    let rooms = server.list("rooms").into_iter().filter(|room| room["phase"] != "waiting");
    rooms.map(|room| format!("{}-1", room["id"].as_str().unwrap())).collect()
}

pub(crate) fn are_stored(server: &Server, ids: &BTreeSet<String>) -> bool {
    ids.iter().all(|id| server.request(&format!("GET /api/matches/{id}")).0 == 200)
}

/// Returns the ids of the stored matches. It asserts that none is there twice, and that each one's
/// replay proves a result.
pub(crate) fn verified_matches(server: &Server) -> BTreeSet<String> {
    let folder = tempfile::tempdir().unwrap();
    let mut ids = BTreeSet::new();
    for stored in server.list("matches") {
        let id = stored["id"].as_str().unwrap();
        assert!(ids.insert(id.to_owned()), "{id} is recorded twice");
        let (_, replay) = server.fetch(&format!("GET /api/matches/{id}/replay"));
        fs::write(folder.path().join(id), replay).unwrap();
        let (code, checked) = report(overtime("verify").arg(folder.path().join(id)));
        let file = &checked["files"][0];
        assert!(code == 0 && file["ticks"] == stored["ticks"], "{stored} {checked}");
        assert!(file["ending"] == "result" && stored["ending"] == "result", "{stored} {checked}");
    }
    ids
}

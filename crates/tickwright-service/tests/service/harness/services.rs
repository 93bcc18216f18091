//! Real PostgreSQL, Valkey and MinIO servers, from `scripts/services`. Overtime's tests use this too.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// They stop when this is dropped, or when the process that has it ends.
pub(crate) struct Services {
    pub(crate) folder: PathBuf,
    /// The variables that point a server at them.
    pub(crate) env: BTreeMap<String, String>,
    holder: Child,
}

fn script() -> Command {
    let mut scripts =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().map(|it| it.join("scripts/services"));
    Command::new(scripts.find(|script| script.exists()).unwrap())
}

impl Services {
    pub(crate) fn start() -> Services {
        let holder = script().arg("hold").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let (mut holder, mut line) = (holder.unwrap(), String::new());
        BufReader::new(holder.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let mut services = Services { folder: line.trim().into(), env: BTreeMap::new(), holder };
        let env = std::fs::read_to_string(services.folder.join("env")).expect("the services start");
        let pairs = env.lines().filter_map(|line| line.split_once('='));
        services.env = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        services
    }

    /// Does `verb`, which is `start` or `stop`, to the service `name`.
    pub(crate) fn control(&self, verb: &str, name: &str) {
        assert!(script().arg(verb).arg(&self.folder).arg(name).status().unwrap().success());
    }
}

impl Drop for Services {
    fn drop(&mut self) {
        drop(self.holder.wait());
    }
}

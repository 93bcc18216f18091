//! A server under test, pinned to its core, and what Linux says that it uses.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::peers::{Http, Peer};

/// The unit of the times in `/proc/PID/stat`, which Linux fixes at a hundredth of a second.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// A running server. Dropping it ends the process.
pub struct Server {
    child: Child,
    pub http: Http,
    pub scratch: TempDir,
}

impl Server {
    /// Starts `peer` with every thread of it on `core`.
    pub fn start(peer: &dyn Peer, core: usize) -> Result<Server> {
        let scratch = scratch_folder()?;
        let command = peer.command(scratch.path());
        let child = Command::new("taskset")
            .args(["--cpu-list", &core.to_string()])
            .arg(command.get_program())
            .args(command.get_args())
            // That is for the load generator alone.
            .env_remove("GLIBC_TUNABLES")
            .envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))))
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot run taskset")?;
        let config =
            ureq::Agent::config_builder().proxy(None).timeout_global(Some(Duration::from_secs(20)));
        let http = Http { address: String::new(), agent: config.build().into() };
        let mut server = Server { child, http, scratch };
        let mut lines = BufReader::new(server.child.stdout.take().context("no output")?)
            .lines()
            .map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.rsplit_once("http://")?.1.to_owned()));
        server.http.address = address.with_context(|| format!("{} did not start", peer.name()))?;
        std::thread::spawn(move || lines.for_each(|line| eprintln!("{line}")));
        Ok(server)
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn resident_kib(&self) -> Result<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid()))?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    pub fn open_files(&self) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/fd", self.pid()))?.count())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.kill().is_ok() {
            self.child.wait().ok();
        }
    }
}

/// Returns the user and kernel time of all the threads that a process has had.
pub fn cpu_time(pid: u32) -> Result<Duration> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    let fields = stat.rsplit_once(')').context("unreadable stat")?.1.split_whitespace();
    Ok(CLOCK_TICK * fields.skip(11).take(2).map(str::parse::<u32>).sum::<Result<u32, _>>()?)
}

/// Returns the time, over all CPUs, that this machine wanted and its hypervisor gave to another.
pub fn stolen_time() -> Result<Duration> {
    let stat = fs::read_to_string("/proc/stat")?;
    let stolen = stat.split_whitespace().nth(8).context("unreadable /proc/stat")?;
    Ok(CLOCK_TICK * stolen.parse::<u32>()?)
}

/// A folder beside the build rather than in /tmp, which may be memory and so make syncs free.
pub fn scratch_folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(std::env::current_exe()?.parent().context("no folder")?)?)
}

//! Keeps the cores from halting. A hypervisor can take many milliseconds to give a halted core
//! back, which would be measured as the delay of whichever server it fell on.

use std::os::unix::process::parent_id;
use std::process::{Child, Command};

use anyhow::{Context, Result};

/// A process that has its core only when nothing else wants it. Dropping it ends the process.
pub struct Spinner(Child);

impl Spinner {
    /// Starts a process of idle priority that spins on `core`.
    pub fn start(core: usize) -> Result<Spinner> {
        let mut command = Command::new("chrt");
        command.args(["--idle", "0", "taskset", "--cpu-list", &core.to_string()]);
        command.arg(std::env::current_exe()?).args(["spinner", &std::process::id().to_string()]);
        command.spawn().map(Spinner).context("cannot run chrt")
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        if self.0.kill().is_ok() {
            self.0.wait().ok();
        }
    }
}

/// Spins for as long as `parent` lives.
pub fn run(parent: u32) {
    while parent_id() == parent {
        for _ in 0..1000 {
            std::hint::spin_loop();
        }
        std::thread::yield_now();
    }
}

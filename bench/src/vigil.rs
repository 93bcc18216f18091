//! Keeps the cores from halting. A hypervisor can take many milliseconds to give a halted core
//! back, which would be measured as the delay of whichever server it fell on.

use std::os::unix::process::parent_id;
use std::process::{Child, Command};

use anyhow::{Context, Result};

/// A process that has its core only when nothing else wants it. Dropping it ends the process.
pub struct Vigil(Child);

impl Vigil {
    pub fn keep(core: usize) -> Result<Vigil> {
        let mut command = Command::new("chrt");
        command.args(["--idle", "0", "taskset", "--cpu-list", &core.to_string()]);
        command.arg(std::env::current_exe()?).args(["vigil", &std::process::id().to_string()]);
        command.spawn().map(Vigil).context("cannot run chrt")
    }
}

impl Drop for Vigil {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

/// Spins for as long as `parent` lives.
pub fn run(parent: u32) {
    while parent_id() == parent {
        (0..1000).for_each(|_| std::hint::spin_loop());
        std::thread::yield_now();
    }
}

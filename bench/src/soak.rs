//! The server under its own `load` command, whose rooms close and are replaced as matches end.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::peers::{Tickwright, Traffic};
use crate::process::Server;

const SAMPLES_A_MINUTE: u32 = 12;
/// How much higher a measure's peak may be in the last third of the run than in the middle one. The
/// first third is the warm-up.
const TOLERANCE_PCT: u64 = 10;

pub fn run(ours: &Tickwright, core: usize, rooms: u32, minutes: u32) -> Result<()> {
    let server = Server::start(ours, Traffic::DefaultPlay, core)?;
    let mut load = Command::new(&ours.binary)
        .args(["load", "--url", &server.http.url("")])
        .args(["--rooms", &rooms.to_string(), "--seconds", &(minutes * 60).to_string()])
        .spawn()?;
    println!("each minute's peak\nminute  resident KiB  open files  journal KiB");
    let peaks: Result<Vec<_>> = (1..=minutes).map(|minute| watch(&server, minute)).collect();
    if peaks.is_err() {
        load.kill()?;
    }
    let played = load.wait()?;
    let peaks = peaks?;
    ensure!(played.success(), "the load lost matches or met errors");

    let (rest, last) = peaks.split_at(peaks.len() - peaks.len() / 3);
    let middle = &rest[rest.len() - last.len()..];
    for (index, name) in ["memory", "open files", "the journal"].into_iter().enumerate() {
        let [before, after] =
            [middle, last].map(|it| it.iter().map(|peak| peak[index]).max().unwrap_or(0));
        ensure!(
            after * 100 <= before * (100 + TOLERANCE_PCT),
            "{name} grew from {before} to {after}"
        );
    }
    println!("no peak in the last third is over {TOLERANCE_PCT}% above the middle third's");
    Ok(())
}

fn watch(server: &Server, minute: u32) -> Result<[u64; 3]> {
    let mut peak = [0; 3];
    for _ in 0..SAMPLES_A_MINUTE {
        std::thread::sleep(Duration::from_secs(60) / SAMPLES_A_MINUTE);
        let journal = server.scratch.path().join("journal").metadata()?.len() / 1024;
        let sample = [server.resident_kib()?, server.open_files()? as u64, journal];
        peak = std::array::from_fn(|index| peak[index].max(sample[index]));
    }
    println!("{minute:6}{:14}{:12}{:13}", peak[0], peak[1], peak[2]);
    Ok(peak)
}

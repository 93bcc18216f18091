//! How long a server takes to bring back young matches, and old ones.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use overtime_rules::Overtime;
use tickwright_core::Game;
use tickwright_net::{
    Feed, Journal, Outbox, Pacing, PeerId, Player, Room, RoomId, RoomSpec, TicketHash,
};

use crate::peers::{Peer, Tickwright, Traffic};
use crate::process::scratch_folder;
use crate::spread::Spread;

const ROOMS: u64 = 1000;
/// Both are half way between two checkpoints.
const AGES_SECONDS: [u32; 2] = [75, 55 * 60 + 15];
const ROUNDS: usize = 7;
/// The id of the one room that is played. No other bytes of its records look like this.
const ORIGINAL: RoomId = RoomId(0xfeed_face_cafe_0000);
const HEARTBEAT: &[u8] = &[1, 0];

pub fn run(ours: &Tickwright) -> Result<()> {
    let journals = [journal(AGES_SECONDS[0])?, journal(AGES_SECONDS[1])?];
    let mut times = [Vec::new(), Vec::new()];
    for index in (0..2).cycle().take(2 * ROUNDS) {
        times[index].push(time_start(ours, &journals[index])?.as_secs_f64());
    }
    let mut medians = Vec::new();
    for ((seconds, journal), times) in AGES_SECONDS.iter().zip(&journals).zip(times) {
        let Spread { median, min, max } = Spread::of(times).context("no round was run")?;
        let megabytes = journal.len() as f64 / 1e6;
        println!(
            "{ROOMS} rooms of {seconds} s, {megabytes:.1} MB: {median:.2} s ({min:.2}–{max:.2})"
        );
        medians.push(median);
    }
    println!("ratio {:.2}", medians[1] / medians[0]);
    Ok(())
}

/// A journal of [`ROOMS`] copies of a training match against a bot, which has run for `seconds`.
fn journal(seconds: u32) -> Result<Vec<u8>> {
    let mut records = Vec::new();
    play(seconds)?.matches().next().context("the room has closed")?.write_records(&mut records);
    let id = ORIGINAL.0.to_le_bytes();
    let places = Vec::from_iter((0..records.len()).filter(|at| records[*at..].starts_with(&id)));
    let mut copies = Journal::default();
    for number in 0..ROOMS {
        for at in &places {
            records[*at..][..id.len()].copy_from_slice(&(ORIGINAL.0 + number).to_le_bytes());
        }
        copies.apply(&records, |_| {})?;
    }
    Ok(tickwright_host::encode_journal(copies.matches()))
}

fn play(seconds: u32) -> Result<Journal> {
    let mut spec = RoomSpec::<Overtime>::default();
    spec.settings.training = true;
    spec.bots.push((0, Default::default()));
    let mut room = Room::new(ORIGINAL, spec, Pacing::default(), Duration::ZERO, || 7)?;
    let mut outbox = Outbox::journaling();
    let ticket = TicketHash([1; 32]);
    room.join(Duration::ZERO, Player::new(ticket))?;
    room.connect(Duration::ZERO, PeerId(0), Some(&ticket), Feed::Inputs, &mut outbox);

    let mut journal = Journal::default();
    for _ in 0..seconds * Overtime::TICK_RATE {
        let now = room.next_update();
        room.handle_message(now, PeerId(0), HEARTBEAT, &mut outbox);
        room.update(now, &mut outbox);
        room.save(&mut outbox);
        outbox.drain(|_| {});
        let mut records = Vec::new();
        outbox.take_journal(&mut records);
        journal.apply(&records, |_| {})?;
    }
    Ok(journal)
}

/// The time from starting a server on `journal` until it takes requests.
fn time_start(ours: &Tickwright, journal: &[u8]) -> Result<Duration> {
    let data = scratch_folder()?;
    let start = || -> Result<(Duration, String)> {
        let started = Instant::now();
        let mut server =
            ours.command(data.path(), Traffic::DefaultPlay).stdout(Stdio::piped()).spawn()?;
        let mut line = String::new();
        BufReader::new(server.stdout.take().context("no output")?).read_line(&mut line)?;
        let time = started.elapsed();
        let url = line.split_whitespace().last().unwrap_or_default();
        let metrics = ureq::get(format!("{url}/metrics")).call();
        let metrics = metrics.and_then(|mut answer| answer.body_mut().read_to_string());
        server.kill()?;
        server.wait()?;
        Ok((time, metrics?))
    };
    // The first start makes the database.
    start()?;
    let path = data.path().join("journal");
    std::fs::write(&path, journal)?;
    std::fs::File::open(path)?.sync_all()?;
    let (time, metrics) = start()?;

    let lines = metrics.lines().filter(|line| line.starts_with("tickwright_rooms_recovered_total"));
    let recovered: u64 =
        lines.filter_map(|line| line.rsplit(' ').next()?.parse::<u64>().ok()).sum();
    ensure!(recovered == ROOMS, "only {recovered} rooms were recovered");
    Ok(time)
}

//! The real `overtime` server, played by the real client.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use overtime_rules::{Overtime, Pad};
use serde_json::{Value, json};
use tickwright_core::Tick;
use tickwright_core::internal::{Action, Change, Reader};
use tickwright_net::{Client, Feed, Link, Phase};

use super::{Dialect, Heard, Http, Peer, Seat, Traffic};

pub struct Tickwright {
    pub binary: PathBuf,
}

struct Player {
    client: Client<Overtime>,
    feed: Feed,
    seat: u8,
    /// Whether the match is running and the client's clock is set.
    playing: bool,
}

impl Peer for Tickwright {
    fn name(&self) -> &'static str {
        "tickwright"
    }

    fn command(&self, scratch: &Path) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(["--listen", "127.0.0.1:0", "--log", "error", "--rate-limit", "off"]);
        command.arg("--data").arg(scratch);
        command
    }

    fn open_room(&self, server: &Http, index: usize, traffic: Traffic) -> Result<[Seat; 2]> {
        let post = |path: &str, body: Value| -> Result<Value> {
            let send = || server.agent.post(server.url(path)).send_json(&body);
            // A server that is briefly too busy says to ask again in two seconds.
            let answer = send().or_else(|error| match error {
                ureq::Error::StatusCode(503) => {
                    std::thread::sleep(Duration::from_secs(2));
                    send()
                }
                other => Err(other),
            });
            Ok(answer?.body_mut().read_json()?)
        };
        // Matches of 20 to 99 seconds end all through a run, so verifying and storing are measured.
        let settings = json!({ "roundsToWin": 1, "roundSeconds": 20 + index * 37 % 80 });
        let first = post("/api/rooms", json!({ "public": true, "settings": settings }))?;
        let second = post("/api/rooms/join", json!({ "code": first["code"] }))?;
        let feed = if traffic == Traffic::Same { Feed::Snapshots } else { Feed::Inputs };
        Ok([seat(&first, 0, feed)?, seat(&second, 1, feed)?])
    }

    fn lateness(&self, server: &Http) -> Result<Vec<(Duration, u64)>> {
        let text = server.agent.get(server.url("/metrics")).call()?.body_mut().read_to_string()?;
        let mut below = 0;
        let bucket = |line: &str| -> Option<(Duration, u64)> {
            let bound: f64 = line.split_once("le=\"")?.1.split_once('"')?.0.parse().ok()?;
            let total: u64 = line.rsplit_once(' ')?.1.parse().ok()?;
            let bound = Duration::try_from_secs_f64(bound).unwrap_or(Duration::MAX);
            Some((bound, total - std::mem::replace(&mut below, total)))
        };
        let lines =
            text.lines().filter(|it| it.starts_with("tickwright_tick_lateness_seconds_bucket"));
        lines.map(bucket).collect::<Option<_>>().context("the lateness histogram is unreadable")
    }
}

fn seat(admission: &Value, seat: u8, feed: Feed) -> Result<Seat> {
    let text =
        |key: &str| admission[key].as_str().with_context(|| format!("no {key} in {admission}"));
    let mut client = Client::new(feed);
    client.poll_link(Duration::ZERO);
    Ok(Seat {
        path: format!("/api/rooms/{}/socket?{}", text("id")?, client.socket_query()),
        subprotocols: Some(format!("tickwright, ticket.{}", text("ticket")?)),
        dialect: Box::new(Player { client, feed, seat, playing: false }),
    })
}

impl Dialect for Player {
    fn is_playing(&self) -> bool {
        self.playing
    }

    fn press(&mut self, now: Duration, pad: Pad, send: &mut dyn FnMut(&[u8])) {
        self.client.hold(pad);
        self.pump(now, send);
    }

    fn receive(
        &mut self,
        now: Duration,
        message: &[u8],
        send: &mut dyn FnMut(&[u8]),
    ) -> Result<Heard> {
        self.client.handle_message(now, message);
        ensure!(self.client.link() != Link::Closed, "the client stopped");
        ensure!(self.client.poll_desync().is_none(), "the client desynced");
        let phase = self.client.room().map(|room| room.phase);
        let mut heard = Heard::Presses(0);
        if phase == Some(Phase::Ended) && std::mem::take(&mut self.playing) {
            self.client.hold(Pad::default());
            self.client.rematch(None).expect("only options are refused");
            heard = Heard::MatchEnded;
        } else if self.feed == Feed::Inputs {
            heard = Heard::Presses(opposing_presses(message, self.seat)?);
        }
        self.pump(now, send);
        if !self.playing && phase == Some(Phase::Playing) {
            self.playing = self.client.stats().lead_ticks.is_some();
        }
        Ok(heard)
    }
}

impl Player {
    fn pump(&mut self, now: Duration, send: &mut dyn FnMut(&[u8])) {
        self.client.advance(now);
        self.client.poll_message().into_iter().for_each(send);
        while self.client.poll_event().is_some() {}
    }
}

/// Counts the other seat's button changes in an update, laid out as `docs/protocol.md` says.
fn opposing_presses(message: &[u8], own_seat: u8) -> Result<u32> {
    let mut reader = Reader::new(message);
    let first = reader.byte()?;
    if first & 0x80 == 0 {
        return Ok(0);
    }
    let has = |bits: u8| usize::from(first & bits == bits);
    for _ in 0..has(0x0f) + has(0x40) {
        reader.varint()?;
    }
    if has(0x20) == 1 {
        reader.byte()?;
        reader.varint()?;
    }
    reader.bytes(4 * has(0x10))?;
    let mut presses = 0;
    while !reader.is_empty() {
        if let Change { seat, action: Action::Toggle(bits), .. } =
            Change::decode(Tick(0), &mut reader)?
        {
            presses += if seat.0 == own_seat { 0 } else { bits.count_ones() };
        }
    }
    Ok(presses)
}

//! The real `overtime` server, or for a large room that of `bench/crowd`, played by the real client.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use overtime_rules::Overtime;
use serde_json::{Value, json};
use tickwright_core::internal::{Action, Change, RandomPlayer, Reader};
use tickwright_core::{Controls, Game, Tick};
use tickwright_net::{Client, Feed, Link, Phase};

use super::crowd::Crowd;
use super::no_rules::NoRules;
use super::{Http, Peer, Protocol, Received, Seat, TLS_FILES, Traffic};

/// In one room of this many the players run the rules, and so check the server's hashes.
const CHECKED_ROOM: usize = 16;

/// The bits of an update's first byte, as `docs/protocol.md` gives them.
const UPDATE: u8 = 0x80;
const HAS_SETTLED: u8 = 0x40;
const HAS_TIMING: u8 = 0x20;
const HAS_HASH: u8 = 0x10;
const MANY_TICKS: u8 = 0x0f;

#[derive(Clone)]
pub struct Tickwright {
    pub binary: PathBuf,
    pub crowd_binary: PathBuf,
    pub shards: u32,
}

struct Player<G: Game> {
    client: Client<G>,
    feed: Feed,
    seat: u8,
    /// Whether the match is running and the client's clock is set.
    playing: bool,
}

impl Peer for Tickwright {
    fn name(&self) -> &'static str {
        "tickwright"
    }

    fn serves(&self, _: Traffic) -> bool {
        true
    }

    fn command(&self, scratch: &Path, traffic: Traffic) -> Command {
        let binary = if traffic == Traffic::LargeRoom { &self.crowd_binary } else { &self.binary };
        let mut command = Command::new(binary);
        command.args(["--listen", "127.0.0.1:0", "--log", "error", "--rate-limit", "off"]);
        command.args(["--shards", &self.shards.to_string()]).arg("--data").arg(scratch);
        if traffic.is_secure() {
            let [certificate, key] = TLS_FILES.map(|name| scratch.join(name));
            command.arg("--tls-cert").arg(certificate).arg("--tls-key").arg(key);
        }
        command
    }

    fn open_room(&self, server: &Http, index: usize, traffic: Traffic) -> Result<Vec<Seat>> {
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
        if traffic == Traffic::LargeRoom {
            let first = post("/api/rooms", json!({ "seats": traffic.seats() }))?;
            let join = |_| post("/api/rooms/join", json!({ "code": first["code"] }));
            let others: Vec<Value> = (1..traffic.seats()).map(join).collect::<Result<_>>()?;
            let admissions = [&first].into_iter().chain(&others);
            return admissions.map(|it| seat::<Crowd, Crowd>(it, traffic)).collect();
        }
        // Matches of 20 to 99 seconds end all through a run, so verifying and storing are measured.
        let settings = json!({ "roundsToWin": 1, "roundSeconds": 20 + index * 37 % 80 });
        let first = post("/api/rooms", json!({ "public": true, "settings": settings }))?;
        let second = post("/api/rooms/join", json!({ "code": first["code"] }))?;
        let is_checked = index.is_multiple_of(CHECKED_ROOM);
        let seat = if is_checked { seat::<Overtime, Overtime> } else { seat::<Overtime, NoRules> };
        Ok(vec![seat(&first, traffic)?, seat(&second, traffic)?])
    }

    fn lateness(&self, server: &Http) -> Result<Vec<(Duration, u64)>> {
        let text = metrics(server)?;
        let mut below = 0;
        let bucket = |line: &str| -> Option<(Duration, u64)> {
            let bound: f64 = line.split_once("le=\"")?.1.split_once('"')?.0.parse().ok()?;
            let total: u64 = line.rsplit_once(' ')?.1.parse().ok()?;
            let bound = Duration::try_from_secs_f64(bound).unwrap_or(Duration::MAX);
            Some((bound, total - std::mem::replace(&mut below, total)))
        };
        let lines = text.lines().filter(|it| {
            it.starts_with("tickwright_tick_lateness_seconds_bucket") && it.contains("shard=\"0\"")
        });
        lines.map(bucket).collect::<Option<_>>().context("the lateness histogram is unreadable")
    }

    fn results_waiting(&self, server: &Http) -> Result<u64> {
        let text = metrics(server)?;
        let count = text.lines().find_map(|it| it.strip_prefix("tickwright_results_waiting "));
        Ok(count.context("the results waiting are not counted")?.parse()?)
    }
}

fn metrics(server: &Http) -> Result<String> {
    Ok(server.agent.get(server.url("/metrics")).call()?.body_mut().read_to_string()?)
}

/// A seat in a room of the game `Served`, whose player runs `G`.
fn seat<Served: Game, G: Game>(admission: &Value, traffic: Traffic) -> Result<Seat> {
    let feed = if traffic.is_steady() { Feed::Snapshots } else { Feed::Inputs };
    let seat = admission["seat"].as_u64().context("no seat")? as u8;
    let text =
        |key: &str| admission[key].as_str().with_context(|| format!("no {key} in {admission}"));
    let mut client = Client::<G>::new(feed);
    let query = Client::<Served>::new(feed).socket_query();
    let offer = if traffic == Traffic::Webtransport { "&webtransport=1" } else { "" };
    client.poll_link(Duration::ZERO);
    Ok(Seat {
        path: format!("/api/rooms/{}/socket?{query}{offer}", text("id")?),
        subprotocols: Some(format!("tickwright, ticket.{}", text("ticket")?)),
        protocol: Box::new(Player { client, feed, seat, playing: false }),
    })
}

impl<G: Game> Protocol for Player<G> {
    fn is_playing(&self) -> bool {
        self.playing
    }

    fn press(&mut self, now: Duration, player: &mut RandomPlayer, send: &mut dyn FnMut(&[u8])) {
        let has_stick = !G::Controls::AXES.is_empty();
        self.client.hold(if has_stick {
            player.steer(now.as_millis() as u32)
        } else {
            player.change()
        });
        self.pump(now, send);
    }

    fn receive(
        &mut self,
        now: Duration,
        message: &[u8],
        send: &mut dyn FnMut(&[u8]),
    ) -> Result<Received> {
        let hash = locate_hash(message)?.filter(|_| self.feed == Feed::Inputs);
        match hash.clone().filter(|hash| G::NAME == NoRules::NAME && !hash.is_empty()) {
            Some(Range { start, end }) => {
                let parts = [&[message[0] & !HAS_HASH], &message[1..start], &message[end..]];
                self.client.handle_message(now, &parts.concat());
            }
            None => self.client.handle_message(now, message),
        }
        ensure!(self.client.link() != Link::Closed, "the client stopped");
        ensure!(self.client.poll_desync().is_none(), "the client desynced");
        let phase = self.client.room().map(|room| room.phase);
        let mut heard = Received::Presses(0);
        if phase == Some(Phase::Ended) && std::mem::take(&mut self.playing) {
            self.client.hold(G::Controls::default());
            self.client.rematch(None).expect("only options are refused");
            heard = Received::MatchEnded;
        } else if let Some(hash) = hash {
            heard = Received::Presses(opposing_presses(&message[hash.end..], self.seat)?);
        }
        self.pump(now, send);
        if !self.playing && phase == Some(Phase::Playing) {
            self.playing = self.client.stats().lead_ticks.is_some();
        }
        Ok(heard)
    }
}

impl<G: Game> Player<G> {
    fn pump(&mut self, now: Duration, send: &mut dyn FnMut(&[u8])) {
        self.client.advance(now);
        if let Some(message) = self.client.poll_message() {
            send(message);
        }
        while self.client.poll_event().is_some() {}
    }
}

/// If this is an update, returns where its hash is or would be. Its changes follow.
fn locate_hash(message: &[u8]) -> Result<Option<Range<usize>>> {
    let mut reader = Reader::new(message);
    let first = reader.byte()?;
    let has = |bits: u8| first & bits == bits;
    if !has(UPDATE) {
        return Ok(None);
    }
    if has(MANY_TICKS) {
        reader.varint()?;
    }
    if has(HAS_SETTLED) {
        reader.varint()?;
    }
    if has(HAS_TIMING) {
        reader.byte()?;
        reader.varint()?;
    }
    let hash_bytes = if has(HAS_HASH) { 4 } else { 0 };
    let start = message.len() - reader.rest().len();
    Ok(Some(start..start + reader.bytes(hash_bytes)?.len()))
}

fn opposing_presses(changes: &[u8], own_seat: u8) -> Result<u32> {
    let mut reader = Reader::new(changes);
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

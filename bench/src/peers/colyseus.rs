//! The Colyseus servers in `bench/colyseus` and `bench/colyseus-bun`, and as much of their
//! protocol as a player needs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use overtime_rules::Pad;
use serde::Deserialize;
use serde_json::json;
use tickwright_core::Controls;
use tickwright_core::internal::{RandomPlayer, Reader};

use super::crowd::Stick;
use super::{Http, Peer, Protocol, Received, Seat, TLS_FILES, Traffic};

const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const ROOM_STATE: u8 = 14;
const ROOM_STATE_PATCH: u8 = 15;
/// A number that starts with this has two bytes more.
const UINT16: u8 = 0xcd;

/// In a state or patch, this is followed by the object that the next fields belong to.
const SWITCH_TO_STRUCTURE: u8 = 255;
/// A field's first byte has its index in these bits, and an operation in the others.
const FIELD_INDEX: u8 = 0x3f;

/// The size of each field in `state.ts`. The fight is object 0, and its fighters are 1 and 2.
const FIGHT_FIELD_BYTES: &[usize] = &[1, 1, 1, 1];
const FIGHTER_FIELD_BYTES: &[usize] = &[1, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1];
const PRESSES_FIELD: u8 = 0;

pub struct Colyseus {
    pub runtime: Runtime,
    /// The runtime's program.
    pub program: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Runtime {
    Node,
    Bun,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reservation {
    process_id: String,
    room_id: String,
    session_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Histogram {
    bucket_ms: f64,
    counts: Vec<u64>,
}

struct Player {
    /// The object that is the other fighter.
    opponent: u8,
    /// That fighter's count of presses, as last heard.
    presses: u8,
    playing: bool,
}

/// A player in a large room, who reads nothing of what is sent.
struct Walker {
    playing: bool,
}

impl Peer for Colyseus {
    fn name(&self) -> &'static str {
        if self.runtime == Runtime::Bun { "colyseus-bun" } else { "colyseus" }
    }

    fn serves(&self, traffic: Traffic) -> bool {
        match traffic {
            Traffic::Webtransport => false,
            Traffic::Tls => self.runtime == Runtime::Node,
            _ => true,
        }
    }

    fn command(&self, scratch: &Path, traffic: Traffic) -> Command {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join(self.name()).join("server.ts");
        let mut command = Command::new(&self.program);
        command.arg(script).env("NODE_ENV", "production");
        if traffic.is_secure() {
            command.args(TLS_FILES.map(|name| scratch.join(name)));
        }
        if traffic == Traffic::LargeRoom {
            command.env("LARGE_ROOMS", "1");
        }
        command
    }

    fn open_room(&self, server: &Http, _: usize, traffic: Traffic) -> Result<Vec<Seat>> {
        let reserve = |method: &str, options| -> Result<Reservation> {
            let request = server.agent.post(server.url(&format!("/matchmake/{method}")));
            Ok(request.send_json(options)?.body_mut().read_json()?)
        };
        let game = if traffic == Traffic::LargeRoom { "crowd" } else { "fight" };
        let mut method = format!("create/{game}");
        let mut seats = Vec::new();
        for seat in 0..traffic.seats() {
            let options = json!({ "seat": seat, "fillEveryPatch": traffic == Traffic::Same });
            let Reservation { process_id, room_id, session_id } = reserve(&method, options)?;
            method = format!("joinById/{room_id}");
            seats.push(Seat {
                path: format!("/{process_id}/{room_id}?sessionId={session_id}"),
                subprotocols: None,
                protocol: match traffic {
                    Traffic::LargeRoom => Box::new(Walker { playing: false }),
                    _ => Box::new(Player { opponent: 2 - seat as u8, presses: 0, playing: false }),
                },
            });
        }
        Ok(seats)
    }

    fn lateness(&self, server: &Http) -> Result<Vec<(Duration, u64)>> {
        // Only the later release has a schedule for ticks to be late against.
        if self.runtime == Runtime::Bun {
            return Ok(Vec::new());
        }
        let Histogram { bucket_ms, counts } =
            server.agent.get(server.url("/lateness")).call()?.body_mut().read_json()?;
        let width = Duration::try_from_secs_f64(bucket_ms / 1000.0)?;
        let bounds = (1..counts.len() as u32).map(|bucket| width * bucket).chain([Duration::MAX]);
        Ok(bounds.zip(counts).collect())
    }
}

impl Protocol for Walker {
    fn is_playing(&self) -> bool {
        self.playing
    }

    fn press(&mut self, now: Duration, player: &mut RandomPlayer, send: &mut dyn FnMut(&[u8])) {
        let Stick { x, y } = player.steer(now.as_millis() as u32);
        send(&[ROOM_DATA, UINT16, x.get() as u8, y.get() as u8]);
    }

    fn receive(
        &mut self,
        _: Duration,
        message: &[u8],
        send: &mut dyn FnMut(&[u8]),
    ) -> Result<Received> {
        if state_fields(message, send)?.is_some() {
            self.playing = true;
        }
        Ok(Received::Presses(0))
    }
}

impl Protocol for Player {
    fn is_playing(&self) -> bool {
        self.playing
    }

    /// Sends what the SDK's `room.send(buttons)` does. A number under 128 is its own encoding, so
    /// the buttons that its smaller game lacks are left out.
    fn press(&mut self, _: Duration, player: &mut RandomPlayer, send: &mut dyn FnMut(&[u8])) {
        send(&[ROOM_DATA, (player.change::<Pad>().pack().buttons % 128) as u8]);
    }

    fn receive(
        &mut self,
        _: Duration,
        message: &[u8],
        send: &mut dyn FnMut(&[u8]),
    ) -> Result<Received> {
        let before = self.presses;
        if let Some(fields) = state_fields(message, send)? {
            self.read_fields(&mut Reader::new(fields))?;
            self.playing = true;
        }
        Ok(Received::Presses(self.presses.wrapping_sub(before).into()))
    }
}

impl Player {
    fn read_fields(&mut self, reader: &mut Reader) -> Result<()> {
        let mut object = 0;
        while !reader.is_empty() {
            let first = reader.byte()?;
            if first == SWITCH_TO_STRUCTURE {
                object = reader.byte()?;
                continue;
            }
            let field = first & FIELD_INDEX;
            let sizes = if object == 0 { FIGHT_FIELD_BYTES } else { FIGHTER_FIELD_BYTES };
            let size = sizes.get(usize::from(field)).context("Colyseus sent an unknown field")?;
            let value = reader.bytes(*size)?;
            if (object, field) == (self.opponent, PRESSES_FIELD) {
                self.presses = value[0];
            }
        }
        Ok(())
    }
}

/// Gives the fields of a state or a patch. The only other message expected is the join, which it answers.
fn state_fields<'a>(message: &'a [u8], send: &mut dyn FnMut(&[u8])) -> Result<Option<&'a [u8]>> {
    match message {
        [JOIN_ROOM, ..] => {
            send(&[JOIN_ROOM]);
            Ok(None)
        }
        [ROOM_STATE | ROOM_STATE_PATCH, fields @ ..] => Ok(Some(fields)),
        _ => bail!("Colyseus sent {:?}", String::from_utf8_lossy(message)),
    }
}

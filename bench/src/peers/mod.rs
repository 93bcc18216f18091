//! The servers being compared, and how a player speaks to each.

mod colyseus;
mod floor;
mod no_rules;
mod tickwright;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use overtime_rules::Pad;
use serde::Serialize;

pub use colyseus::Colyseus;
pub use floor::Floor;
pub use tickwright::Tickwright;

/// What the players send, and what they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Traffic {
    /// About 8 input changes a second, and whatever the server sends by default.
    DefaultPlay,
    /// 30 input changes up and 30 states down, each second.
    Same,
}

/// A server under test.
pub trait Peer: Sync {
    fn name(&self) -> &'static str;

    /// Returns the program and arguments that serve on a free loopback port, and print a line that
    /// ends in `http://ADDRESS`. `scratch` is an empty folder.
    fn command(&self, scratch: &Path) -> Command;

    /// Makes room number `index` and takes both its seats. It may block.
    fn open_room(&self, server: &Http, index: usize, traffic: Traffic) -> Result<[Seat; 2]>;

    /// Returns how late every tick so far has run: each bucket's upper bound, and how many fell in
    /// it.
    fn lateness(&self, server: &Http) -> Result<Vec<(Duration, u64)>>;

    /// Returns how many ended matches the server has yet to verify and store.
    fn results_waiting(&self, _server: &Http) -> Result<u64> {
        Ok(0)
    }
}

/// A running server's address, and a client for it.
#[derive(Clone)]
pub struct Http {
    pub address: String,
    pub agent: ureq::Agent,
}

/// Where one player's WebSocket goes, and what is said on it.
pub struct Seat {
    pub path: String,
    pub subprotocols: Option<String>,
    pub protocol: Box<dyn Protocol>,
}

/// One player's end of a server's protocol. Messages go out through `send`.
pub trait Protocol: Send {
    /// Whether a press now would count.
    fn is_playing(&self) -> bool;

    /// Has the player hold `pad`, which differs from the last by one button.
    fn press(&mut self, now: Duration, pad: Pad, send: &mut dyn FnMut(&[u8]));

    /// Takes one message from the server.
    fn receive(
        &mut self,
        now: Duration,
        message: &[u8],
        send: &mut dyn FnMut(&[u8]),
    ) -> Result<Received>;
}

/// What a message told a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Received {
    /// This many more of the opponent's presses have been applied; often none.
    Presses(u32),
    /// The match is over. Presses still on their way are void, and the pad is neutral again.
    MatchEnded,
}

impl Http {
    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }
}

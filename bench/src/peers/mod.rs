//! The servers being compared, and how a player speaks to each.

mod colyseus;
#[path = "../../crowd/rules.rs"]
mod crowd;
mod floor;
mod no_rules;
mod tickwright;

use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use tickwright_core::internal::RandomPlayer;

pub use colyseus::{Colyseus, Runtime};
pub use floor::Floor;
pub use tickwright::Tickwright;

/// What the players send, and what they are sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Traffic {
    /// About 8 input changes a second, and whatever the server sends by default.
    DefaultPlay,
    /// 30 input changes up and 30 states down, each second.
    Same,
    /// Default play, over the server's own TLS.
    Tls,
    /// Default play over WebTransport, beside a WebSocket with TLS.
    Webtransport,
    /// 64 players with sticks in a room, each sent those in sight: 30 messages a second each way.
    LargeRoom,
}

/// The files of a server's certificate and key, in its scratch folder.
pub const TLS_FILES: [&str; 2] = ["certificate.pem", "key.pem"];

impl Traffic {
    pub fn is_secure(self) -> bool {
        matches!(self, Traffic::Tls | Traffic::Webtransport)
    }

    /// Whether players speak 30 times a second and are sent states, which do not say what presses
    /// they show.
    pub fn is_steady(self) -> bool {
        matches!(self, Traffic::Same | Traffic::LargeRoom)
    }

    pub fn seats(self) -> usize {
        if self == Traffic::LargeRoom { 64 } else { 2 }
    }

    /// How many rooms the servers are compared at.
    pub fn rooms(self) -> usize {
        if self == Traffic::LargeRoom { 4 } else { 250 }
    }
}

/// A server under test.
pub trait Peer: Sync {
    fn name(&self) -> &'static str;

    fn serves(&self, traffic: Traffic) -> bool;

    /// Returns the program and arguments that serve on a free loopback port, and print a line that
    /// ends in `://ADDRESS`. `scratch` is a folder with nothing in it but any [`TLS_FILES`].
    fn command(&self, scratch: &Path, traffic: Traffic) -> Command;

    /// Makes room number `index` and takes all its seats. It may block.
    fn open_room(&self, server: &Http, index: usize, traffic: Traffic) -> Result<Vec<Seat>>;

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
    /// What trusts the server's certificate, if it has one.
    pub tls: Option<Arc<rustls::ClientConfig>>,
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

    /// Sends the next change of what `player` holds: of one button, or of a stick.
    fn press(&mut self, now: Duration, player: &mut RandomPlayer, send: &mut dyn FnMut(&[u8]));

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
        let scheme = if self.tls.is_some() { "https" } else { "http" };
        format!("{scheme}://{}{path}", self.address)
    }
}

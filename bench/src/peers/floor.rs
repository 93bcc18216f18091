//! The floor: as many packets as Tickwright, of about their size, and no game.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use tickwright_core::internal::RandomPlayer;

use super::{Http, Peer, Protocol, Received, Seat, Traffic};

pub struct Floor;

struct Player {
    /// A player plays from the first message on.
    is_playing: bool,
}

impl Peer for Floor {
    fn name(&self) -> &'static str {
        "floor"
    }

    fn serves(&self, traffic: Traffic) -> bool {
        matches!(traffic, Traffic::DefaultPlay | Traffic::Same)
    }

    fn command(&self, _: &Path, _: Traffic) -> Command {
        let mut command =
            Command::new(std::env::current_exe().expect("Linux knows a process's program"));
        command.arg("floor-server");
        command
    }

    fn open_room(&self, _: &Http, _: usize, traffic: Traffic) -> Result<Vec<Seat>> {
        let path = if traffic == Traffic::Same { "/states" } else { "/inputs" };
        let seat = || Seat {
            path: path.into(),
            subprotocols: None,
            protocol: Box::new(Player { is_playing: false }),
        };
        Ok(vec![seat(), seat()])
    }

    fn lateness(&self, _: &Http) -> Result<Vec<(Duration, u64)>> {
        Ok(Vec::new())
    }
}

impl Protocol for Player {
    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn press(&mut self, _: Duration, _: &mut RandomPlayer, send: &mut dyn FnMut(&[u8])) {
        send(&[0; crate::floor_server::INPUT_BYTES]);
    }

    fn receive(
        &mut self,
        _: Duration,
        message: &[u8],
        _: &mut dyn FnMut(&[u8]),
    ) -> Result<Received> {
        self.is_playing = true;
        Ok(Received::Presses(message.first().copied().unwrap_or(0).into()))
    }
}

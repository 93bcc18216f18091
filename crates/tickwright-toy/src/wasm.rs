//! The toy's WASM build, which also has a room so that TypeScript tests need no server.

#![allow(unreachable_pub)]

use std::collections::VecDeque;
use std::time::Duration;

use tickwright_net::{Outbox, Output, Pacing, PeerId, Player, Room, RoomId, RoomSpec, TicketHash};
use wasm_bindgen::prelude::*;

use crate::Toy;

tickwright_wasm::export_game!(Toy);

const TICKET: TicketHash = TicketHash([0; 32]);

/// A real room with one seat for a person and one bot.
#[wasm_bindgen]
pub struct ToyRoom {
    room: Room<Toy>,
    outbox: Outbox,
    outputs: VecDeque<ToyOutput>,
}

/// A message for a peer, or with a `code` its close.
#[wasm_bindgen(getter_with_clone)]
pub struct ToyOutput {
    pub peer: usize,
    pub message: Vec<u8>,
    pub code: Option<u16>,
}

#[wasm_bindgen]
impl ToyRoom {
    #[wasm_bindgen(constructor)]
    pub fn new(now: f64, length: Option<u32>) -> Result<ToyRoom, JsError> {
        let mut spec = RoomSpec::<Toy>::default();
        spec.settings.length = length;
        spec.bots.push((0, 1));
        let mut room = Room::new(RoomId(1), spec, Pacing::default(), time(now), || 1)?;
        room.join(time(now), Player::new(TICKET))?;
        Ok(ToyRoom { room, outbox: Outbox::default(), outputs: VecDeque::new() })
    }

    pub fn connect(
        &mut self,
        now: f64,
        peer: usize,
        seated: bool,
        feed: &str,
    ) -> Result<(), JsError> {
        let ticket = seated.then_some(&TICKET);
        let feed = feed.parse().map_err(JsError::new)?;
        self.room.connect(time(now), PeerId(peer), ticket, feed, &mut self.outbox);
        Ok(())
    }

    pub fn message(&mut self, now: f64, peer: usize, message: &[u8]) {
        self.room.handle_message(time(now), PeerId(peer), message, &mut self.outbox);
    }

    pub fn disconnect(&mut self, now: f64, peer: usize) {
        self.room.handle_disconnect(time(now), PeerId(peer));
    }

    pub fn update(&mut self, now: f64) {
        self.room.update(time(now), &mut self.outbox);
    }

    pub fn poll(&mut self) -> Option<ToyOutput> {
        self.outbox.drain(|output| {
            self.outputs.push_back(match output {
                Output::Send(peer, bytes) => {
                    ToyOutput { peer: peer.0, message: bytes.into(), code: None }
                }
                Output::Close(peer, reason, text) => {
                    ToyOutput { peer: peer.0, message: text.into(), code: Some(reason.code()) }
                }
            });
        });
        self.outputs.pop_front()
    }
}

fn time(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

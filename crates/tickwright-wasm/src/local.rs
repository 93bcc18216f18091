//! [`LocalMatch`](tickwright_net::LocalMatch), for JavaScript.

use tickwright_core::Seat;
use wasm_bindgen::prelude::*;

use crate::bind::{Polled, bind, time};
use crate::json::{frame_json, from_json, to_json};

bind! {
    LocalMatch(Local) for tickwright_net::LocalMatch<G>;

    sample = fn sample(local, seat: u8, frame: &str) -> Result<(), JsError> {
        Ok(local.sample(Seat(seat), &from_json("input frame", frame)?)?)
    }
    command = fn command(local, seat: u8, command: &str) -> Result<(), JsError> {
        Ok(local.command(Seat(seat), &from_json("command", command)?)?)
    }
    setPaused = fn set_paused(local, paused: bool) {
        local.set_paused(paused);
    }
    advance = fn advance(local, now: f64) {
        local.advance(time(now));
    }
    frame = fn frame(local) -> Result<String, JsError> {
        frame_json(&Self::frame(local))
    }
    pollEvent = fn poll_event(local) -> Polled {
        local.poll_event().as_ref().map(to_json).transpose()
    }
    result = fn result(local) -> Polled {
        Self::result(local).as_ref().map(to_json).transpose()
    }
}

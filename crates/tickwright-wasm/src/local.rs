//! [`LocalMatch`](tickwright_net::LocalMatch), for JavaScript.

use serde::Deserialize;
use tickwright_core::{Game, InputTape, Seat, Setup};
use tickwright_net::GameTape;
use wasm_bindgen::prelude::*;

use crate::bind::{Polled, bind, time};
use crate::json::{frame_json, from_json, to_json};
use crate::rules::rules;

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct LocalSetup<G: Game> {
    seed: u64,
    #[serde(default)]
    settings: G::Settings,
    players: Vec<LocalPlayer<G>>,
}

#[derive(Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct LocalPlayer<G: Game> {
    #[serde(default)]
    options: G::Options,
    bot: Option<u8>,
}

pub(crate) fn start<G: Game>(setup: &str) -> Result<tickwright_net::LocalMatch<G>, JsError> {
    let LocalSetup::<G> { seed, settings, players } = from_json("setup", setup)?;
    let setup = Setup::new(settings, players.iter().map(|player| player.options.clone()));
    let mut local = tickwright_net::LocalMatch::start(seed, &setup)?;
    for (seat, player) in Seat::all(players.len()).zip(&players) {
        local.set_bot(seat, player.bot)?;
    }
    Ok(local)
}

/// How many ticks a tape file lasts, if it is well formed and fits the game.
#[wasm_bindgen(js_name = tapeTicks)]
pub fn tape_ticks(file: &[u8]) -> Result<f64, JsError> {
    Ok(rules().tape_ticks(InputTape::from_json(file)?)? as f64)
}

#[wasm_bindgen]
impl LocalMatch {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: &str) -> Result<LocalMatch, JsError> {
        Ok(LocalMatch(rules().local(setup)?))
    }
}

bind! {
    LocalMatch(Local) for tickwright_net::LocalMatch<G>;

    sample = fn sample(local, seat: u8, frame: &str) -> Result<(), JsError> {
        Ok(local.sample(Seat(seat), &from_json("input frame", frame)?)?)
    }
    clearInput = fn clear_input(local, seat: u8) -> Result<(), JsError> {
        Ok(local.clear_input(Seat(seat))?)
    }
    command = fn command(local, seat: u8, command: &str) -> Result<(), JsError> {
        Ok(local.command(Seat(seat), &from_json("command", command)?)?)
    }
    setBot = fn set_bot(local, seat: u8, level: Option<u8>) -> Result<(), JsError> {
        Ok(local.set_bot(Seat(seat), level)?)
    }
    startRecording = fn start_recording(local, seat: u8) -> Result<(), JsError> {
        Ok(local.start_recording(Seat(seat))?)
    }
    stopRecording = fn stop_recording(local, seat: u8) -> Option<String> {
        local.stop_recording(Seat(seat)).as_ref().map(InputTape::to_json)
    }
    playTape = fn play_tape(local, seat: u8, file: &[u8], looping: bool) -> Result<(), JsError> {
        Ok(local.play_tape(Seat(seat), GameTape::new(InputTape::from_json(file)?)?, looping)?)
    }
    stopTape = fn stop_tape(local, seat: u8) {
        local.stop_tape(Seat(seat));
    }
    isPlayingTape = fn is_playing_tape(local, seat: u8) -> bool {
        Self::is_playing_tape(local, Seat(seat))
    }
    setPaused = fn set_paused(local, paused: bool) {
        local.set_paused(paused);
    }
    step = fn step(local) {
        local.step();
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
    pollTick = fn poll_tick(local) -> Polled {
        local.poll_tick().as_ref().map(to_json).transpose()
    }
    result = fn result(local) -> Polled {
        Self::result(local).as_ref().map(to_json).transpose()
    }
}

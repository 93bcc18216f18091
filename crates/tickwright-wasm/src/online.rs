//! [`Client`], for JavaScript.

use tickwright_net::{Client, Feed, LinkAction, SessionAction};
use wasm_bindgen::prelude::*;

use crate::bind::{Polled, bind, time};
use crate::json::{frame_json, from_json, to_json};
use crate::rules::rules;

#[wasm_bindgen]
impl OnlineClient {
    #[wasm_bindgen(constructor)]
    pub fn new(seated: bool, feed: Option<String>) -> Result<OnlineClient, JsError> {
        let best = if seated { Feed::Inputs } else { Feed::Snapshots };
        let feed = feed.map_or(Ok(best), |name| name.parse()).map_err(JsError::new)?;
        Ok(OnlineClient(rules().online(feed)))
    }
}

bind! {
    OnlineClient(Online) for Client<G>;

    socketQuery = fn socket_query(client) -> String {
        Client::socket_query(client)
    }
    setNodes = fn set_nodes(client, nodes: &str) -> Result<(), JsError> {
        client.set_nodes(&from_json::<Vec<String>>("nodes", nodes)?);
        Ok(())
    }
    node = fn node(client) -> Option<String> {
        Client::node(client).map(String::from)
    }
    pollLink = fn poll_link(client, now: f64) -> Option<String> {
        client.poll_link(time(now)).map(|action| match action {
            LinkAction::Dial => "dial".into(),
            LinkAction::HangUp => "hang-up".into(),
        })
    }
    setTransport = fn set_transport(client, name: &str) -> Result<(), JsError> {
        client.set_transport(name.parse().map_err(JsError::new)?);
        Ok(())
    }
    pollSession = fn poll_session(client, now: f64) -> Polled {
        let offer = |action| match action {
            SessionAction::Open(offer) => to_json(&Some(offer)),
            SessionAction::Close => Ok("null".into()),
        };
        client.poll_session(time(now)).map(offer).transpose()
    }
    handleSessionOpen = fn handle_session_open(client, now: f64) {
        client.handle_session_open(time(now));
    }
    handleSessionClose = fn handle_session_close(client, now: f64) {
        client.handle_session_close(time(now));
    }
    handleDatagram = fn handle_datagram(client, now: f64, datagram: &[u8]) {
        client.handle_datagram(time(now), datagram);
    }
    pollDatagram = fn poll_datagram(client) -> Option<Vec<u8>> {
        client.poll_datagram()
    }
    deadline = fn deadline(client) -> Option<f64> {
        Client::deadline(client).map(|time| time.as_secs_f64() * 1000.0)
    }
    handleMessage = fn handle_message(client, now: f64, message: &[u8]) {
        client.handle_message(time(now), message);
    }
    handleClose = fn handle_close(client, now: f64, code: u16, reason: &str) {
        client.handle_close(time(now), code, reason);
    }
    sample = fn sample(client, frame: &str) -> Result<(), JsError> {
        Ok(client.sample(&from_json("input frame", frame)?)?)
    }
    clearInput = fn clear_input(client) {
        client.clear_input();
    }
    command = fn command(client, command: &str) -> Result<(), JsError> {
        Ok(client.command(&from_json("command", command)?)?)
    }
    rematch = fn rematch(client, options: Option<String>) -> Result<(), JsError> {
        Ok(client.rematch(options.map(|json| from_json("options", &json)).transpose()?)?)
    }
    leave = fn leave(client) {
        client.leave();
    }
    setInputDelay = fn set_input_delay(client, ticks: Option<u32>) {
        client.set_input_delay(ticks);
    }
    advance = fn advance(client, now: f64) {
        client.advance(time(now));
    }
    noteWork = fn note_work(client, milliseconds: f64) {
        client.note_work(time(milliseconds));
    }
    pollMessage = fn poll_message(client) -> Option<Vec<u8>> {
        client.poll_message().map(<[u8]>::to_vec)
    }
    frame = fn frame(client) -> Polled {
        client.frame().as_ref().map(frame_json).transpose()
    }
    pollEvent = fn poll_event(client) -> Polled {
        client.poll_event().as_ref().map(to_json).transpose()
    }
    pollStatus = fn poll_status(client) -> Polled {
        client.poll_status().as_ref().map(to_json).transpose()
    }
    pollDesync = fn poll_desync(client) -> Polled {
        client.poll_desync().as_ref().map(to_json).transpose()
    }
    stats = fn stats(client) -> Result<String, JsError> {
        to_json(&Client::stats(client))
    }
}

use serde::Serialize;
use serde::de::DeserializeOwned;
use tickwright_core::Game;
use wasm_bindgen::JsError;

pub(crate) fn to_json(value: &impl Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// Reads a value from JavaScript. `what` names it in the error.
pub(crate) fn from_json<T: DeserializeOwned>(what: &str, json: &str) -> Result<T, JsError> {
    serde_json::from_str(json).map_err(|error| JsError::new(&format!("bad {what}: {error}")))
}

/// The JSON of the client package's `Frame`.
pub(crate) fn frame_json<G: Game>(frame: &tickwright_net::Frame<G>) -> Result<String, JsError> {
    #[derive(Serialize)]
    struct Frame<P> {
        tick: f64,
        picture: P,
    }
    to_json(&Frame { tick: frame.tick, picture: frame.view.picture() })
}

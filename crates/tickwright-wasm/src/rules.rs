use std::marker::PhantomData;
use std::sync::OnceLock;

use tickwright_core::{Game, InputTape, Replay, ReplayError};
use tickwright_net::{Client, Feed, GameInfo, GameTape, ReplayViewer, UnsuitableTape};
use wasm_bindgen::prelude::*;

use crate::json::{from_json, to_json};
use crate::local::{self, Local};
use crate::online::Online;
use crate::replay::Viewer;

static RULES: OnceLock<Box<dyn Rules>> = OnceLock::new();

/// The module's one game, with its type erased.
pub(crate) trait Rules: Send + Sync {
    fn info(&self, settings: Option<&str>) -> Result<GameInfo, JsError>;
    fn data(&self) -> Result<String, JsError>;
    fn online(&self, feed: Feed) -> Box<dyn Online>;
    fn viewer(&self, replay: Replay) -> Result<Box<dyn Viewer>, ReplayError>;
    fn local(&self, setup: &str) -> Result<Box<dyn Local>, JsError>;
    fn tape_ticks(&self, tape: InputTape) -> Result<u64, UnsuitableTape>;
}

struct RulesOf<G>(PhantomData<fn() -> G>);

/// Makes `G` the module's game.
pub fn register<G: Game>() {
    // Without this a panic is a bare "unreachable executed".
    std::panic::set_hook(Box::new(|panic| console_error(&panic.to_string())));
    RULES.get_or_init(|| Box::new(RulesOf::<G>(PhantomData)));
}

pub(crate) fn rules() -> &'static dyn Rules {
    RULES.get().expect("the module's start function registers its game").as_ref()
}

impl<G: Game> Rules for RulesOf<G> {
    fn info(&self, settings: Option<&str>) -> Result<GameInfo, JsError> {
        let Some(json) = settings else { return Ok(GameInfo::of::<G>()) };
        Ok(GameInfo::with_settings::<G>(&from_json("settings", json)?))
    }

    fn data(&self) -> Result<String, JsError> {
        to_json(&G::data())
    }

    fn online(&self, feed: Feed) -> Box<dyn Online> {
        Box::new(Client::<G>::new(feed))
    }

    fn viewer(&self, replay: Replay) -> Result<Box<dyn Viewer>, ReplayError> {
        Ok(Box::new(ReplayViewer::<G>::new(replay)?))
    }

    fn local(&self, setup: &str) -> Result<Box<dyn Local>, JsError> {
        Ok(Box::new(local::start::<G>(setup)?))
    }

    fn tape_ticks(&self, tape: InputTape) -> Result<u64, UnsuitableTape> {
        Ok(GameTape::<G>::new(tape)?.tick_count())
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn console_error(message: &str);
}

#[wasm_bindgen]
pub fn info(settings: Option<String>) -> Result<String, JsError> {
    to_json(&rules().info(settings.as_deref())?)
}

#[wasm_bindgen]
pub fn data() -> Result<String, JsError> {
    rules().data()
}

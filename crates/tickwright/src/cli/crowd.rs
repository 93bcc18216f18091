use clap::Args;
use clap::builder::BoolishValueParser;
use tickwright_core::{Game, Setup};
use tickwright_net::Transport;
use tickwright_net::sim::Crowd;

use super::CommandError;

// Who plays what in `load` and `netsim`. A doc comment here would become their help text.
#[derive(Args)]
pub(super) struct CrowdFlags {
    /// Players in each match [default: drawn at random]
    #[arg(long, env = "TICKWRIGHT_PLAYERS", value_name = "N")]
    players: Option<u8>,
    /// Move every axis all the time, as thumbs on sticks do
    #[arg(long, env = "TICKWRIGHT_STICKS", value_parser = BoolishValueParser::new())]
    sticks: bool,
    /// Every match's settings, as JSON [default: drawn at random]
    #[arg(long, env = "TICKWRIGHT_SETTINGS", value_name = "JSON")]
    settings: Option<String>,
    /// What carries the players' messages: websocket, webtransport, or auto as in a page
    #[arg(long, env = "TICKWRIGHT_TRANSPORT", default_value = "websocket")]
    transport: Transport,
}

impl CrowdFlags {
    pub(super) fn crowd(&self) -> Crowd {
        let mut crowd = Crowd::default();
        crowd.players = self.players;
        crowd.sticks = self.sticks;
        crowd.transport = self.transport;
        crowd
    }

    pub(super) fn settings<G: Game>(&self) -> Result<Option<G::Settings>, CommandError> {
        let Some(json) = &self.settings else { return Ok(None) };
        let settings = serde_json::from_str(json)
            .map_err(|error| CommandError::new(format!("bad --settings: {error}")))?;
        Setup::<G>::check_settings(&settings)?;
        Ok(Some(settings))
    }
}

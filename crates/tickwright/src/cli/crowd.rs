use clap::Args;
use clap::builder::BoolishValueParser;
use tickwright_net::sim::Crowd;

// Who plays in `load` and `netsim`. A doc comment here would become their help text.
#[derive(Args, Clone, Copy)]
pub(super) struct CrowdFlags {
    /// Players in each match [default: drawn at random]
    #[arg(long, env = "TICKWRIGHT_PLAYERS", value_name = "N")]
    players: Option<u8>,
    /// Move every axis all the time, as thumbs on sticks do
    #[arg(long, env = "TICKWRIGHT_STICKS", value_parser = BoolishValueParser::new())]
    sticks: bool,
}

impl CrowdFlags {
    pub(super) fn crowd(self) -> Crowd {
        let mut crowd = Crowd::default();
        crowd.players = self.players;
        crowd.sticks = self.sticks;
        crowd
    }
}

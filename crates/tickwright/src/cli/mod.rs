//! The command line that every game's binary gets.

mod check;
mod crowd;
mod data;
mod failure;
mod files;
mod inspect;
mod load;
mod logs;
mod netsim;
mod output;
mod serve;
mod simulate;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tickwright_core::{Game, RulesId};
use tickwright_service::{Assets, Hooks, Server};

use failure::{Done, Failure};

/// A game's program: its server, and the commands that test and inspect it.
///
/// ```no_run
/// # use tickwright::{App, Assets, Game};
/// # fn main_of<Pong: Game>(assets: Assets) -> std::process::ExitCode {
/// App::<Pong>::new(assets).run()
/// # }
/// ```
pub struct App<G: Game> {
    assets: Assets,
    bind: serve::Bind<G>,
}

#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true, about = "Without a command, serves the game.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the game and print its address
    Serve(Box<serve::Flags>),
    /// Keep rooms of real socket clients playing at a human pace
    Load(load::Flags),
    /// Play matches between bots, headless, and write their replays
    Simulate(simulate::Flags),
    /// Simulate replays again and check them
    Verify(verify::Flags),
    /// Show a replay, its state at a tick, or one seat's input tape
    Inspect(inspect::Flags),
    /// Check that the rules are deterministic, on random inputs or tapes
    Check(check::Flags),
    /// Play the real room and clients on a virtual network
    Netsim(netsim::Flags),
    /// Grant or revoke the role of administrator
    #[command(subcommand)]
    Admin(data::Role),
    /// Copy the data folder's installation into PostgreSQL and other storage
    Migrate(data::MigrateFlags),
}

impl<G: Game> App<G> {
    /// The program for `G`, serving `assets`.
    pub fn new(assets: Assets) -> Self {
        App { assets, bind: Box::new(|config, assets| Box::pin(Server::bind(config, assets))) }
    }

    /// Adds the game's own routes and decisions to its server, in place of any given before.
    pub fn hooks(mut self, hooks: impl Hooks<G>) -> Self {
        self.bind =
            Box::new(|config, assets| Box::pin(Server::bind_with_hooks(config, assets, hooks)));
        self
    }

    /// Does what the process's arguments say. The exit code is 0 for success, 1 for a check that
    /// failed, and 2 for bad usage or unreadable input.
    pub fn run(self) -> ExitCode {
        self.dispatch().unwrap_or_else(|failure| failure.report())
    }

    fn dispatch(self) -> Done {
        let rules: &'static str = RulesId::of::<G>().to_string().leak();
        let matches = Arguments::command().name(G::NAME).version(rules).try_get_matches();
        let arguments = match matches.and_then(|matches| Arguments::from_arg_matches(&matches)) {
            Err(help) if !help.use_stderr() => help.exit(),
            parsed => parsed.map_err(Failure::from_clap)?,
        };
        match arguments.command.unwrap_or(Command::Serve(arguments.serve.into())) {
            Command::Serve(flags) => serve::run(*flags, self.assets, self.bind),
            Command::Load(flags) => load::run::<G>(flags),
            Command::Simulate(flags) => simulate::run::<G>(flags),
            Command::Verify(flags) => verify::run::<G>(flags),
            Command::Inspect(flags) => inspect::run::<G>(flags),
            Command::Check(flags) => check::run::<G>(flags),
            Command::Netsim(flags) => netsim::run::<G>(flags),
            Command::Admin(role) => data::admin(role),
            Command::Migrate(flags) => data::migrate(flags),
        }
    }
}

/// Raises the open-file limit as far as is allowed, and warns if that is less than `wanted`.
fn allow_open_files(wanted: u64) {
    match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(limit) if limit >= wanted => {}
        Ok(limit) => tracing::warn!(
            limit,
            wanted,
            "the open-file limit is too low for every room to be full"
        ),
        Err(error) => tracing::warn!(%error, "the open-file limit could not be raised"),
    }
}

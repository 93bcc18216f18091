//! Measures Tickwright side by side with Colyseus and GGRS. Run it with `scripts/bench`;
//! `docs/performance.md` gives the method.

mod capacity;
mod chart;
mod comparison;
mod floor_server;
mod generator;
mod idle_sockets;
mod link;
mod pages;
mod peers;
mod physics;
mod process;
mod recovery;
mod report;
mod rollback;
mod shards;
mod sign_ins;
mod soak;
mod socket;
mod spinner;
mod spread;
mod trial;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};

use comparison::{Comparison, Plan};
use peers::{Colyseus, Floor, Peer, Runtime, Tickwright, Traffic};
use report::Report;
use spinner::Spinner;
use trial::Trial;

#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench")]
struct Arguments {
    /// Cut corners to finish in 2 minutes
    #[arg(long)]
    quick: bool,
    /// Times that each server is measured [default: 3; with --quick, 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: Option<u32>,
    /// Leave out the capacity ramps, which take half of a full run
    #[arg(long, conflicts_with = "chart")]
    no_ramps: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Also draw the capacity ramp, as SVG
    #[arg(long, value_name = "FILE", conflicts_with = "quick")]
    chart: Option<PathBuf>,
    #[arg(long, hide = true, default_value = "overtime")]
    overtime: PathBuf,
    #[arg(long, hide = true, default_value = "crowd")]
    crowd: PathBuf,
    #[arg(long, hide = true, default_value = "bun")]
    bun: PathBuf,
    #[arg(long, hide = true, default_value = "node")]
    node: PathBuf,
    #[arg(long, hide = true, default_value_t = 0)]
    server_core: usize,
    #[arg(long, hide = true, default_value_t = 1)]
    players_core: usize,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Take one reading of one server, as when profiling it
    Trial {
        #[arg(value_parser = ["tickwright", "colyseus", "colyseus-bun", "floor"])]
        peer: String,
        /// [default: 250, or 4 large ones]
        #[arg(long, value_parser = clap::value_parser!(u16).range(1..))]
        rooms: Option<u16>,
        #[arg(long, value_name = "SECONDS", default_value_t = 5)]
        warm_up: u64,
        #[arg(long, default_value_t = 10)]
        seconds: u64,
        #[arg(long, default_value = "default-play", default_value_if("same", "true", "same"))]
        traffic: Traffic,
        /// Short for --traffic same
        #[arg(long, conflicts_with = "traffic")]
        same: bool,
    },
    /// Find how many rooms one server holds
    Ramp {
        #[arg(value_parser = ["tickwright", "colyseus", "colyseus-bun", "floor"])]
        peer: String,
    },
    /// Watch the server's memory, sockets and journal while rooms come and go
    Soak {
        #[arg(long, default_value_t = 250)]
        rooms: u32,
        #[arg(long, default_value_t = 15, value_parser = clap::value_parser!(u32).range(3..))]
        minutes: u32,
    },
    /// Compare lists and profiles at a thousand stored matches and at a million
    Pages,
    /// Compare a rollback and a room with their bare steps, for 50 awake bodies
    Physics,
    /// Compare the time to recover matches of a minute and of nearly an hour
    Recovery,
    /// Compare the CPU of a room on one shard and on two
    Shards,
    /// Compare tick lateness with and without a flood of sign-ins
    SignIns,
    /// Compare tick lateness with and without 5,000 idle events sockets
    IdleSockets,
    #[command(hide = true)]
    FloorServer,
    #[command(hide = true)]
    Spinner { parent: u32 },
}

fn main() -> Result<()> {
    let Arguments {
        quick,
        rounds,
        no_ramps,
        json,
        chart,
        overtime,
        crowd,
        bun,
        node,
        server_core: core,
        players_core,
        command,
    } = Arguments::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let _spinners = match command {
        Some(Command::FloorServer | Command::Spinner { .. }) => None,
        _ => Some([Spinner::start(core)?, Spinner::start(players_core)?]),
    };
    let ours = Tickwright { binary: overtime, crowd_binary: crowd, shards: 1 };
    let theirs = Colyseus { runtime: Runtime::Node, program: node };
    let on_bun = Colyseus { runtime: Runtime::Bun, program: bun };
    let peers: [&dyn Peer; 4] = [&theirs, &ours, &on_bun, &Floor];
    let find = |name: &str| peers.into_iter().find(|it| it.name() == name).context("no such peer");
    match command {
        Some(Command::FloorServer) => floor_server::run()?,
        Some(Command::Spinner { parent }) => spinner::run(parent),
        Some(Command::Soak { rooms, minutes }) => soak::run(&ours, core, rooms, minutes)?,
        Some(Command::Pages) => pages::run(&ours, &theirs.program, core)?,
        Some(Command::Physics) => physics::run(core)?,
        Some(Command::Recovery) => recovery::run(&ours)?,
        Some(Command::Shards) => shards::run(&ours, [core, players_core])?,
        Some(Command::SignIns) => sign_ins::run(&ours, core)?,
        Some(Command::IdleSockets) => idle_sockets::run(&ours, core)?,
        Some(Command::Ramp { peer }) => {
            println!("{}", serde_json::to_string_pretty(&capacity::ramp(find(&peer)?, core)?)?);
        }
        Some(Command::Trial { peer, rooms, warm_up, seconds, traffic, .. }) => {
            ensure!(find(&peer)?.serves(traffic), "{peer} does not serve that traffic");
            let rooms = rooms.map_or(traffic.rooms(), usize::from);
            let [warm_up, time] = [warm_up, seconds].map(Duration::from_secs);
            let reading =
                Trial::start(find(&peer)?, traffic, core)?.read(rooms, warm_up, time, 1)?;
            println!("{}", serde_json::to_string_pretty(&reading)?);
        }
        None => {
            let (plan, compared) =
                if quick { (Plan::QUICK, &peers[..3]) } else { (Plan::FULL, &peers[..]) };
            let plan = Plan { rounds: rounds.unwrap_or(plan.rounds), ..plan };
            let comparison = Comparison::run(compared, plan, core)?;
            let ramped = if quick || no_ramps { &[][..] } else { &peers[..2] };
            let ramps: Result<Vec<_>> =
                (0..plan.rounds).flat_map(|_| ramped).map(|it| capacity::ramp(*it, core)).collect();
            let report = Report::new(quick, comparison, ramps?, rollback::measure(quick)?);
            println!("{}", if json { serde_json::to_string(&report)? } else { report.to_string() });
            if let Some(path) = chart {
                std::fs::write(path, chart::draw(&report.median_ramps()))?;
            }
        }
    }
    Ok(())
}

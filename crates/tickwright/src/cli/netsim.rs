use clap::{Args, value_parser};
use tickwright_core::Game;
use tickwright_net::sim::{Conditions, NetsimReport, netsim_with_settings};

use super::CommandResult;
use super::crowd::CrowdFlags;
use super::error::exit_code;
use super::output::{Format, warn_of_idle_play};

#[derive(Args)]
pub(super) struct Flags {
    /// Seeds the setup, the players and the network
    #[arg(long, env = "TICKWRIGHT_SEED", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to play, in virtual time
    #[arg(long, env = "TICKWRIGHT_SECONDS", value_name = "S", default_value_t = 60)]
    seconds: u32,
    /// The round trip
    #[arg(long, env = "TICKWRIGHT_RTT_MS", value_name = "MS", default_value_t = 100, value_parser = value_parser!(u32).range(..=10_000))]
    rtt_ms: u32,
    /// How much each message's delay varies
    #[arg(long, env = "TICKWRIGHT_JITTER_MS", value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000))]
    jitter_ms: u32,
    /// The share of packets lost, each of which stalls a WebSocket
    #[arg(long, env = "TICKWRIGHT_LOSS_PCT", value_name = "PERCENT", default_value_t = 0.0)]
    loss_pct: f64,
    /// Lose those packets in bursts of this length, and not one by one
    #[arg(long, env = "TICKWRIGHT_BURST_MS", value_name = "MS", default_value_t = 0, value_parser = value_parser!(u32).range(..=10_000))]
    burst_ms: u32,
    #[command(flatten)]
    crowd: CrowdFlags,
    #[command(flatten)]
    format: Format,
}

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let mut conditions = Conditions::new(flags.rtt_ms, flags.jitter_ms, flags.loss_pct);
    conditions.burst_ms = flags.burst_ms;
    let crowd = flags.crowd.crowd();
    let settings = flags.crowd.settings::<G>()?;
    let report = netsim_with_settings::<G>(flags.seed, flags.seconds, conditions, crowd, settings)?;
    flags.format.print(&report, describe)?;
    warn_of_idle_play(report.finished, report.play_changed, "--seconds");
    exit_code(report.converged && report.desyncs == 0 && report.lost_presses == 0)
}

fn describe(report: &NetsimReport) -> String {
    let NetsimReport { matches, ticks, desyncs, presses, lost_presses, rollbacks, .. } = report;
    let agreement =
        if report.converged { "every player agrees" } else { "the players DO NOT agree" };
    let mut text = format!(
        "{matches} matches, {ticks} ticks, {desyncs} desyncs; {agreement} with the server\n\
         {presses} presses, {lost_presses} lost; {:.2}% of input changes late, with a lead of {:.1} ticks\n\
         {rollbacks} rollbacks, 99% within {} ticks",
        report.late_input_pct, report.input_lead_ticks, report.rollback_ticks_p99,
    );
    if report.players.iter().any(|traffic| traffic.datagrams_up_per_second > 0.0) {
        text += &format!("\n{:.0}% of datagrams were only repeats", report.repeat_pct);
    }
    for (seat, traffic) in report.players.iter().enumerate() {
        text += &format!(
            "\nseat {seat}, each second: down {:.1} messages, {:.0} bytes; up {:.1} messages, {:.0} bytes",
            traffic.messages_down_per_second,
            traffic.bytes_down_per_second,
            traffic.messages_up_per_second,
            traffic.bytes_up_per_second,
        );
    }
    text
}

//! `load`: rooms of the real client on real sockets, made through the routes that the page uses.

mod player;
mod rooms;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use futures_util::future::join_all;
use serde::Serialize;
use tickwright_core::{Game, Rng, Setup};
use tickwright_native::{Api, Error};
use tickwright_net::sim::Crowd;
use tickwright_net::{Feed, Transport};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};
use url::Url;

use super::crowd::CrowdFlags;
use super::data::non_empty;
use super::error::exit_code;
use super::output::{Format, progress_bar, warn_of_idle_play};
use super::{CommandError, CommandResult, raise_open_file_limit};
use player::{MatchEnd, PlayerReport, Style};
use rooms::{is_transient, open_room};

/// The longest time over which the rooms' starts are spread, as a real crowd does not arrive at
/// once.
const MAX_RAMP_UP: Duration = Duration::from_secs(1);
/// The least time between two attempts to open one room.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

/// Whether Ctrl-C has been pressed, which ends the run early with its report.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct Flags {
    /// The server, such as http://127.0.0.1:8080
    #[arg(long, env = "TICKWRIGHT_URL", value_parser = super::web_url::parse_web_url)]
    url: Url,
    /// A PEM file of certificates to trust besides the system's
    #[arg(long, env = "TICKWRIGHT_CA_FILE", value_name = "FILE")]
    ca_file: Option<String>,
    /// Rooms to keep playing; one whose match ends is replaced
    #[arg(long, env = "TICKWRIGHT_ROOMS", value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=100_000))]
    rooms: u32,
    /// How long to play, unless Ctrl-C comes first
    #[arg(long, env = "TICKWRIGHT_SECONDS", value_name = "S", default_value_t = 10, value_parser = value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// What the clients ask for: inputs or snapshots
    #[arg(long, env = "TICKWRIGHT_FEED", default_value = "inputs")]
    feed: Feed,
    /// Seeds the players' presses
    #[arg(long, env = "TICKWRIGHT_SEED", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Sign each player in as a new guest, for a game whose hooks need an account
    #[arg(long, env = "TICKWRIGHT_SIGN_IN", value_parser = BoolishValueParser::new())]
    sign_in: bool,
    #[command(flatten)]
    crowd: CrowdFlags,
    #[command(flatten)]
    format: Format,
}

/// What `load` prints. Its rates are for one client, over the time that it was in a match.
#[derive(Default, Serialize)]
struct Report {
    rooms: u32,
    /// How many matches began.
    started: u32,
    /// How many matches were played to a result.
    finished: u32,
    /// Whether the players' input made any difference to a state.
    play_changed: bool,
    /// How many matches began, and then went away without a result.
    lost: u32,
    rejoins: u32,
    /// The longest that any client in a match heard nothing, as while it was rejoining.
    longest_gap_ms: u64,
    /// How often the server had no place for a room, or could not be reached to make one.
    refused: u32,
    errors: u32,
    desyncs: u32,
    /// How many changes of controls the players sent.
    inputs: u32,
    late_inputs: u32,
    /// How many times a player used WebTransport in a match.
    webtransport_players: u32,
    ticks_per_second: f64,
    messages_down_per_second: f64,
    bytes_down_per_second: f64,
    messages_up_per_second: f64,
    bytes_up_per_second: f64,
    datagrams_down_per_second: f64,
    datagrams_up_per_second: f64,
    /// The datagrams up that were only repeats.
    repeats_up_per_second: f64,
}

/// One attempt at a match: each player's report, or the reason that the room could not be opened.
type Attempt = Result<Vec<PlayerReport>, Error>;

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let transport = flags.crowd.crowd().transport;
    if transport != Transport::WebSocket && !cfg!(feature = "webtransport") {
        return Err(CommandError::new(
            "this --transport needs the feature \"webtransport\"; add that to the `features` of \
             tickwright in Cargo.toml, and build again",
        ));
    }
    let sockets_of_a_player = if transport == Transport::WebSocket { 1 } else { 2 };
    raise_open_file_limit(
        u64::from(flags.rooms) * u64::from(*G::SEATS.end()) * sockets_of_a_player,
    );
    // One thread, so that it can share a small machine with the server that it measures.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let attempts = runtime.block_on(play::<G>(&flags))?;
    let mut report = summarise(flags.rooms, attempts);
    if transport == Transport::WebTransport
        && report.started > 0
        && report.webtransport_players == 0
    {
        report.errors += 1;
        eprintln!(
            "every player stayed on WebSocket: the server has WebTransport off, or UDP is blocked"
        );
    }
    flags.format.print(&report, describe)?;
    if report.started > 0 {
        warn_of_idle_play(report.finished, report.play_changed, "--seconds");
    }
    exit_code(report.started > 0 && report.lost + report.errors + report.desyncs == 0)
}

async fn play<G: Game>(flags: &Flags) -> Result<Vec<Attempt>, CommandError> {
    let settings = flags.crowd.settings::<G>()?;
    let crowd = flags.crowd.crowd();
    if let Some(count) = crowd.players {
        match &settings {
            Some(settings) => Setup::<G>::check_seats(settings, count.into())?,
            None => Setup::<G>::check_seat_count(count.into())?,
        }
    }
    let api = connect::<G>(flags).await?;
    let start = Instant::now();
    let mut seeds = Rng::new(flags.seed);
    let at_second = |count: u32| start + Duration::from_secs(count.into());
    let ramp = MAX_RAMP_UP.min(Duration::from_millis(flags.rooms.into()) * 2);
    let rooms: JoinSet<_> = (0..flags.rooms)
        .map(|index| {
            let room_start = start + ramp * index / flags.rooms;
            let period = room_start..at_second(flags.seconds);
            keep_room_playing::<G>(
                api.clone(),
                flags.feed,
                flags.sign_in,
                crowd,
                settings.clone(),
                Rng::new(seeds.next_u64()),
                period,
            )
        })
        .collect();
    let bar = progress_bar(flags.seconds.into(), "seconds");
    let count_seconds = async {
        for elapsed in 1..=flags.seconds {
            sleep_until(at_second(elapsed)).await;
            bar.inc(1);
        }
    };
    tokio::select! {
        () = count_seconds => {}
        Ok(()) = tokio::signal::ctrl_c() => IS_INTERRUPTED.store(true, Relaxed),
    }
    Ok(rooms.join_all().await.into_iter().flatten().collect())
}

async fn connect<G: Game>(flags: &Flags) -> Result<Api<G>, CommandError> {
    let url = flags.url.as_str();
    let connected = match non_empty(flags.ca_file.clone()) {
        None => Api::connect(url).await,
        Some(path) => {
            let unreadable = |error| CommandError::new(format!("--ca-file {path}: {error}"));
            let pem = std::fs::read(&path).map_err(unreadable)?;
            Api::connect_trusting(url, &String::from_utf8_lossy(&pem)).await
        }
    };
    connected.map_err(|error| match error {
        Error::Config(_) | Error::OtherRules { .. } => CommandError::new(error.to_string()),
        _ => CommandError::new(format!("no game answers at {url}: {error}")),
    })
}

fn is_over(now: Instant, end: Instant) -> bool {
    now >= end || IS_INTERRUPTED.load(Relaxed)
}

/// Plays one match after another throughout `period`, each in a new room.
async fn keep_room_playing<G: Game>(
    api: Api<G>,
    feed: Feed,
    signs_in: bool,
    crowd: Crowd,
    settings: Option<G::Settings>,
    mut rng: Rng,
    period: std::ops::Range<Instant>,
) -> Vec<Attempt> {
    let mut attempts = Vec::new();
    let mut next_attempt = period.start;
    while !is_over(next_attempt, period.end) {
        sleep_until(next_attempt).await;
        let setup = Setup::<G>::random(crowd.players.map(usize::from), settings.clone(), &mut rng);
        let Ok(seats) = timeout_at(period.end, open_room(&api, &setup, signs_in)).await else {
            break;
        };
        next_attempt = Instant::now() + RETRY_INTERVAL;
        attempts.push(match seats {
            Ok(seats) => {
                let has_secrets = G::has_secrets(&setup.settings);
                let style = Style { sticks: crowd.sticks, has_secrets };
                let connections = seats.iter().map(|seat| api.enter(seat, feed, crowd.transport));
                let play = |connection| player::play(connection, style, rng.next_u64(), period.end);
                Ok(join_all(connections.map(play)).await)
            }
            Err(error) => Err(error),
        });
        next_attempt = next_attempt.max(Instant::now());
    }
    attempts
}

fn summarise(rooms: u32, attempts: Vec<Attempt>) -> Report {
    let mut report = Report { rooms, ..Report::default() };
    let mut seconds = 0.0;
    let mut first_error = None;
    for attempt in attempts {
        let players = match attempt {
            Ok(players) => players,
            Err(error) => {
                if is_transient(&error) {
                    report.refused += 1;
                } else {
                    report.errors += 1;
                }
                first_error.get_or_insert(error.to_string());
                continue;
            }
        };
        let has_started = players.iter().any(|player| player.ticks > 0);
        let anyone_saw = |end: MatchEnd| players.iter().any(|player| player.match_end == end);
        if has_started {
            report.started += 1;
        }
        if has_started && anyone_saw(MatchEnd::Lost) {
            report.lost += 1;
        } else if anyone_saw(MatchEnd::Finished) {
            report.finished += 1;
        }
        report.play_changed |= players.iter().any(|player| player.has_changed_play);
        for PlayerReport { match_end, stats, ticks, rejoins, longest_gap, time, .. } in players {
            if let MatchEnd::Failed(reason) = match_end {
                report.errors += 1;
                first_error.get_or_insert(reason);
            }
            seconds += time.as_secs_f64();
            report.rejoins += rejoins;
            report.longest_gap_ms = report.longest_gap_ms.max(longest_gap.as_millis() as u64);
            report.desyncs += stats.desyncs;
            report.inputs += stats.inputs;
            report.webtransport_players += u32::from(stats.datagrams_down > 0);
            report.late_inputs += stats.late_inputs;
            report.ticks_per_second += f64::from(ticks);
            report.messages_down_per_second += f64::from(stats.messages_down);
            report.bytes_down_per_second += stats.bytes_down as f64;
            report.messages_up_per_second += f64::from(stats.messages_up);
            report.bytes_up_per_second += stats.bytes_up as f64;
            report.datagrams_down_per_second += stats.datagrams_down as f64;
            report.datagrams_up_per_second += stats.datagrams_up as f64;
            report.repeats_up_per_second += stats.repeats_up as f64;
        }
    }
    // The rates hold totals so far. Each is divided by the clients' time, to two decimal places.
    for total in [
        &mut report.ticks_per_second,
        &mut report.messages_down_per_second,
        &mut report.bytes_down_per_second,
        &mut report.messages_up_per_second,
        &mut report.bytes_up_per_second,
        &mut report.datagrams_down_per_second,
        &mut report.datagrams_up_per_second,
        &mut report.repeats_up_per_second,
    ] {
        *total = if seconds > 0.0 { (*total / seconds * 100.0).round() / 100.0 } else { 0.0 };
    }
    if let Some(error) = first_error {
        eprintln!("first problem: {}", error.escape_debug());
    }
    report
}

fn describe(report: &Report) -> String {
    let Report { rooms, started, finished, lost, rejoins, refused, errors, desyncs, .. } = report;
    let mut text = format!(
        "{rooms} rooms: {started} matches started, {finished} finished, {lost} lost\n\
         {rejoins} rejoins, {refused} refused, {errors} errors, {desyncs} desyncs, {} late inputs of {}\n\
         the longest silence was {} ms\n\
         each client, each second: {} ticks; down {} messages, {} bytes; up {} messages, {} bytes",
        report.late_inputs,
        report.inputs,
        report.longest_gap_ms,
        report.ticks_per_second,
        report.messages_down_per_second,
        report.bytes_down_per_second,
        report.messages_up_per_second,
        report.bytes_up_per_second,
    );
    if report.webtransport_players > 0 {
        text += &format!(
            "\n{} players used WebTransport; each client, each second: down {} datagrams; up {}, of which {} repeats",
            report.webtransport_players,
            report.datagrams_down_per_second,
            report.datagrams_up_per_second,
            report.repeats_up_per_second,
        );
    }
    text
}

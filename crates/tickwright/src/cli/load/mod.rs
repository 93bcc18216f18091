//! `load`: rooms of the real client on real sockets, made through the routes that the page uses.

mod api;
mod player;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use clap::{Args, value_parser};
use futures_util::future::join_all;
use serde::Serialize;
use tickwright_core::{Game, Rng, Setup};
use tickwright_net::Feed;
use tickwright_net::sim::Crowd;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};
use url::Url;

use super::crowd::CrowdFlags;
use super::failure::verdict;
use super::output::{Format, progress};
use super::{Done, Failure, allow_open_files};
use api::{Api, ApiError};
use player::{Fate, Played};

/// Rooms start over this long at most, as a crowd would arrive, and not all in one instant.
const RAMP: Duration = Duration::from_secs(1);
const RETRY: Duration = Duration::from_millis(500);

/// Set by Ctrl-C, which ends the run early, with its report.
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Args)]
pub(super) struct Flags {
    /// The server, such as http://127.0.0.1:8080
    #[arg(long, env = "TICKWRIGHT_URL", value_parser = super::serve::web_url)]
    url: Url,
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
    /// Every match's settings, as JSON [default: drawn at random]
    #[arg(long, env = "TICKWRIGHT_SETTINGS", value_name = "JSON")]
    settings: Option<String>,
    #[command(flatten)]
    who: CrowdFlags,
    #[command(flatten)]
    format: Format,
}

/// Rates are for one client, over the time that it was in a match.
#[derive(Default, Serialize)]
struct Report {
    rooms: u32,
    /// Matches begun, and of those: played to a result, and gone without one.
    started: u32,
    finished: u32,
    lost: u32,
    rejoins: u32,
    /// The longest that any client in a match heard nothing, as while it was rejoining.
    longest_gap_ms: u64,
    /// Times that the server had no place for a room, or could not be reached to make one.
    refused: u32,
    errors: u32,
    desyncs: u32,
    late_inputs: u32,
    ticks_per_second: f64,
    messages_down_per_second: f64,
    bytes_down_per_second: f64,
    messages_up_per_second: f64,
    bytes_up_per_second: f64,
}

/// What became of one attempt at a match.
type Attempt = Result<Vec<Played>, ApiError>;

pub(super) fn run<G: Game>(flags: Flags) -> Done {
    if flags.url.scheme() != "http" {
        return Err(Failure::new("load speaks plain HTTP: give it the server's own address"));
    }
    allow_open_files(u64::from(flags.rooms) * u64::from(*G::SEATS.end()));
    // One thread, so that it can share a small machine with the server that it measures.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let report = summarise(flags.rooms, runtime.block_on(play::<G>(&flags))?);
    flags.format.print(&report, describe)?;
    verdict(report.started > 0 && report.lost + report.errors + report.desyncs == 0)
}

async fn play<G: Game>(flags: &Flags) -> Result<Vec<Attempt>, Failure> {
    let settings = flags.settings.as_deref().map(read_settings::<G>).transpose()?;
    let crowd = flags.who.crowd();
    crowd.players.into_iter().try_for_each(|count| Setup::<G>::check_seat_count(count.into()))?;
    let api = Arc::new(Api::connect::<G>(flags.url.clone()).await?);
    let (start, mut seeds) = (Instant::now(), Rng::new(flags.seed));
    let second = |count: u32| start + Duration::from_secs(count.into());
    let ramp = RAMP.min(Duration::from_millis(flags.rooms.into()) * 2);
    let rooms: JoinSet<_> = (0..flags.rooms)
        .map(|index| {
            let span = start + ramp * index / flags.rooms..second(flags.seconds);
            keep_room::<G>(
                api.clone(),
                flags.feed,
                crowd,
                settings.clone(),
                Rng::new(seeds.next_u64()),
                span,
            )
        })
        .collect();
    let bar = progress(flags.seconds.into(), "seconds");
    let count = async {
        for elapsed in 1..=flags.seconds {
            sleep_until(second(elapsed)).await;
            bar.inc(1);
        }
    };
    tokio::select! {
        () = count => {}
        Ok(()) = tokio::signal::ctrl_c() => IS_INTERRUPTED.store(true, Relaxed),
    }
    Ok(rooms.join_all().await.into_iter().flatten().collect())
}

fn is_over(now: Instant, end: Instant) -> bool {
    now >= end || IS_INTERRUPTED.load(Relaxed)
}

fn read_settings<G: Game>(json: &str) -> Result<G::Settings, Failure> {
    let settings = serde_json::from_str(json)
        .map_err(|error| Failure::new(format!("bad --settings: {error}")))?;
    Setup::<G>::check_settings(&settings)?;
    Ok(settings)
}

async fn keep_room<G: Game>(
    api: Arc<Api>,
    feed: Feed,
    crowd: Crowd,
    settings: Option<G::Settings>,
    mut rng: Rng,
    span: std::ops::Range<Instant>,
) -> Vec<Attempt> {
    let (mut attempts, mut next) = (Vec::new(), span.start);
    while !is_over(next, span.end) {
        sleep_until(next).await;
        let mut setup = Setup::<G>::random(crowd.players.map(usize::from), &mut rng);
        setup.settings = settings.clone().unwrap_or(setup.settings);
        let Ok(seats) = timeout_at(span.end, api.open_room(&setup)).await else { break };
        next = Instant::now() + RETRY;
        attempts.push(match seats {
            Ok(seats) => {
                let play = |seat| {
                    player::play::<G>(&api, seat, feed, crowd.sticks, rng.next_u64(), span.end)
                };
                Ok(join_all(seats.into_iter().map(play)).await)
            }
            Err(error) => Err(error),
        });
        next = next.max(Instant::now());
    }
    attempts
}

fn summarise(rooms: u32, attempts: Vec<Attempt>) -> Report {
    let (mut report, mut seconds) = (Report { rooms, ..Report::default() }, 0.0);
    let mut first_error = None;
    for attempt in attempts {
        let players = attempt.unwrap_or_else(|error| {
            let count = if error.is_passing() { &mut report.refused } else { &mut report.errors };
            *count += 1;
            first_error.get_or_insert(error.to_string());
            Vec::new()
        });
        let started = players.iter().any(|player| player.ticks > 0);
        let lost = started && players.iter().any(|player| player.fate == Fate::Lost);
        report.started += u32::from(started);
        report.lost += u32::from(lost);
        report.finished += u32::from(!lost && players.iter().any(|it| it.fate == Fate::Finished));
        for Played { fate, stats, ticks, rejoins, longest_gap, time } in players {
            if let Fate::Failed(why) = fate {
                report.errors += 1;
                first_error.get_or_insert(why);
            }
            seconds += time.as_secs_f64();
            report.rejoins += rejoins;
            report.longest_gap_ms = report.longest_gap_ms.max(longest_gap.as_millis() as u64);
            report.desyncs += stats.desyncs;
            report.late_inputs += stats.late_inputs;
            report.ticks_per_second += f64::from(ticks);
            report.messages_down_per_second += f64::from(stats.messages_down);
            report.bytes_down_per_second += stats.bytes_down as f64;
            report.messages_up_per_second += f64::from(stats.messages_up);
            report.bytes_up_per_second += stats.bytes_up as f64;
        }
    }
    for total in [
        &mut report.ticks_per_second,
        &mut report.messages_down_per_second,
        &mut report.bytes_down_per_second,
        &mut report.messages_up_per_second,
        &mut report.bytes_up_per_second,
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
    format!(
        "{rooms} rooms: {started} matches started, {finished} finished, {lost} lost\n\
         {rejoins} rejoins, {refused} refused, {errors} errors, {desyncs} desyncs, {} late inputs\n\
         the longest silence was {} ms\n\
         each client, each second: {} ticks; down {} messages, {} bytes; up {} messages, {} bytes",
        report.late_inputs,
        report.longest_gap_ms,
        report.ticks_per_second,
        report.messages_down_per_second,
        report.bytes_down_per_second,
        report.messages_up_per_second,
        report.bytes_up_per_second,
    )
}

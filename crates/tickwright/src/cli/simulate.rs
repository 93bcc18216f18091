use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, value_parser};
use serde::Serialize;
use tickwright_core::internal::{RandomPlayer, Recorder, best_bot_level, catch_panic};
use tickwright_core::{Bot, Ending, Game, Outcome, Rng, Setup, Simulation, Viewer};

use super::error::exit_code;
use super::files::file_error;
use super::output::{Format, progress_bar};
use super::{CommandError, CommandResult};

#[derive(Args)]
pub(super) struct Flags {
    /// Seeds the matches, their setups and their bots
    #[arg(long, env = "TICKWRIGHT_SEED", value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many matches to play
    #[arg(long, env = "TICKWRIGHT_MATCHES", value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    matches: u32,
    /// The folder to write the replays to; without it none are written
    #[arg(long, env = "TICKWRIGHT_OUT", value_name = "DIR")]
    out: Option<PathBuf>,
    /// The bots' level, or one for each seat as in 2,0 [default: the game's best]
    #[arg(long, env = "TICKWRIGHT_LEVEL", value_name = "LEVEL", value_delimiter = ',')]
    level: Vec<u8>,
    /// Press buttons at random instead, which reaches corners of the rules that bots avoid
    #[arg(long, env = "TICKWRIGHT_RANDOM", conflicts_with = "level", value_parser = clap::builder::BoolishValueParser::new())]
    random: bool,
    /// Players in each match [default: one for each level given, or drawn at random]
    #[arg(long, env = "TICKWRIGHT_PLAYERS", value_name = "N", conflicts_with = "setup")]
    players: Option<u8>,
    /// Every match's setup, as in {"settings": {}, "seats": [{}, {}]} [default: drawn at random]
    #[arg(long, env = "TICKWRIGHT_SETUP", value_name = "JSON")]
    setup: Option<String>,
    #[command(flatten)]
    format: Format,
}

#[derive(Default, Serialize)]
struct Report {
    matches: u32,
    ticks: u64,
    /// How many matches each seat won.
    wins: Vec<u32>,
    /// How many matches nobody won, including those that reached the length limit.
    draws: u32,
}

struct PlayedMatch {
    replay: Vec<u8>,
    ticks: u32,
    outcome: Option<Outcome>,
    panic: Option<String>,
}

pub(super) fn run<G: Game>(flags: Flags) -> CommandResult {
    let given_setup = flags.setup.as_deref().map(read_setup::<G>).transpose()?;
    if let Some(level) = flags.level.iter().find(|&&level| G::bot(level, 0).is_none()) {
        return Err(CommandError::new(format!("this game has no bot of level {level}")));
    }
    let levels: Vec<Option<u8>> = match &flags.level[..] {
        [] if flags.random => vec![None],
        [] => vec![best_bot_level::<G>()],
        given => given.iter().copied().map(Some).collect(),
    };
    if let Some(out) = &flags.out {
        fs::create_dir_all(out).map_err(|error| file_error(out, error))?;
    }

    let has_level_for_each_seat =
        levels.len() > 1 && Setup::<G>::check_seat_count(levels.len()).is_ok();
    let players =
        flags.players.map(usize::from).or(has_level_for_each_seat.then_some(levels.len()));
    let mut seeds = Rng::new(flags.seed);
    let mut report = Report::default();
    let bar = progress_bar(flags.matches.into(), "matches");
    for number in bar.wrap_iter(1..=flags.matches) {
        let mut rng = Rng::new(seeds.next_u64());
        let setup = given_setup.clone().unwrap_or_else(|| Setup::random(players, None, &mut rng));
        setup.check()?;
        let seats = setup.seats.len();
        if levels.len() != 1 && levels.len() != seats {
            return Err(CommandError::new(format!(
                "--level takes one level, or {seats}: one for each seat"
            )));
        }
        let played = play_match(&setup, &levels, rng)?;
        if let Some(out) = &flags.out {
            let path = out.join(format!("{}-{}-{number:04}.replay", G::NAME, flags.seed));
            fs::write(&path, &played.replay).map_err(|error| file_error(&path, error))?;
        }
        if let Some(panic) = &played.panic {
            eprintln!("error: match {number} panicked: {panic:?}; its replay ends there");
            return exit_code(false);
        }
        report.add(seats, &played);
    }
    flags.format.print(&report, |Report { matches, ticks, wins, draws }| {
        format!("{matches} matches, {ticks} ticks; wins by seat {wins:?}, {draws} draws")
    })?;
    Ok(ExitCode::SUCCESS)
}

fn read_setup<G: Game>(json: &str) -> Result<Setup<G>, CommandError> {
    let mut setup: Setup<G> = serde_json::from_str(json)
        .map_err(|error| CommandError::new(format!("bad --setup: {error}")))?;
    // In a game without options a player's options are `null`, which would read as an empty seat.
    if let Ok(no_options) = serde_json::from_str::<G::Options>("null") {
        for seat in &mut setup.seats {
            seat.get_or_insert_with(|| no_options.clone());
        }
    }
    Ok(setup)
}

fn play_match<G: Game>(
    setup: &Setup<G>,
    levels: &[Option<u8>],
    mut rng: Rng,
) -> Result<PlayedMatch, CommandError> {
    let seed = rng.next_u64();
    let mut recorder = Recorder::new(seed, setup)?;
    let played =
        catch_panic(|| run_to_end(Simulation::new(seed, setup), setup, levels, rng, &mut recorder));
    let (ending, ticks, outcome) = match &played {
        Ok((ticks, Some(outcome))) => (Ending::Result, *ticks, Some(outcome.clone())),
        Ok((ticks, None)) => (Ending::Closed, *ticks, None),
        Err(_) => (Ending::Panic, 0, None),
    };
    let replay = recorder.finish(ending, outcome.as_ref());
    Ok(PlayedMatch { replay, ticks, outcome, panic: played.err() })
}

/// Plays a match to its end. Returns how many ticks it took, and its outcome unless it reached a
/// limit first.
fn run_to_end<G: Game>(
    mut simulation: Simulation<G>,
    setup: &Setup<G>,
    levels: &[Option<u8>],
    mut rng: Rng,
    recorder: &mut Recorder,
) -> (u32, Option<Outcome>) {
    let seats = simulation.seats().zip(levels.iter().cycle());
    let mut bots: Vec<_> = seats
        .filter(|(seat, _)| setup.options(*seat).is_some())
        .map(|(seat, &level)| (seat, bot_or_random::<G>(level, rng.next_u64())))
        .collect();
    while !simulation.is_over()
        && simulation.tick().0 < G::MAX_SECONDS * G::TICK_RATE
        && !recorder.is_full()
    {
        for (seat, bot) in &mut bots {
            let controls = simulation.view(Viewer::Seat(*seat), |view| bot.play(view, *seat));
            simulation.hold(*seat, controls);
            if let Some(command) = bot.command() {
                simulation.command(*seat, &command);
            }
        }
        let changes = simulation.take_staged();
        recorder.run(&mut simulation, &changes);
    }
    (simulation.tick().0, simulation.state().outcome())
}

/// Makes the game's bot of this level. With no level, it makes one that presses buttons at random.
fn bot_or_random<G: Game>(level: Option<u8>, seed: u64) -> Box<dyn Bot<G>> {
    let mut random_player = RandomPlayer::new(seed);
    let bot = level.and_then(|level| G::bot(level, seed));
    bot.unwrap_or_else(|| Box::new(move |_: &G, _| random_player.tick(G::TICK_RATE)))
}

impl Report {
    fn add(&mut self, seats: usize, played: &PlayedMatch) {
        let winners = played.outcome.as_ref().map(Outcome::winners).unwrap_or_default();
        self.matches += 1;
        self.ticks += u64::from(played.ticks);
        if winners.is_empty() {
            self.draws += 1;
        }
        self.wins.resize(self.wins.len().max(seats), 0);
        for (seat, wins) in self.wins.iter_mut().enumerate() {
            if winners.iter().any(|winner| winner.index() == seat) {
                *wins += 1;
            }
        }
    }
}

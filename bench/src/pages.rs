//! What a page of history or of the leaderboard costs, in a small database and in a large one.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::peers::{Tickwright, Traffic};
use crate::process::Server;
use crate::spread::Spread;

const SIZES: [u32; 2] = [1000, 1_000_000];
const REQUESTS: usize = 300;

/// There is a player for every five matches. Player 0 is in every fourth, and half of those are
/// private.
const FILL: &str = "
    CREATE TEMP TABLE numbers AS
        WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < SIZE) SELECT i FROM n;
    BEGIN;
    INSERT INTO players (id, kind, name, name_key, rating, ranked_matches, created_at)
        SELECT 'p' || (i - 1), 'registered', 'P' || i, 'p' || i, 1000000 + i * 7919 % 1000003, 1, 0
        FROM numbers WHERE i <= SIZE / 5;
    INSERT INTO matches (position, id, rules, ending, ticks, tick_rate, public, ranked, ended_at, replay)
        SELECT i, printf('%016x-1', i), 'rules', 'result', 3600, 60, i % 8 > 0, i % 8 > 0, i, printf('%064x', i)
        FROM numbers;
    INSERT INTO match_players
        (match_position, seat, name, bot, place, score, player, listed, rating_before, rating_after)
        SELECT i, seat, 'P', 0, seat + 1, 0,
            'p' || IIF(seat = 0 AND i % 4 = 0, 0, (i * 31 + seat * 17) % (SIZE / 5)),
            i % 8 > 0, 1500000, IIF(i % 8 > 0, 1500000 + i % 1000, NULL)
        FROM numbers, (SELECT 0 AS seat UNION SELECT 1);
    COMMIT;
    PRAGMA wal_checkpoint(TRUNCATE);";

pub fn run(ours: &Tickwright, node: &Path, core: usize) -> Result<()> {
    let servers =
        [start_filled(ours, node, core, SIZES[0])?, start_filled(ours, node, core, SIZES[1])?];
    println!("median µs of {REQUESTS} requests\n{:>52}{:>10}{:>8}", SIZES[0], SIZES[1], "ratio");
    for path in [
        "/api/matches",
        "/api/matches?after=HALF",
        "/api/players/p0",
        "/api/players/p0/matches",
        "/api/players/p0/matches?after=HALF",
        "/api/leaderboard",
        "/api/leaderboard?after=1.1500000.p",
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for index in (0..2).cycle().take(2 * REQUESTS) {
            times[index].push(time(
                &servers[index],
                &path.replace("HALF", &(SIZES[index] / 2).to_string()),
            )?);
        }
        let [small, large] = times.map(|it| Spread::of(it).map_or(f64::NAN, |it| it.median));
        println!("{path:42}{small:10.0}{large:10.0}{:8.2}", large / small);
    }
    Ok(())
}

/// Starts a server and adds `size` matches to its database, with the SQLite that is built into
/// Node.
fn start_filled(ours: &Tickwright, node: &Path, core: usize, size: u32) -> Result<Server> {
    let server = Server::start(ours, Traffic::DefaultPlay, core)?;
    let script = "new (require('node:sqlite').DatabaseSync)(process.argv[1], { timeout: 5000 }).exec(process.argv[2])";
    let mut fill = Command::new(node);
    fill.args(["--no-warnings", "-e", script]).arg(server.scratch.path().join("tickwright.sqlite"));
    ensure!(
        fill.arg(FILL.replace("SIZE", &size.to_string())).status()?.success(),
        "the rows were not added"
    );
    Ok(server)
}

/// Returns the microseconds that a request took. It must give a whole page, or it would prove
/// nothing.
fn time(server: &Server, path: &str) -> Result<f64> {
    let start = Instant::now();
    let text = server.http.agent.get(server.http.url(path)).call()?.body_mut().read_to_string()?;
    let micros = start.elapsed().as_secs_f64() * 1e6;
    let page: Value = serde_json::from_str(&text)?;
    let items = page["items"].as_array().or(page["ratings"].as_array()).context("no list")?;
    ensure!(items.len() >= 50, "{path} has only {} items", items.len());
    Ok(micros)
}

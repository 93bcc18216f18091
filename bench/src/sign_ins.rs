//! Whether hashing passwords makes ticks late, with both on the server's one core.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;

use crate::peers::{Tickwright, Traffic};
use crate::trial::Trial;

const ROOMS: usize = 250;
const CALLERS: usize = 32;
const WARM_UP: Duration = Duration::from_secs(5);
const MEASURE: Duration = Duration::from_secs(8);

pub fn run(ours: &Tickwright, core: usize) -> Result<()> {
    let mut trial = Trial::start(ours, Traffic::DefaultPlay, core)?;
    let http = trial.http();
    let credentials = json!({ "name": "Ada", "password": "correct horse" });
    let post = |path| http.agent.post(http.url(path)).send_json(&credentials);
    post("/api/auth/register")?;
    trial.read(ROOMS, WARM_UP, Duration::from_secs(1), 1)?;

    println!(
        "callers  sign-ins a second  server CPU %  p99 tick lateness ms  p99 press to opponent ms"
    );
    for callers in [0, CALLERS, 0, CALLERS] {
        let is_over = AtomicBool::new(false);
        let count = AtomicU32::new(0);
        let start = Instant::now();
        let reading = thread::scope(|scope| {
            for _ in 0..callers {
                scope.spawn(|| {
                    while !is_over.load(Relaxed) {
                        if post("/api/auth/login").is_ok() {
                            count.fetch_add(1, Relaxed);
                        }
                    }
                });
            }
            let reading = trial.read(ROOMS, Duration::from_secs(1), MEASURE, 1);
            is_over.store(true, Relaxed);
            reading
        })?;
        ensure!((callers > 0) == (count.load(Relaxed) > 0), "no sign-in succeeded");
        let rate = f64::from(count.into_inner()) / start.elapsed().as_secs_f64();
        let [late, delay] =
            [reading.lateness_p99_ms, reading.delay_p99_ms].map(|it| it.unwrap_or(f64::NAN));
        println!("{callers:7}{rate:19.0}{:14.0}{late:22.2}{delay:26.1}", reading.server_cpu_pct);
    }
    Ok(())
}

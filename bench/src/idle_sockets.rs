//! Whether idle events sockets make ticks late.

use std::net::TcpStream;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Error, WebSocket};

use crate::peers::{Http, Tickwright, Traffic};
use crate::trial::{Reading, Trial};

const ROOMS: usize = 250;
const SOCKETS: usize = 5000;
const TURNS: usize = 3;
const WARM_UP: Duration = Duration::from_secs(5);
/// Long enough for the server to ping every socket.
const MEASURE: Duration = Duration::from_secs(25);

pub fn run(ours: &Tickwright, core: usize) -> Result<()> {
    let mut trial = Trial::start(ours, Traffic::DefaultPlay, core)?;
    let http = trial.http();
    let tokens: Vec<String> =
        playing(&mut trial, || (0..SOCKETS).map(|_| new_guest(&http)).collect())?;

    println!("sockets  server CPU %  added MiB  p99 tick lateness ms  p99 press to opponent ms");
    for count in [0, SOCKETS].repeat(TURNS) {
        let open_all = || tokens[..count].iter().map(|token| open(&http, token)).collect();
        let mut sockets: Vec<_> = playing(&mut trial, open_all)?;
        let is_over = AtomicBool::new(false);
        let reading = thread::scope(|scope| {
            let answering = scope.spawn(|| answer_pings(&mut sockets, &is_over));
            let reading = trial.read(ROOMS, WARM_UP, MEASURE, 1);
            is_over.store(true, Relaxed);
            answering.join().expect("answering pings does not panic")?;
            reading
        })?;
        let Reading { server_cpu_pct, added_kib_per_room, .. } = reading;
        let mebibytes = added_kib_per_room * ROOMS as f64 / 1024.0;
        let [late, delay] =
            [reading.lateness_p99_ms, reading.delay_p99_ms].map(|it| it.unwrap_or(f64::NAN));
        println!("{count:7}{server_cpu_pct:14.1}{mebibytes:11.0}{late:22.2}{delay:26.1}");
    }
    Ok(())
}

/// Does `work` while the matches go on, as their players would otherwise fall silent.
fn playing<T: Send>(trial: &mut Trial, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let working = scope.spawn(work);
        while !working.is_finished() {
            trial.read(ROOMS, Duration::ZERO, Duration::from_millis(250), 1)?;
        }
        working.join().expect("the work does not panic")
    })
}

/// Gives the guest's access token.
fn new_guest(http: &Http) -> Result<String> {
    let grant: Value =
        http.agent.post(http.url("/api/auth/guest")).send_empty()?.body_mut().read_json()?;
    Ok(grant["access_token"].as_str().context("there is no token")?.into())
}

fn open(http: &Http, token: &str) -> Result<WebSocket<TcpStream>> {
    let url = format!("ws://{}/api/events", http.address).parse()?;
    let request =
        ClientRequestBuilder::new(url).with_header("authorization", format!("Bearer {token}"));
    let config = WebSocketConfig::default().read_buffer_size(256);
    let stream = TcpStream::connect(&http.address)?;
    let (socket, _) = tungstenite::client::client_with_config(request, stream, Some(config))?;
    socket.get_ref().set_nonblocking(true)?;
    Ok(socket)
}

/// Reads every socket in turn, as reading is what answers a ping. It fails if one has closed.
fn answer_pings(sockets: &mut [WebSocket<TcpStream>], is_over: &AtomicBool) -> Result<()> {
    while !is_over.load(Relaxed) {
        for few in sockets.chunks_mut(20) {
            for socket in few {
                while is_message(socket.read())? {}
            }
            thread::sleep(Duration::from_millis(10));
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

fn is_message<T>(read: Result<T, Error>) -> Result<bool> {
    match read {
        Err(Error::Io(error)) if error.kind() == std::io::ErrorKind::WouldBlock => Ok(false),
        other => other.map(|_| true).context("an events socket has closed"),
    }
}

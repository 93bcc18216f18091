//! A server to test, and the clients to test it with.

mod browser;
mod database;
mod doubles;
mod events;
mod front;
mod http;
mod installation;
mod player;
mod quick;
mod relic;
mod server;
mod services;
mod smtp;
mod wire;

use std::time::{Duration, Instant};

pub(crate) use browser::{Browser, PASSWORD};
pub(crate) use database::{block_on, query};
pub(crate) use doubles::{Club, Doubles, club, join_queue, party_of};
pub(crate) use events::Events;
pub(crate) use front::{Certificates, Front};
pub(crate) use http::{Answer, request};
pub(crate) use installation::{Installation, SERVICES};
pub(crate) use player::Player;
pub(crate) use quick::Quick;
pub(crate) use relic::Relic;
pub(crate) use server::{Admission, TestServer, host, log, refusal};
pub(crate) use services::Services;
pub(crate) use smtp::SmtpServer;
pub(crate) use wire::{HEARTBEAT, LEAVE, Wire, frame};

/// How long anything may take before a test gives up. No passing test comes near it.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

/// Asks until `done` says yes.
#[track_caller]
pub(crate) fn until(what: &str, mut done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !done() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(4));
    }
}

/// Runs `work` on `count` threads that start together.
pub(crate) fn at_once<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let start = std::sync::Barrier::new(count);
    let run = || {
        start.wait();
        work()
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(run)).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

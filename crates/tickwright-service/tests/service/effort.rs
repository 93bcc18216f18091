//! What a shard spends: nothing when idle, no allocation in steady play, and openly too much.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use tickwright_core::{Context, Game, Outcome, Setup};
use tickwright_net::Feed;
use tickwright_toy::{Pad, Toy};

use crate::harness::{HEARTBEAT, LEAVE, Player, Quick, TestServer, until};

thread_local! {
    static HAS_ALLOCATED: Cell<bool> = const { Cell::new(false) };
}

/// Ticks of `Thrifty` since its shard last allocated, and how many times it has been seen to.
static QUIET_TICKS: AtomicU32 = AtomicU32::new(0);
static ALLOCATING_TICKS: AtomicU32 = AtomicU32::new(0);

struct Watchful;

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

// SAFETY: every call goes on to the system's allocator unchanged. Growing a block comes here too,
// by the default `realloc`.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HAS_ALLOCATED.set(true);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Counts presses, and notes on each tick whether its shard has allocated since the last.
#[derive(Clone, Serialize, Deserialize)]
struct Thrifty {
    presses: u32,
}

impl Game for Thrifty {
    const NAME: &'static str = "thrifty";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = 240;

    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = u32;

    fn new(_: u64, _: &Setup<Self>) -> Self {
        Thrifty { presses: 0 }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for seat in context.seats() {
            if context.pressed(seat).tag {
                self.presses += 1;
                context.emit(("press", seat), self.presses);
            }
        }
        if std::thread::current().name().is_some_and(|name| name.starts_with("shard")) {
            QUIET_TICKS.fetch_add(1, Relaxed);
            if HAS_ALLOCATED.take() {
                QUIET_TICKS.store(0, Relaxed);
                ALLOCATING_TICKS.fetch_add(1, Relaxed);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

#[test]
fn steady_play_on_both_feeds_allocates_nothing_on_the_shard() {
    let server = TestServer::<Thrifty>::start();
    let room = server.create(json!({}));
    let mut players = [
        server.player(&room),
        Player::new(server.address, server.join(&room), Feed::Snapshots),
        Player::new(server.address, room.watching(), Feed::Snapshots),
    ];
    // Three seconds hold every recurring chore: saves, hashes, heartbeats and upkeep.
    let mut frames = 0..;
    until("720 ticks pass with no allocation", || {
        let tag = frames.next().unwrap() % 16 < 8;
        players[..2].iter_mut().for_each(|it| it.client.hold(Pad { tag, ..Pad::default() }));
        for player in &mut players {
            while player.pump().client.poll_event().is_some() {}
        }
        QUIET_TICKS.load(Relaxed) >= 720
    });
    assert!(ALLOCATING_TICKS.load(Relaxed) > 0, "starting a match allocates, and must be seen to");
    assert!(players[0].state().unwrap().presses >= 10);
    players.iter().for_each(Player::assert_undisturbed);
}

#[test]
fn an_overloaded_shard_counts_what_it_drops_refuses_rooms_and_recovers() {
    let server = TestServer::<Quick>::start();
    let mut neighbour = server.player(&server.create(json!({ "seats": 1 })));
    neighbour.play(1);
    let heavy = server.create(json!({ "seats": 1, "settings": { "tick_millis": 6 } }));
    let mut heavy = server.wire(&heavy).admitted();
    until("the shard is past its limit", || {
        neighbour.pump();
        heavy.send(HEARTBEAT);
        server.metric("busy_percent")[0] >= 95 && server.metric("dropped_ticks_total")[0] > 0
    });
    server.post("/api/rooms", json!({})).assert_problem(503, "server_full", "too busy");

    heavy.send(LEAVE);
    until("a room is taken again", || {
        neighbour.pump();
        server.post("/api/rooms", json!({})).status == 201
    });
    neighbour.play(240);
    neighbour.assert_undisturbed();
}

#[test]
fn a_shard_without_rooms_stops_waking() {
    let server = TestServer::<Toy>::start();
    server.wire(&server.create(json!({}))).admitted().send(LEAVE);
    server.await_counts(0, 0);
    until("a second passes with no wake-up", || {
        let before = server.metric("iteration_seconds_count");
        std::thread::sleep(Duration::from_secs(1));
        before[0] > 0 && server.metric("iteration_seconds_count") == before
    });
}

//! The game of the golden replays, and ways to record and take apart a match of it. They pin how it
//! plays, so it must never change.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright_core::internal::{RandomPlayer, Reader, Recorder, catch_panic, put_varint};
use tickwright_core::{Context, Ending, Game, Outcome, Presence, Seat, Setup, Simulation};
use xxhash_rust::xxh64::xxh64;

tickwright_core::controls! {
    pub(crate) struct Pad { buttons: [left, right, up, down, light, heavy], axes: [lean] }
}

/// Each seat's score takes in everything that the seat is given, so no change of input fades away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Crowd<const VERSION: u32 = 1> {
    ticks: u32,
    fate: Fate,
    scores: Vec<i32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Fate {
    #[default]
    Endless,
    EndsAfter(u32),
    PanicsOn(u32),
    PanicsAtOnce,
}

impl<const VERSION: u32> Game for Crowd<VERSION> {
    const NAME: &'static str = "crowd";
    const VERSION: u32 = VERSION;
    const SEATS: RangeInclusive<u8> = 1..=16;
    const DROP_IN: bool = true;
    const MAX_SECONDS: u32 = 600;

    type Controls = Pad;
    type Settings = Fate;
    type Options = u8;
    type Command = String;
    type Event = Seat;

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        assert!(setup.settings != Fate::PanicsAtOnce, "told to panic");
        let score = |options: &Option<u8>| seed as i32 ^ i32::from(options.unwrap_or(0));
        Crowd { ticks: 0, fate: setup.settings, scores: setup.seats.iter().map(score).collect() }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        assert!(self.fate != Fate::PanicsOn(self.ticks), "told to panic");
        for (seat, score) in context.seats().zip(&mut self.scores) {
            let Pad { left, right, up, down, light, heavy, lean } = context.held(seat);
            let held = ([left, right, up, down, light, heavy], lean.of(tickwright_core::Mpx(127)));
            let given = (held, context.presence(seat), context.joined(seat), context.command(seat));
            *score = tickwright_core::hash(&(*score, given)).unwrap() as i32;
            if context.pressed(seat).light {
                context.emit(seat, seat);
            }
        }
        self.ticks += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.fate == Fate::EndsAfter(self.ticks)).then(|| Outcome::by_score(self.scores.clone()))
    }
}

/// A match being recorded, whose seats are played at a human pace.
pub(crate) struct Filming {
    pub(crate) simulation: Simulation<Crowd>,
    pub(crate) recorder: Recorder,
    players: Vec<RandomPlayer>,
}

impl Filming {
    pub(crate) fn new(fate: Fate, players: u8) -> Filming {
        Filming::of(&Setup::new(fate, 0..players))
    }

    pub(crate) fn of(setup: &Setup<Crowd>) -> Filming {
        let simulation = Simulation::new(7, setup);
        let recorder = Recorder::new(7, setup).unwrap();
        Filming { simulation, recorder, players: (0..16).map(RandomPlayer::new).collect() }
    }

    pub(crate) fn play(&mut self, ticks: u32) -> &mut Filming {
        for _ in 0..ticks {
            for (seat, player) in self.simulation.seats().zip(&mut self.players) {
                if self.simulation.presence(seat) == Presence::Present {
                    self.simulation.hold(seat, player.tick(60));
                }
            }
            let changes = self.simulation.take_staged();
            self.recorder.run(&mut self.simulation, &changes);
        }
        self
    }

    /// Ends it as a room would.
    pub(crate) fn finish(&mut self, ending: Ending) -> Vec<u8> {
        if ending != Ending::Panic {
            self.recorder.seal(self.simulation.hash());
        }
        self.recorder.clone().finish(ending, self.simulation.state().outcome().as_ref())
    }

    /// The replay as a journal would have it now.
    pub(crate) fn so_far(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.recorder.clone().take_sealed(&mut bytes);
        self.recorder.peek_open(&mut bytes);
        bytes
    }
}

pub(crate) fn duel(ticks: u32) -> Vec<u8> {
    Filming::new(Fate::EndsAfter(ticks), 2).play(ticks).finish(Ending::Result)
}

pub(crate) fn panicking_on(tick: u32) -> Vec<u8> {
    let mut filming = Filming::new(Fate::PanicsOn(tick), 2);
    catch_panic(|| filming.play(tick + 1).simulation.tick()).unwrap_err();
    filming.finish(Ending::Panic)
}

/// The kind and body of each chunk. This and `join` follow the manual, not the engine's code.
pub(crate) fn split(replay: &[u8]) -> Vec<(u8, Vec<u8>)> {
    let mut reader = Reader::new(&replay[6..]);
    let mut chunks = Vec::new();
    while !reader.is_empty() {
        chunks.push((reader.byte().unwrap(), reader.sized().unwrap().to_vec()));
        reader.bytes(4).unwrap();
    }
    chunks
}

/// A replay of `chunks`, with every checksum right.
pub(crate) fn join(chunks: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut replay = b"TWRP\x01\x00".to_vec();
    let mut checksum = 1u32;
    for (kind, body) in chunks {
        let start = replay.len();
        replay.push(*kind);
        put_varint(&mut replay, body.len() as u64);
        replay.extend(body);
        checksum = xxh64(&replay[start..], checksum.into()) as u32;
        replay.extend(checksum.to_le_bytes());
    }
    replay
}

//! What the fuzz targets share: a game that never panics, so that any panic is the engine's, and a
//! room of it to take real bytes from.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Prediction, Setup, hash};
use tickwright_net::{
    Feed, Outbox, Output, Pacing, PeerId, Player, Room, RoomId, RoomSpec, TicketHash,
};

tickwright_core::controls! {
    pub struct Pad { buttons: [a, b, c], axes: [x] }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Sturdy {
    ticks_left: u16,
    digest: u64,
    heard: Vec<String>,
}

impl Game for Sturdy {
    const NAME: &'static str = "sturdy";
    const VERSION: u32 = 1;
    const SEATS: std::ops::RangeInclusive<u8> = 1..=64;
    const DROP_IN: bool = true;
    const MAX_SECONDS: u32 = 60;
    const MAX_LAG_TICKS: u8 = 12;
    const SPECTATOR_DELAY_SECONDS: u32 = 1;
    const PREDICT: Option<Prediction<Self>> = Some(Prediction::new(
        |_, seat, context| context.emit_to(seat, context.held(seat).a, None),
        |view, _, predicted| view.digest = predicted.digest,
    ));

    type Controls = Pad;
    type Settings = u16;
    type Options = u8;
    type Command = String;
    type Event = Option<String>;

    fn new(digest: u64, setup: &Setup<Self>) -> Self {
        Sturdy { ticks_left: setup.settings, digest, heard: Vec::new() }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        for seat in context.seats() {
            let given = (context.held(seat).a, context.presence(seat), context.joined(seat));
            self.digest = hash(&(self.digest, given, context.seen_tick(seat))).unwrap();
            let said = context.command(seat);
            if said.is_some() || context.pressed(seat).a {
                self.heard.truncate(3);
                self.heard.extend(said.clone());
                context.emit_to(seat, seat, None);
                context.emit(seat, said);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.ticks_left == 0).then(|| Outcome::by_score([self.digest as i32, 0]))
    }

    /// A match has secrets if it lasts an odd number of ticks.
    fn has_secrets(ticks: &u16) -> bool {
        ticks % 2 == 1
    }
}

/// A room of matches of about 100 ticks, with peers 0 and 1 seated. On snapshots it is large, and has
/// secrets.
pub struct Table {
    pub room: Room<Sturdy>,
    pub outbox: Outbox,
    pub now: Duration,
}

impl Table {
    pub fn new(feed: Feed) -> Table {
        let now = Duration::ZERO;
        let mut outbox = Outbox::journaling();
        let mut spec = RoomSpec::default();
        (spec.settings, spec.seats) = if feed == Feed::Inputs { (100, 3) } else { (101, 17) };
        let mut room = Room::new(RoomId(1), spec, Pacing::default(), now, || 7).unwrap();
        for peer in [0, 1] {
            let ticket = TicketHash([peer; 32]);
            room.join(now, Player::new(ticket)).unwrap();
            room.connect(now, PeerId(peer.into()), Some(&ticket), feed, &mut outbox);
        }
        Table { room, outbox, now }
    }

    /// Runs `ticks`, in which peer 1 keeps its link alive.
    pub fn run(&mut self, ticks: u8) {
        for _ in 0..ticks {
            self.now = self.room.next_update();
            self.room.handle_message(self.now, PeerId(1), &[1, 0], &mut self.outbox);
            self.room.update(self.now, &mut self.outbox);
        }
    }

    /// The messages sent to peer 1 since this was last called. It must not have been closed.
    pub fn messages(&mut self) -> Vec<Vec<u8>> {
        let mut messages = Vec::new();
        self.outbox.drain(|output| match output {
            Output::Send(PeerId(1), bytes) => messages.push(bytes.to_vec()),
            Output::Close(PeerId(1), _, why) => panic!("a good client was closed: {why}"),
            _ => {}
        });
        messages
    }

    /// The journal records written since this was last called.
    pub fn records(&mut self) -> Vec<u8> {
        let mut records = Vec::new();
        self.room.save(&mut self.outbox);
        self.outbox.take_journal(&mut records);
        records
    }
}

/// At an offset, how many bytes to remove and what to put in their place.
pub type Edit = (u16, u8, Vec<u8>);

pub fn edit(mut bytes: Vec<u8>, edits: Vec<Edit>) -> Vec<u8> {
    for (offset, removed, inserted) in edits {
        let start = usize::from(offset) % (bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + usize::from(removed)), inserted);
    }
    bytes
}

//! A room and two clients with no server: the transport is a function call, and the clock a counter.
//!
//! Any ordered, reliable channel of messages can stand where this hands bytes over.

use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Setup, controls};
use tickwright_net::{
    Client, Feed, LinkAction, Outbox, Output, Pacing, PeerId, Player, Room, RoomId, RoomSpec,
    TicketHash,
};

controls! {
    struct Pad { buttons: [pull], axes: [] }
}

/// Whoever pulls for a hundred ticks wins.
#[derive(Clone, Serialize, Deserialize)]
struct Tug([i32; 2]);

impl Game for Tug {
    const NAME: &'static str = "tug";
    const VERSION: u32 = 1;

    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(_seed: u64, _setup: &Setup<Self>) -> Self {
        Tug([0; 2])
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for seat in context.seats() {
            self.0[seat.index()] += i32::from(context.held(seat).pull);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.contains(&100).then(|| Outcome::by_score(self.0))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("the scores are {:?}", play()?);
    Ok(())
}

fn play() -> Result<[i32; 2], Box<dyn Error>> {
    let spec = RoomSpec::default();
    let seeds = || 7;
    let mut room = Room::<Tug>::new(RoomId(1), spec, Pacing::default(), Duration::ZERO, seeds)?;
    let mut outbox = Outbox::default();

    // A real host gives each player a random ticket, and keeps its hash.
    let tickets = [TicketHash([1; 32]), TicketHash([2; 32])];
    for ticket in tickets {
        room.join(Duration::ZERO, Player::new(ticket))?;
    }
    let mut clients = tickets.map(|_| Client::<Tug>::new(Feed::Inputs));
    clients[1].hold(Pad { pull: true });

    for now in (0..10_000).map(Duration::from_millis) {
        for (index, client) in clients.iter_mut().enumerate() {
            if client.poll_link(now) == Some(LinkAction::Dial) {
                room.connect(now, PeerId(index), Some(&tickets[index]), Feed::Inputs, &mut outbox);
            }
            client.advance(now);
            if let Some(message) = client.poll_message() {
                room.handle_message(now, PeerId(index), message, &mut outbox);
            }
        }
        if now >= room.next_update() {
            room.update(now, &mut outbox);
        }
        outbox.drain(|output| match output {
            Output::Send(PeerId(index), message) => clients[index].handle_message(now, message),
            Output::Close(PeerId(index), reason, text) => {
                clients[index].handle_close(now, reason.code(), text);
            }
        });
        outbox.drain_reports().for_each(drop);

        if let Some((_, state)) = clients[0].confirmed()
            && state.outcome().is_some()
        {
            return Ok(state.0);
        }
    }
    Err("the match did not end".into())
}

#[test]
fn one_client_sees_the_other_win() {
    assert_eq!(play().unwrap(), [0, 100]);
}

use serde::Serialize;

use crate::change::{Action, Change};
use crate::input::{Packed, SeatInput};
use crate::{Controls, Game, Presence, Seat, Tick, Viewer, hash};

/// What [`Game::step`] is given: each seat's input for this tick, and a place to put events.
///
/// A seat that the match does not have reads as empty and neutral.
pub struct Context<'a, G: Game> {
    pub(crate) tick: Tick,
    pub(crate) inputs: &'a [SeatInput],
    pub(crate) changes: &'a [Change],
    pub(crate) events: Option<&'a mut Vec<Emitted<G::Event>>>,
}

/// An event with what the engine needs to deliver it once.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Emitted<E> {
    pub tick: Tick,
    pub key: u64,
    pub only_for: Option<Seat>,
    pub event: E,
}

impl<E> Emitted<E> {
    /// Whether `viewer` is to hear of this event.
    pub fn reaches(&self, viewer: Viewer) -> bool {
        self.only_for.is_none_or(|seat| viewer == Viewer::Seat(seat))
    }
}

impl<G: Game> Context<'_, G> {
    /// The tick being run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Every seat of the match, taken or not, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        Seat::all(self.inputs.len())
    }

    /// The buttons that `seat` holds on this tick, and its axes.
    pub fn held(&self, seat: Seat) -> G::Controls {
        G::Controls::unpack(self.input(seat).held)
    }

    /// The buttons that went down on this tick. Axes read 0.
    pub fn pressed(&self, seat: Seat) -> G::Controls {
        let input = self.input(seat);
        G::Controls::unpack(Packed::of_buttons(input.held.buttons & !input.buttons_before))
    }

    /// The buttons that came up on this tick. Axes read 0.
    pub fn released(&self, seat: Seat) -> G::Controls {
        let input = self.input(seat);
        G::Controls::unpack(Packed::of_buttons(!input.held.buttons & input.buttons_before))
    }

    /// Whether anyone is in `seat`, as the server recorded it.
    pub fn presence(&self, seat: Seat) -> Presence {
        self.input(seat).presence
    }

    /// The command that `seat` sent on this tick.
    pub fn command(&self, seat: Seat) -> Option<G::Command> {
        self.actions(seat).find_map(|action| match action {
            Action::Command(payload) => payload.decode().ok(),
            _ => None,
        })
    }

    /// The options of a player who took `seat` on this tick, in a [`DROP_IN`](Game::DROP_IN) game.
    /// Start the seat afresh: another player may have had it until the tick before.
    pub fn joined(&self, seat: Seat) -> Option<G::Options> {
        self.actions(seat).rev().find_map(|action| match action {
            Action::Join(payload) => payload.decode().ok(),
            _ => None,
        })
    }

    /// Tells every scene that something happened.
    ///
    /// `key` says *which* happening this is, such as `("hit", attacker)`. When a rollback moves the
    /// event by up to a quarter of a second or changes its details, the key shows it to be the one
    /// already played. So leave the tick out of it.
    pub fn emit(&mut self, key: impl Serialize, event: G::Event) {
        self.push(None, key, event);
    }

    /// As [`emit`](Context::emit), for one seat's scene alone.
    pub fn emit_to(&mut self, seat: Seat, key: impl Serialize, event: G::Event) {
        self.push(Some(seat), key, event);
    }

    fn push(&mut self, only_for: Option<Seat>, key: impl Serialize, event: G::Event) {
        if let Some(events) = &mut self.events {
            let key = hash(&key).unwrap_or_else(|error| panic!("unusable event key: {error}"));
            events.push(Emitted { tick: self.tick, key, only_for, event });
        }
    }

    fn input(&self, seat: Seat) -> SeatInput {
        self.inputs.get(seat.index()).copied().unwrap_or_default()
    }

    fn actions(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Action> {
        self.changes.iter().filter(move |change| change.seat == seat).map(|change| &change.action)
    }
}

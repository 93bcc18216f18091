use serde::Serialize;

use crate::change::{Action, Change};
use crate::input::{Lags, Packed, SeatInput};
use crate::seat_set::SeatSet;
use crate::state::Floats;
use crate::viewer::Audience;
use crate::{Controls, Game, Presence, Seat, Tick, Viewer};

/// What [`Game::step`] is given: each seat's input for this tick, and a place to put events.
///
/// A seat that the match does not have reads as empty and neutral.
///
/// # Examples
/// ```
/// # use tickwright_core::*;
/// # use serde::{Deserialize, Serialize};
/// # use tickwright_toy::Event;
/// # #[derive(Clone, Default, Serialize, Deserialize)]
/// # struct Arena { players: [Vec2; 2] }
/// # impl Game for Arena {
/// # tickwright_toy::stubs!(ids Controls Settings Options Command new outcome);
/// type Event = Event;
///
/// fn step(&mut self, context: &mut Context<'_, Self>) {
///     for seat in context.seats() {
///         let player = &mut self.players[seat.index()];
///         // An axis, or a button that is held, acts on every tick.
///         player.x += context.held(seat).lean.of(Mpx::px(2));
///         // A press acts once.
///         if context.pressed(seat).tag {
///             context.emit(("tag", seat), Event::Tagged { by: seat });
///         }
///     }
/// }
/// # }
/// ```
pub struct Context<'a, G: Game> {
    pub(crate) tick: Tick,
    pub(crate) inputs: &'a [SeatInput],
    pub(crate) lags: &'a Lags<G>,
    pub(crate) changes: &'a [Change],
    /// The seats that have a command or a join among `changes`, so that no other need be looked for.
    pub(crate) seats_with_payloads: SeatSet,
    pub(crate) events: Option<&'a mut Vec<Emitted<G::Event>>>,
}

/// An event with what the engine needs to deliver it once.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitted<E> {
    /// The tick that it happened on.
    pub tick: Tick,
    /// The hash of the key that it was emitted with.
    pub key: u64,
    /// Who is to hear of it.
    pub audience: Audience,
    /// The game's own event.
    pub event: E,
}

impl<G: Game> Context<'_, G> {
    /// The number of the tick being run, counted from 0.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { coins: u32 }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids types new outcome);
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     let is_new_second = context.tick().0.is_multiple_of(Self::TICK_RATE);
    ///     if is_new_second {
    ///         self.coins += 1;
    ///     }
    /// }
    /// # }
    /// ```
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The tick whose state the player in `seat` was looking at when they did what they do on this
    /// one, but at most [`Game::MAX_LAG_TICKS`] ago. A [`History`](crate::History) finds how things
    /// stood then.
    ///
    /// It is the present tick for a bot, and in a match without secrets, whose players predict it.
    pub fn seen_tick(&self, seat: Seat) -> Tick {
        Tick(self.tick.0.saturating_sub(self.lags.get(seat).into()))
    }

    /// Every seat of the match, taken or not, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<G> {
        Seat::all(self.inputs.len())
    }

    /// The buttons that `seat` holds on this tick, and its axes.
    pub fn held(&self, seat: Seat) -> G::Controls {
        G::Controls::unpack(self.input(seat).held)
    }

    /// The buttons of `seat` that went down on this tick. Axes read 0.
    pub fn pressed(&self, seat: Seat) -> G::Controls {
        let input = self.input(seat);
        G::Controls::unpack(Packed::of_buttons(input.held.buttons & !input.buttons_before))
    }

    /// The buttons of `seat` that came up on this tick. Axes read 0.
    pub fn released(&self, seat: Seat) -> G::Controls {
        let input = self.input(seat);
        G::Controls::unpack(Packed::of_buttons(!input.held.buttons & input.buttons_before))
    }

    /// Whether anyone is in `seat`, as the server recorded it.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { scores: [i32; 2] }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids types new outcome);
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     for seat in context.seats() {
    ///         if context.presence(seat) == Presence::Left {
    ///             self.scores[seat.index()] = 0;
    ///         }
    ///     }
    /// }
    /// # }
    /// ```
    pub fn presence(&self, seat: Seat) -> Presence {
        self.input(seat).presence
    }

    /// The command that `seat` sent on this tick.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { picks: [u8; 2] }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids Controls Settings Options Event new outcome);
    /// type Command = u8;
    ///
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     for seat in context.seats() {
    ///         // A player can send any value, so check it.
    ///         if let Some(pick @ 0..4) = context.command(seat) {
    ///             self.picks[seat.index()] = pick;
    ///         }
    ///     }
    /// }
    /// # }
    /// ```
    pub fn command(&self, seat: Seat) -> Option<G::Command> {
        self.actions(seat).find_map(|action| match action {
            Action::Command(payload) => payload.decode().ok(),
            _ => None,
        })
    }

    /// The options of a player who took `seat` on this tick, in a [`DROP_IN`](Game::DROP_IN) game.
    /// Start the seat afresh: another player may have had it until the tick before.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { colours: [u8; 2], scores: [i32; 2] }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids Controls Settings Command Event new outcome);
    /// type Options = u8;
    ///
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     for seat in context.seats() {
    ///         if let Some(colour) = context.joined(seat) {
    ///             self.colours[seat.index()] = colour;
    ///             self.scores[seat.index()] = 0;
    ///         }
    ///     }
    /// }
    /// # }
    /// ```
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
    ///
    /// # Panics
    /// If `key` holds a float.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # use tickwright_toy::Event;
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena {  }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids Controls Settings Options Command new outcome);
    /// type Event = Event;
    ///
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     for seat in context.seats() {
    ///         if context.pressed(seat).tag {
    ///             context.emit(("tag", seat), Event::Tagged { by: seat });
    ///         }
    ///     }
    /// }
    /// # }
    /// ```
    pub fn emit(&mut self, key: impl Serialize, event: G::Event) {
        self.push(Audience::Everyone, key, event);
    }

    /// Tells the scene of `seat` alone that something happened. `key` says which happening it is,
    /// as for [`emit`](Context::emit).
    ///
    /// In a match with secrets, these are the events that a [`Prediction`](crate::Prediction) plays at
    /// once. The hash of `key` is then sent to that seat.
    ///
    /// # Panics
    /// If `key` holds a float.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { rng: Rng }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids Controls Settings Options Command new outcome);
    /// type Event = u32;
    ///
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     for seat in context.seats() {
    ///         if context.pressed(seat).tag {
    ///             let card = self.rng.below(52);
    ///             context.emit_to(seat, ("draw", seat), card);
    ///         }
    ///     }
    /// }
    /// # }
    /// ```
    pub fn emit_to(&mut self, seat: Seat, key: impl Serialize, event: G::Event) {
        self.push(Audience::Seat(seat), key, event);
    }

    /// Tells only these `viewers` that something happened, such as those who can see where it did.
    /// `key` says which happening it is, as for [`emit`](Context::emit).
    ///
    /// # Panics
    /// If `key` holds a float.
    ///
    /// # Examples
    /// ```
    /// # use tickwright_core::*;
    /// # use serde::{Deserialize, Serialize};
    /// # #[derive(Clone, Default, Serialize, Deserialize)]
    /// # struct Arena { players: [Vec2; 2], bell: Vec2 }
    /// # impl Game for Arena {
    /// # tickwright_toy::stubs!(ids Controls Settings Options Command new outcome);
    /// type Event = Vec2;
    ///
    /// fn step(&mut self, context: &mut Context<'_, Self>) {
    ///     let earshot = Circle::new(self.bell, Mpx::px(200));
    ///     let near = context.seats().filter(|seat| earshot.contains(self.players[seat.index()]));
    ///     context.emit_among(near.map(Viewer::Seat), "bell", self.bell);
    /// }
    /// # }
    /// ```
    pub fn emit_among(
        &mut self,
        viewers: impl IntoIterator<Item = Viewer>,
        key: impl Serialize,
        event: G::Event,
    ) {
        if self.events.is_some() {
            self.push(Audience::of(viewers), key, event);
        }
    }

    fn push(&mut self, audience: Audience, key: impl Serialize, event: G::Event) {
        if let Some(events) = &mut self.events {
            let key = Floats::of::<G>().hash(&key);
            let key = key.unwrap_or_else(|error| panic!("unusable event key: {error}"));
            events.push(Emitted { tick: self.tick, key, audience, event });
        }
    }

    fn input(&self, seat: Seat) -> SeatInput {
        self.inputs.get(seat.index()).copied().unwrap_or_default()
    }

    fn actions(&self, seat: Seat) -> impl DoubleEndedIterator<Item = &Action> {
        let changes = if self.seats_with_payloads.contains(seat) { self.changes } else { &[] };
        changes.iter().filter(move |change| change.seat == seat).map(|change| &change.action)
    }
}

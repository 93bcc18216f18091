//! The rules of Overtime, an office fighting game for two.
//!
//! A tick of the fight runs in layers: each fighter acts on its player's intent (`fighter`), bodies
//! move and are pushed apart (`stage`), then hits are found and applied (`strike`). Rounds (`round`)
//! and absent players (`attendance`) decide whether that tick runs at all. What a fighter can do is
//! data (`roster`, `moves`).
//!
//! Each layer reads both fighters before it changes either, so neither seat has an advantage.

mod attendance;
mod blend;
mod bot;
mod event;
mod fighter;
mod game;
mod geometry;
mod moves;
mod pad;
mod picture;
mod roster;
mod round;
mod setup;
mod stage;
mod strike;
#[cfg(test)]
mod tests;

pub use event::{Contact, Event, Finish};
pub use game::Overtime;
pub use moves::{Button, MoveId};
pub use pad::Pad;
pub use roster::FighterId;
pub use setup::{Options, Settings};

tickwright::export_game!(Overtime);

//! The rules of Overtime, an office fighting game for two.
//!
//! A tick of the fight runs in layers: buttons become requests (`pad`, `input_buffer`), each
//! fighter acts on them (`fighter`), bodies move and are pushed apart (`stage`), thrown things fly
//! (`projectile`), then hits and throws are found and applied (`strike`, `throw`). Rounds (`round`)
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
mod input_buffer;
mod moves;
mod pad;
mod picture;
mod projectile;
mod roster;
mod round;
mod setup;
mod stage;
mod strike;
mod tables;
#[cfg(test)]
mod tests;
mod throw;
mod training;

pub use event::{Contact, Event, Finish};
pub use game::Overtime;
pub use moves::{MoveId, Weight};
pub use pad::Pad;
pub use projectile::ProjectileId;
pub use roster::FighterId;
pub use setup::{Options, Settings};
pub use stage::StageId;
pub use training::{Dummy, Spot, TrainingCommand};

tickwright::export_game!(Overtime);

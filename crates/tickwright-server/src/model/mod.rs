//! Plain types that every layer shares. Nothing here does I/O.

mod error;
mod ids;
mod label;
mod name;
mod node;
mod permit;
mod rating;
mod room;
mod seat;
mod secret;

pub use error::Refusal;
pub(crate) use error::{Error, ErrorKind};
pub(crate) use ids::{hash, hash_ticket, new_id, new_room_id, new_token};
pub(crate) use label::{RoomLabel, SeatOwner};
pub(crate) use name::{DELETED_NAME, Name, name_key};
pub(crate) use node::{Epoch, NO_EPOCH, NodeStatus, ShardStatus};
pub(crate) use permit::Permit;
pub(crate) use rating::{Skill, points, rate};
pub(crate) use room::{BotPlan, RoomEntry, RoomListing, RoomPlan};
pub(crate) use seat::{Handshake, JoinRequest, Reservation, SeatGrant};
pub(crate) use secret::{Secret, hmac};

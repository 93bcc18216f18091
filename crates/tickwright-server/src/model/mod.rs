//! Plain types that every layer shares. Nothing here does I/O.

mod error;
mod event;
mod group;
mod ids;
mod label;
mod name;
mod node;
mod permit;
mod queue;
mod rating;
mod room;
mod seat;
mod secret;

pub use error::Refusal;
pub(crate) use error::{Error, ErrorKind};
pub(crate) use event::{Event, SentMessage};
pub(crate) use group::{Group, GroupKind, GroupState, LobbyBot, Member};
pub(crate) use ids::{hash, hash_ticket, new_id, new_room_id, new_token, normalize_code};
pub(crate) use label::{RoomLabel, SeatOwner};
pub(crate) use name::{DELETED_NAME, Name, name_key};
pub(crate) use node::{Epoch, NO_EPOCH, NodeStatus, ShardStatus};
pub(crate) use permit::Permit;
pub(crate) use queue::{QueueSpec, Queues};
pub(crate) use rating::{Contestant, Skill, points, rate};
pub(crate) use room::{BotPlan, RoomEntry, RoomListing, RoomPlan, Shape};
pub(crate) use seat::{Handshake, JoinRequest, Reservation, SeatGrant};
pub(crate) use secret::{Secret, hmac};

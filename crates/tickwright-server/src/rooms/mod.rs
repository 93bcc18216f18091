//! Opening, joining, finding and rebuilding rooms, and the way from HTTP onto a shard.

mod detail;
mod ended;
mod game;
mod handle;
mod held_seats;
mod json;
mod keyed;
mod local;
mod public;
mod recovery;
mod rematch;
mod routes;
mod service;
mod socket;

pub(crate) use detail::RoomDetail;
pub(crate) use ended::EndedMatches;
pub(crate) use game::{RoomFactory, RoomHooks};
pub use handle::Rooms;
pub(crate) use json::{from_json, to_json};
pub(crate) use local::LocalRooms;
pub use public::{Invitation, NewBot, NewPlayer, NewRoom, RoomInfo};
pub(crate) use rematch::RematchReviewer;
pub(crate) use routes::{RoomRoutes, routes};
pub(crate) use service::RoomService;
pub(crate) use socket::{Offers, SocketRoute, socket_route};

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::{Value, json};
use tickwright_core::Seat;
use tickwright_host::{Host, HostError, RoomHandle};
use tickwright_net::{RoomId, SeatTransfer};

use super::detail::RoomDetail;
use super::ended::EndedMatches;
use super::game::RoomFactory;
use crate::coordination::{Call, Coordinator, OpenRoom};
use crate::http::{Limits, Share};
use crate::model::{Error, ErrorKind, Reservation, RoomLabel, RoomListing, SeatOwner};

/// The rooms of this node. It carries out the calls of every node, this one's too.
pub(crate) struct LocalRooms {
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) factory: Arc<dyn RoomFactory>,
    pub(crate) ended: EndedMatches,
    pub(crate) limits: Arc<Limits>,
    /// Whether the process has been told to stop, after which it cannot be told to resume.
    pub(crate) is_stopping: AtomicBool,
}

impl LocalRooms {
    /// Carries out `call`, and gives its result as JSON.
    pub(crate) async fn answer(&self, call: Call) -> Result<Value, Error> {
        let room = call.room();
        let answer = self.carry_out(call).await;
        if let Some(id) = room
            && answer.as_ref().is_err_and(|error| error.kind == ErrorKind::NoSuchRoom)
            && self.coordinator.locate_room(id).await?.is_some()
        {
            let why = "the room is moving to another node, or closing; try again";
            return Err(Error::unavailable(why));
        }
        answer
    }

    async fn carry_out(&self, call: Call) -> Result<Value, Error> {
        match call {
            Call::Open(room) => Ok(json!(self.open(room).await?)),
            Call::Join(id, reservation) => {
                let holder = holder_of(&reservation);
                let seat = self.factory.reserve(self.handle(id)?, reservation).await?;
                if let Some(player) = holder {
                    self.coordinator.directory().add_holder(id, player);
                    self.coordinator.publish_rooms().await;
                }
                Ok(json!(seat))
            }
            Call::Transfer(id, owner, ticket) => {
                let account = owner.to_string();
                let is_theirs = Box::new(SeatOwner::is_of(owner.player));
                let transfer = SeatTransfer { is_theirs, account, ticket };
                Ok(json!(self.host.transfer_seat(self.handle(id)?, transfer).await?))
            }
            Call::Describe(id) => {
                let summary = self.host.describe(self.handle(id)?).await?;
                let entry = self.coordinator.directory().entry(id);
                let label = entry.ok_or_else(Error::no_such_room)?.label;
                Ok(json!(RoomListing::of(summary, &label)))
            }
            Call::Inspect(id) => {
                let room = self.handle(id)?;
                let report = self.host.inspect(room).await?;
                Ok(json!(RoomDetail::of(report, room.shard)))
            }
            Call::Close(id) => {
                self.host.close(self.handle(id)?, "an administrator closed the room").await?;
                Ok(Value::Null)
            }
            Call::IsDraining => Ok(json!(self.host.is_draining())),
            Call::Drain(false) if self.is_stopping.load(Relaxed) => {
                Err(Error::conflict("the node has been told to stop"))
            }
            Call::Drain(is_on) => {
                self.host.set_draining(is_on);
                Ok(Value::Null)
            }
        }
    }

    async fn open(&self, room: OpenRoom) -> Result<Vec<Seat>, Error> {
        if self.ended.is_full() {
            return Err(HostError::Busy.into());
        }
        let guard = self.coordinator.hold_epoch().ok_or(HostError::Busy)?;
        let OpenRoom { id, code, plan, reservations, creator } = room;
        let permit = creator.map(|address| self.limits.hold(Share::Rooms, address)).transpose()?;
        let label = RoomLabel {
            code,
            public: plan.public,
            ranked: plan.ranked,
            by_invitation: plan.by_invitation,
            queue: plan.queue.clone(),
            teams: plan.teams,
            tag: plan.tag.clone(),
            kept_open: reservations.is_empty(),
            epoch: guard.epoch(),
            resumed_at: Vec::new(),
        };
        let directory = self.coordinator.directory();
        directory.insert(id, label.clone(), permit);
        for player in reservations.iter().filter_map(holder_of) {
            directory.add_holder(id, player);
        }
        let opened = self.factory.open(id, plan, label, reservations).await;
        let (handle, seats) = opened.inspect_err(|_| directory.remove(id))?;
        directory.set_handle(handle);
        // The code may be shown to any node as soon as it is known.
        self.coordinator.publish_rooms().await;
        Ok(seats)
    }

    fn handle(&self, id: RoomId) -> Result<RoomHandle, Error> {
        self.coordinator.directory().handle(id).ok_or_else(Error::no_such_room)
    }
}

/// The player whom a seat is being kept for, if they are signed in.
fn holder_of(reservation: &Reservation) -> Option<String> {
    Some(reservation.request.owner.as_ref()?.player.clone())
}

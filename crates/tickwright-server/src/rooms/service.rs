use std::net::IpAddr;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use tickwright_core::Seat;
use tickwright_net::RoomId;

use super::detail::RoomDetail;
use super::local::LocalRooms;
use super::public::Invitation;
use crate::accounts::Revoker;
use crate::background;
use crate::coordination::{Call, CallError, Coordinator, OpenRoom, RoomFilter};
use crate::model::{
    Epoch, Error, ErrorKind, JoinRequest, Queues, Reservation, RoomEntry, RoomLabel, RoomPlan,
    SeatGrant, SeatOwner, Secret, hash, hash_ticket, new_room_id, normalize_code,
};
use crate::store::{Store, StoredMatch};

const MAX_TAG_BYTES: usize = 1024;
const MAX_NODES_ASKED: usize = 3;

/// Opens, joins and finds rooms, on whichever node has them.
pub(crate) struct RoomService {
    pub(crate) local: Arc<LocalRooms>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) store: Arc<Store>,
    pub(crate) secret: Arc<Secret>,
    pub(crate) revoker: Revoker,
    pub(crate) queues: Queues,
}

impl RoomService {
    /// The id and the code for a room that is to be opened.
    pub(crate) fn new_invitation(&self) -> Invitation {
        let id = new_room_id();
        Invitation { id, code: self.secret.invitation_code(id) }
    }

    /// The way into a room that is open. One that an earlier release opened has a code that cannot be
    /// worked out, so its id stands in.
    pub(super) fn invitation_to(&self, id: RoomId, label: &RoomLabel) -> Invitation {
        let code = self.secret.invitation_code(id);
        Invitation { id, code: if hash(&code) == label.code { code } else { id.to_string() } }
    }

    /// Opens a room on the least-loaded node, and gives the seats of its `first` players in their
    /// order. It counts against the address of its `creator`. This must not be dropped midway, and
    /// no request that writes is.
    pub(crate) async fn open(
        &self,
        invitation: &Invitation,
        plan: RoomPlan,
        first: Vec<JoinRequest>,
        creator: Option<IpAddr>,
    ) -> Result<Vec<SeatGrant>, Error> {
        let tag_bytes = plan.tag.len();
        if tag_bytes > MAX_TAG_BYTES {
            let why = format!("a room's tag may be {MAX_TAG_BYTES} bytes, not {tag_bytes}");
            return Err(Error::invalid(why));
        }
        if plan.ranked {
            self.queues.find(&plan.queue)?;
        }
        let id = invitation.id;
        let teams = plan.teams;
        let owners: Vec<SeatOwner> = first.iter().filter_map(|it| it.owner.clone()).collect();
        let (tickets, reservations): (Vec<_>, Vec<_>) =
            first.into_iter().map(|request| self.issue_ticket(id, request)).unzip();
        let code = hash(&invitation.code);
        let (node, seats) = self.place(OpenRoom { id, code, plan, reservations, creator }).await?;
        for owner in owners {
            self.revoke_if_signed_out(owner).await;
        }
        let grant = |(seat, ticket)| self.grant(invitation, node, teams, seat, ticket);
        Ok(seats.into_iter().zip(tickets).map(grant).collect())
    }

    /// Opens a room as [`open`](RoomService::open) does, for a caller that is not a request.
    pub(crate) async fn open_in_task(
        self: Arc<Self>,
        invitation: Invitation,
        plan: RoomPlan,
        first: Vec<JoinRequest>,
    ) -> Result<Vec<SeatGrant>, Error> {
        let opened =
            background::finish(async move { self.open(&invitation, plan, first, None).await });
        opened.await.ok_or(CallError::NoAnswer)?
    }

    /// Takes a seat in a room that has this `label`.
    pub(super) async fn join(
        &self,
        invitation: &Invitation,
        label: &RoomLabel,
        request: JoinRequest,
    ) -> Result<SeatGrant, Error> {
        let node = label.node();
        let owner = request.owner.clone();
        let (ticket, reservation) = self.issue_ticket(invitation.id, request);
        let seat = self.call(node, Call::Join(invitation.id, reservation)).await?;
        if let Some(owner) = owner {
            self.revoke_if_signed_out(owner).await;
        }
        Ok(self.grant(invitation, node, label.teams, seat, ticket))
    }

    /// Passes the seat that a player holds in a room to `owner`, which is a sign-in of theirs.
    pub(super) async fn transfer(&self, id: RoomId, owner: SeatOwner) -> Result<SeatGrant, Error> {
        let label = self.find(id).await?.label;
        let ticket = self.secret.new_ticket(id);
        let call = Call::Transfer(id, owner.clone(), hash_ticket(&ticket));
        let seat: Option<Seat> = self.call(label.node(), call).await?;
        let seat = seat.ok_or_else(|| Error::not_found("you hold no seat in this room"))?;
        self.revoke_if_signed_out(owner).await;
        Ok(self.grant(&self.invitation_to(id, &label), label.node(), label.teams, seat, ticket))
    }

    /// The last stored match of the room that has or had this id or code.
    pub(super) async fn last_match(&self, code: &str) -> Result<Option<StoredMatch>, Error> {
        let code = normalize_code(code);
        let room = match code.parse() {
            Ok(id) => Some(id),
            Err(_) => self.store.past_room(&hash(&code)).await?,
        };
        let Some(room) = room else { return Ok(None) };
        Ok(self.store.last_match_in(room).await?)
    }

    /// Finds a room on any node.
    pub(crate) async fn find(&self, id: RoomId) -> Result<RoomEntry, Error> {
        self.coordinator.find_room(id).await?.ok_or_else(Error::no_such_room)
    }

    /// Asks a room itself who is in it, as its entry may be behind.
    pub(crate) async fn inspect(&self, entry: &RoomEntry) -> Result<RoomDetail, Error> {
        let id = entry.listing.id.parse().map_err(|_| Error::no_such_room())?;
        Ok(self.call(entry.label.node(), Call::Inspect(id)).await?)
    }

    /// Whether `player` is in a match that is under way.
    pub(crate) async fn is_playing(&self, player: &str) -> Result<bool, Error> {
        let entries = self.coordinator.find_rooms_of(player).await?;
        for entry in entries.iter().filter(|entry| entry.is_running()) {
            let room = self.inspect(entry).await;
            if room.is_ok_and(|room| room.is_being_played_by(player, entry.label.ranked)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Closes a room that has turned out not to be needed. If that fails, it expires unused.
    pub(crate) async fn discard(&self, id: RoomId) {
        if let Ok(spare) = self.find(id).await {
            self.call::<()>(spare.label.node(), Call::Close(id)).await.ok();
        }
    }

    /// Finds the room of a code. A public room's id is as good.
    pub(super) async fn find_invitation(
        &self,
        code: &str,
    ) -> Result<(Invitation, RoomLabel), Error> {
        let code = normalize_code(code);
        let code_hash = hash(&code);
        let id = match code.parse() {
            Ok(id) => id,
            Err(_) => {
                self.coordinator.find_code(&code_hash).await?.ok_or_else(Error::no_such_room)?
            }
        };
        let label = self.find(id).await?.label;
        if !label.public && label.code != code_hash {
            return Err(Error::no_such_room());
        }
        Ok((Invitation { id, code }, label))
    }

    /// Lists up to `count` rooms of every node before position `before`, newest first.
    pub(crate) async fn list(
        &self,
        filter: RoomFilter,
        before: i64,
        count: usize,
    ) -> Result<Vec<RoomEntry>, Error> {
        self.coordinator.list_rooms(filter, before, count).await
    }

    /// Has `node`, which may be this one, carry out `call`.
    pub(crate) async fn call<T: DeserializeOwned>(
        &self,
        node: Epoch,
        call: Call,
    ) -> Result<T, CallError> {
        let answer = if node == self.coordinator.epoch() {
            self.local.answer(call).await.map_err(CallError::Failed)?
        } else {
            self.coordinator.call(node, call).await?
        };
        serde_json::from_value(answer).map_err(|error| CallError::Failed(Error::unavailable(error)))
    }

    /// Finds a node to open `room`. One that is full, draining or gone has opened nothing, so the
    /// next may be asked.
    async fn place(&self, room: OpenRoom) -> Result<(Epoch, Vec<Seat>), Error> {
        let mut declined = Vec::new();
        let mut last_error = Error::new(ErrorKind::ServerFull, "no node is taking new rooms");
        while declined.len() < MAX_NODES_ASKED
            && let Some(node) = self.coordinator.choose_node(&declined)?
        {
            match self.call(node, Call::Open(room.clone())).await {
                Ok(seats) => return Ok((node, seats)),
                Err(CallError::Failed(error)) if error.is_temporary() => last_error = error,
                Err(error) => return Err(error.into()),
            }
            declined.push(node);
        }
        Err(last_error)
    }

    /// Gives a new ticket for the player, and its hash in a reservation for the room.
    fn issue_ticket(&self, room: RoomId, request: JoinRequest) -> (String, Reservation) {
        let ticket = self.secret.new_ticket(room);
        let reservation = Reservation { ticket: hash_ticket(&ticket), request };
        (ticket, reservation)
    }

    fn grant(
        &self,
        room: &Invitation,
        node: Epoch,
        teams: u8,
        seat: Seat,
        ticket: String,
    ) -> SeatGrant {
        let nodes = self.coordinator.contacts(node);
        SeatGrant {
            id: room.id.to_string(),
            code: room.code.clone(),
            seat: seat.0,
            team: seat.team(teams),
            ticket,
            nodes,
        }
    }

    /// A sign-in that ended while its request was being read found no seat to take away.
    async fn revoke_if_signed_out(&self, owner: SeatOwner) {
        if let Ok(None) = self.store.signed_in(&owner.sign_in).await {
            self.revoker.revoke(vec![owner.sign_in], Revoker::SIGNED_OUT);
        }
    }
}

//! Opening a room and seating players, on whichever node is to have them.

use std::sync::Arc;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tickwright_core::Seat;
use tickwright_host::HostError;
use tickwright_net::{RoomId, TicketHash};
use utoipa::ToSchema;

use super::{Holder, Invitation, Label};
use crate::Caller;
use crate::calls::{Call, ask, silence, try_asking};
use crate::problem::Problem;
use crate::secret::{hash, hash_ticket};
use crate::service::Service;

const MAX_TAG_BYTES: usize = 1024;
const MAX_NODES_ASKED: usize = 3;

/// What a room is to be. Settings and options that are left out are the game's defaults.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct RoomPlan {
    pub(crate) settings: Option<Value>,
    pub(crate) seats: u8,
    pub(crate) bots: Vec<BotPlan>,
    pub(crate) public: bool,
    pub(crate) rematch: bool,
    pub(crate) ranked: bool,
    pub(crate) tag: String,
}

/// A computer player.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Bot)]
pub(crate) struct BotPlan {
    /// Counted from 0.
    pub(crate) level: u8,
    /// The game's options for its seat.
    pub(crate) options: Option<Value>,
}

/// Someone who asks for a seat.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Newcomer {
    pub(crate) name: Option<String>,
    pub(crate) holder: Option<Holder>,
    pub(crate) options: Option<Value>,
}

/// The same, once they have a ticket.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) ticket: TicketHash,
    pub(crate) newcomer: Newcomer,
}

/// All that a node needs to open a room.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Opening {
    id: RoomId,
    /// The hash of its invitation code.
    code: String,
    plan: RoomPlan,
    entrants: Vec<Entrant>,
}

/// A seat, and the secret that claims and resumes it.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
#[schema(as = Seat)]
pub(crate) struct Admission {
    /// The room's id, for connecting and watching.
    pub(crate) id: String,
    /// The room's invitation code.
    code: String,
    seat: u8,
    ticket: String,
    /// In a cluster: the address of the room's node, and then of some that can say where it has gone.
    nodes: Vec<String>,
}

impl Newcomer {
    pub(crate) fn of(caller: &Caller, options: Option<Value>) -> Result<Newcomer, Problem> {
        let known = caller.session()?.map(|session| {
            let (player, sign_in) = (session.player.id.clone(), session.sign_in.clone());
            (session.player.name.clone(), Holder { player, sign_in })
        });
        let (name, holder) = known.unzip();
        Ok(Newcomer { name, holder, options })
    }

    fn with_ticket(self, service: &Service, room: RoomId) -> (String, Entrant) {
        let ticket = service.secret.new_ticket(room);
        let entrant = Entrant { ticket: hash_ticket(&ticket), newcomer: self };
        (ticket, entrant)
    }
}

impl Admission {
    fn new(
        service: &Service,
        room: &Invitation,
        node: Option<i64>,
        seat: Seat,
        ticket: String,
    ) -> Self {
        let nodes = service.cluster.as_ref().map(|it| it.peers.contacts(node)).unwrap_or_default();
        Admission { id: room.id.to_string(), code: room.code.clone(), seat: seat.0, ticket, nodes }
    }
}

/// Opens a room on the least-loaded node, and gives the seats of its first players, in their order.
pub(crate) async fn open(
    service: &Arc<Service>,
    invitation: &Invitation,
    plan: RoomPlan,
    first: Vec<Newcomer>,
) -> Result<Vec<Admission>, Problem> {
    if plan.tag.len() > MAX_TAG_BYTES {
        let length = plan.tag.len();
        return Err(Problem::bad_request(format!(
            "a room's tag may be {MAX_TAG_BYTES} bytes, not {length}"
        )));
    }
    let holders = Vec::from_iter(first.iter().filter_map(|it| it.holder.clone()));
    let (id, code) = (invitation.id, hash(&invitation.code));
    let (tickets, entrants): (Vec<_>, _) =
        first.into_iter().map(|it| it.with_ticket(service, id)).unzip();
    let (node, seats) = place(service, Opening { id, code, plan, entrants }).await?;
    recheck(service, holders).await;
    let admit = |(seat, ticket)| Admission::new(service, invitation, node, seat, ticket);
    Ok(seats.into_iter().zip(tickets).map(admit).collect())
}

/// A node that is full, draining or gone has opened nothing, so the next may be asked.
async fn place(
    service: &Arc<Service>,
    opening: Opening,
) -> Result<(Option<i64>, Vec<Seat>), Problem> {
    let Some(cluster) = &service.cluster else {
        return Ok((None, ask(service, None, Call::Open(opening)).await?));
    };
    let (mut declined, mut refusal) =
        (Vec::new(), Problem::unavailable("no node is taking new rooms"));
    while declined.len() < MAX_NODES_ASKED
        && let Some(node) = cluster.choose_node(&declined)?
    {
        match try_asking(service, Some(node), Call::Open(opening.clone()))
            .await
            .ok_or_else(silence)?
        {
            Err(problem) if problem.status() == StatusCode::SERVICE_UNAVAILABLE => {
                refusal = problem
            }
            answer => return Ok((Some(node), answer?)),
        }
        declined.push(node);
    }
    Err(refusal)
}

/// Takes a seat in a room that `node` has.
pub(super) async fn join(
    service: &Arc<Service>,
    invitation: &Invitation,
    node: Option<i64>,
    newcomer: Newcomer,
) -> Result<Admission, Problem> {
    let holders = Vec::from_iter(newcomer.holder.clone());
    let (ticket, entrant) = newcomer.with_ticket(service, invitation.id);
    let seat = ask(service, node, Call::Join(invitation.id, entrant)).await?;
    recheck(service, holders).await;
    Ok(Admission::new(service, invitation, node, seat, ticket))
}

/// A sign-in that ended while its request was being read found no seat to take away.
async fn recheck(service: &Service, holders: Vec<Holder>) {
    for Holder { sign_in, .. } in holders {
        if let Ok(None) = service.store.signed_in(&sign_in).await {
            service.revoke(vec![sign_in], "you have been signed out");
        }
    }
}

pub(crate) async fn open_here(service: &Service, opening: Opening) -> Result<Vec<Seat>, Problem> {
    if service.registrar.is_overwhelmed() {
        return Err(HostError::Busy.into());
    }
    let tenure = match &service.cluster {
        Some(cluster) => Some(cluster.tenure().ok_or(HostError::Busy)?),
        None => None,
    };
    let Opening { id, code, plan, entrants } = opening;
    let label = Label {
        code,
        public: plan.public,
        ranked: plan.ranked,
        tag: plan.tag.clone(),
        kept_open: entrants.is_empty(),
        epoch: tenure.as_deref().copied(),
        resumed_at: Vec::new(),
    };
    service.directory.insert(id, label.clone());
    let opened = service.game.open(id, plan, label, entrants).await;
    let (handle, seats) = opened.inspect_err(|_| service.directory.remove(id))?;
    service.directory.place(handle);
    if let Some(cluster) = &service.cluster {
        // The code may be shown to any node as soon as it is known. If this fails, the heartbeat
        // sends it later.
        cluster.publish(&service.directory).await.ok();
    }
    Ok(seats)
}

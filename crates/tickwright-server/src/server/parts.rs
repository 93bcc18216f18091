use std::sync::Arc;

use tickwright_core::RulesId;
use tickwright_net::GameInfo;

use crate::accounts::Revoker;
use crate::coordination::Coordinator;
use crate::hooks::AnyGame;
use crate::http::{Assets, Limits, Site};
use crate::mail::Mailer;
use crate::matchmaking::Tickets;
use crate::model::Secret;
use crate::node::Node;
use crate::rooms::{Offers, RoomService};
use crate::store::Store;

/// The handles that start-up makes, from which the router gives each feature those that it uses.
pub(super) struct Parts {
    pub(super) rules: RulesId,
    pub(super) info: GameInfo,
    pub(super) assets: Assets,
    pub(super) site: Site,
    pub(super) game: Arc<dyn AnyGame>,
    pub(super) store: Arc<Store>,
    pub(super) secret: Arc<Secret>,
    pub(super) coordinator: Arc<dyn Coordinator>,
    pub(super) limits: Arc<Limits>,
    pub(super) mailer: Arc<Mailer>,
    pub(super) revoker: Revoker,
    pub(super) rooms: Arc<RoomService>,
    pub(super) offers: Option<Arc<dyn Offers>>,
    pub(super) tickets: Tickets,
    pub(super) node: Arc<Node>,
}

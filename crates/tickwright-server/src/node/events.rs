use std::sync::Arc;

use tickwright_core::RulesId;
use tickwright_host::HostEvent;
use tickwright_net::Report;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::coordination::Coordinator;
use crate::http::{Limit, Limits};
use crate::matchmaking::Tickets;
use crate::rooms::{EndedMatches, RematchReviewer};
use crate::store::Store;

/// The news from the shards, and where each kind of it goes.
pub(crate) struct HostEvents {
    pub(crate) events: UnboundedReceiver<HostEvent>,
    pub(crate) rules: RulesId,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) ended: EndedMatches,
    pub(crate) store: Arc<Store>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) rematches: Arc<RematchReviewer>,
    pub(crate) tickets: Tickets,
}

impl HostEvents {
    /// Acts on the shards' news until they have stopped.
    pub(crate) async fn run(mut self) {
        while let Some(event) = self.events.recv().await {
            match event {
                HostEvent::Ended(saved) => self.ended.push(*saved),
                HostEvent::Closed(id) => self.coordinator.directory().remove(id),
                HostEvent::Report(report) => self.handle_report(report),
                _ => {}
            }
        }
    }

    fn handle_report(&self, report: Report) {
        match report {
            Report::Summary(summary) => self.coordinator.directory().update(summary),
            Report::Rematch(request) => drop(tokio::spawn(self.rematches.clone().review(request))),
            Report::NoShows(missed) => {
                drop(tokio::spawn(self.tickets.clone().handle_no_shows(missed)))
            }
            Report::Desync { id, seat, tick, fields } => {
                if self.limits.count(Limit::Desyncs, ()).is_err() {
                    return;
                }
                tracing::warn!(%id, %seat, %tick, ?fields, "a client's state differed from the server's");
                let store = self.store.clone();
                let rules = self.rules.clone();
                tokio::spawn(async move { store.add_desync(&rules, id, seat, tick, fields).await });
            }
            _ => {}
        }
    }
}

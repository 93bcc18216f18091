use std::sync::Arc;

use tickwright_core::{Game, RulesId};
use tickwright_host::{Host, HostEvent};
use tickwright_net::Report;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::Assets;
use crate::hooks::GuardedHooks;
use crate::matches::Registrar;
use crate::rooms::Directory;
use crate::store::Store;

/// What the routes share.
pub(crate) struct Service<G: Game> {
    pub(crate) rules: RulesId,
    pub(crate) host: Host<G>,
    pub(crate) directory: Directory,
    pub(crate) store: Store,
    pub(crate) registrar: Registrar,
    pub(crate) hooks: Option<Arc<dyn GuardedHooks<G>>>,
    pub(crate) assets: Assets,
}

pub(crate) type Shared<G> = axum::extract::State<Arc<Service<G>>>;

impl<G: Game> Service<G> {
    /// Why new players should be sent elsewhere; nothing if all is well.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = self.host.faults();
        faults.extend(self.registrar.fault().map(|why| format!("results cannot be stored: {why}")));
        faults.extend(self.host.is_winding_down().then(|| "the server is about to restart".into()));
        faults
    }

    /// Acts on the shards' news until they have stopped.
    pub(crate) async fn follow(&self, mut news: UnboundedReceiver<HostEvent>) {
        while let Some(event) = news.recv().await {
            match event {
                HostEvent::Ended(saved) => self.registrar.submit(*saved),
                HostEvent::Closed(id) => self.directory.remove(id),
                HostEvent::Report(Report::Summary(summary)) => self.directory.update(summary),
                HostEvent::Report(Report::Desync { id, seat, tick, fields }) => {
                    tracing::warn!(%id, %seat, %tick, ?fields, "a client's state differed from the server's");
                }
                _ => {}
            }
        }
    }
}

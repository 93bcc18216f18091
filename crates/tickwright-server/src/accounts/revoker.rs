use std::collections::HashSet;
use std::sync::Arc;

use tickwright_host::Host;

use crate::coordination::{Coordinator, Revocation};
use crate::model::{DELETED_NAME, SeatOwner};
use crate::store::Store;

/// Takes sign-ins that have ended out of their seats and groups, and closes their sockets.
#[derive(Clone)]
pub(crate) struct Revoker {
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
    pub(crate) store: Arc<Store>,
}

impl Revoker {
    /// What a player is told when nothing more is known of why their sign-in ended.
    pub(crate) const SIGNED_OUT: &str = "you have been signed out";

    /// What a player is told when they have been banned for `reason`.
    pub(crate) fn banned(reason: &str) -> String {
        format!("you have been banned: {reason}")
    }

    /// Takes away the seats of `sign_ins` on every node, and tells their players `why`.
    pub(crate) fn revoke(&self, sign_ins: Vec<String>, why: &str) {
        if !sign_ins.is_empty() {
            tokio::spawn(self.clone().leave_groups(sign_ins.clone()));
            self.apply_everywhere(Revocation::SignIns(sign_ins, why.into()));
        }
    }

    /// Takes the name of a player whose account has been deleted out of the rooms of every node.
    pub(crate) fn forget_name(&self, player: &str) {
        self.apply_everywhere(Revocation::Name { deleted_player: player.into() });
    }

    /// Has the rooms of this node alone act on `revocation`.
    pub(crate) fn apply_here(&self, revocation: Revocation) {
        match revocation {
            Revocation::SignIns(sign_ins, why) => {
                let ended: HashSet<String> = sign_ins.into_iter().collect();
                self.coordinator.inboxes().close(|sign_in| ended.contains(sign_in));
                let has_ended = move |account: &str| {
                    SeatOwner::split(account).is_some_and(|(_, sign_in)| ended.contains(sign_in))
                };
                self.host.evict(has_ended, &why);
            }
            Revocation::Name { deleted_player } => {
                self.host.rename(SeatOwner::is_of(deleted_player), DELETED_NAME);
            }
        }
    }

    /// A group has lost the member already, so a failure here only leaves the others untold.
    async fn leave_groups(self, sign_ins: Vec<String>) {
        for sign_in in sign_ins {
            for group in self.store.leave_groups(&sign_in).await.unwrap_or_default() {
                self.coordinator.notify(&group.players(), group.kind.event()).await;
            }
        }
    }

    fn apply_everywhere(&self, revocation: Revocation) {
        self.coordinator.broadcast(&revocation);
        self.apply_here(revocation);
    }
}

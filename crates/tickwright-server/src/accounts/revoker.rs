use std::collections::HashSet;
use std::sync::Arc;

use tickwright_host::Host;

use crate::coordination::{Coordinator, Revocation};
use crate::model::{DELETED_NAME, SeatOwner};

/// Takes away the seats of sign-ins that have ended, and closes their sockets.
#[derive(Clone)]
pub(crate) struct Revoker {
    pub(crate) host: Arc<Host>,
    pub(crate) coordinator: Arc<dyn Coordinator>,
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

    fn apply_everywhere(&self, revocation: Revocation) {
        self.coordinator.broadcast(&revocation);
        self.apply_here(revocation);
    }
}

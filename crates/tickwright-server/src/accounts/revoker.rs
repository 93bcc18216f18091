use std::collections::HashSet;
use std::sync::Arc;

use tickwright_host::Host;

use crate::coordination::Coordinator;
use crate::model::SeatOwner;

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
            self.coordinator.broadcast_sign_outs(&sign_ins, why);
        }
        self.revoke_here(sign_ins, why);
    }

    /// Takes away the seats of `sign_ins` on this node alone, and tells their players `why`.
    pub(crate) fn revoke_here(&self, sign_ins: Vec<String>, why: &str) {
        if sign_ins.is_empty() {
            return;
        }
        let ended: HashSet<String> = sign_ins.into_iter().collect();
        let has_ended = move |account: &str| {
            SeatOwner::split(account).is_some_and(|(_, sign_in)| ended.contains(sign_in))
        };
        self.host.evict(has_ended, why);
    }
}

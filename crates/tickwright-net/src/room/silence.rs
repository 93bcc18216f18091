//! Players who fall silent during a match, as when Wi-Fi is lost and no socket closes.

use std::time::Duration;

use tickwright_core::Game;

use super::Room;
use super::occupant::Attendance;
use super::stage::Stage;

/// After this much silence a seat is absent and its controls are neutral, until its player is heard.
const ABSENT_AFTER: Duration = Duration::from_millis(1500);

impl<G: Game> Room<G> {
    /// Takes the input away from each player who has been silent for too long.
    #[inline]
    pub(super) fn mark_silent_seats(&mut self, now: Duration) {
        let Stage::Playing(running) = &self.stage else { return };
        // Outside play a client speaks seldom, so its silence counts only from when play began.
        let playing_since = running.playing_since;
        for index in 0..self.connections.peers().len() {
            let peer = &mut self.connections.peers_mut()[index];
            if now > peer.last_heard.max(playing_since) + ABSENT_AFTER
                && !peer.progress.is_silent
                && let Some(seat) = peer.seat
            {
                peer.progress.is_silent = true;
                self.change_attendance(seat, Attendance::Silent);
            }
        }
    }

    /// Gives the input back to the peer at `index`, if it was silent.
    #[inline]
    pub(super) fn mark_heard(&mut self, index: usize) {
        let peer = &mut self.connections.peers_mut()[index];
        if peer.progress.is_silent {
            peer.progress.is_silent = false;
            let seat = peer.seat.expect("only a player is marked as silent");
            self.change_attendance(seat, Attendance::Connected { wants_rematch: false });
        }
    }

    /// Counts nobody as silent, now that no ticks run.
    pub(super) fn forget_silence(&mut self) {
        for index in 0..self.connections.peers().len() {
            self.mark_heard(index);
        }
    }
}

//! Between matches: who wants another, and when it begins.

use std::time::Duration;

use tickwright_core::{Game, Seat};

use super::{Countdown, Room, Stage};

/// How long a drop-in room waits for the rest, once half its players have asked.
const PATIENCE: Duration = Duration::from_secs(10);

impl<G: Game> Room<G> {
    pub(super) fn can_rematch(&self) -> bool {
        self.spec.rematch && self.seats.could_play_again()
    }

    /// Others are told only that the player asked, since options may be secret.
    pub(super) fn ask_for_rematch(&mut self, seat: Seat, options: Option<G::Options>) {
        if matches!(self.stage, Stage::Ended { .. }) {
            self.seats_unsaved |= options.is_some();
            self.status_changed |= self.seats.ask_for_rematch(seat, options);
        }
    }

    /// Starts the next match when everyone has asked. Among players who come and go there is
    /// usually one who has walked off, so there half of them are enough to start a countdown.
    pub(super) fn consider_rematch(&mut self, now: Duration) {
        let Stage::Ended { countdown, .. } = &mut self.stage else { return };
        let (asked, here) = self.seats.rematch_votes();
        let possible = self.may_start && self.spec.rematch && self.seats.are_ready_again();
        if !(possible && G::DROP_IN && 2 * asked >= here) {
            self.status_changed |= countdown.take().is_some();
        } else {
            self.status_changed |= countdown.get_or_insert(Countdown::to(now + PATIENCE)).show(now);
        }
        if possible && (asked == here || countdown.is_some_and(|it| now >= it.until)) {
            self.id.number += 1;
            if !G::DROP_IN {
                self.close_ranks();
            }
            self.start(now);
        }
    }

    /// Takes out the seats that were left, as such a game's rules expect every seat to be taken.
    fn close_ranks(&mut self) {
        let kept = self.seats.remove_unheld();
        for seat in self.peers.iter_mut().filter_map(|peer| peer.seat.as_mut()) {
            seat.0 = kept.iter().filter(|&&other| other < *seat).count() as u8;
        }
    }
}

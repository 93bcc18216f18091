//! Between matches: who wants another, and when it begins.

use std::time::Duration;

use tickwright_core::{Game, Seat};

use super::Room;
use super::stage::{Countdown, Stage};

/// How long a drop-in room waits for the rest of its players, once half of them have asked.
const REMATCH_COUNTDOWN: Duration = Duration::from_secs(10);

impl<G: Game> Room<G> {
    /// Whether asking for a rematch can lead to one.
    pub(super) fn can_rematch(&self) -> bool {
        self.spec.rematch && self.seats.could_play_again()
    }

    /// Notes that the player in `seat` wants a rematch, and brings `options` to it if there are
    /// any. The others are told only that the player asked, since options may be secret.
    pub(super) fn ask_for_rematch(&mut self, seat: Seat, options: Option<G::Options>) {
        // The request may have been on its way as the rematch began.
        if !matches!(self.stage, Stage::Ended(_)) {
            return;
        }
        if let Some(options) = options {
            self.seats.set_options(seat, options);
            self.seats_unsaved = true;
        }
        if !self.seats.get(seat).wants_rematch() {
            self.seats.vote_for_rematch(seat);
            self.status_changed = true;
        }
    }

    /// Starts the next match when everyone has asked. Among players who come and go there is
    /// usually one who has walked off, so there half of them are enough to start a countdown.
    pub(super) fn consider_rematch(&mut self, now: Duration) {
        let Stage::Ended(ended) = &mut self.stage else {
            unreachable!("a rematch is considered only after a match");
        };
        let is_possible =
            !self.is_winding_down && self.spec.rematch && self.seats.are_ready_for_rematch();
        let votes = self.seats.rematch_votes();
        let voters = self.seats.connected_players();

        let counts_down = is_possible && G::DROP_IN && 2 * votes >= voters;
        match &mut ended.rematch_countdown {
            Some(countdown) if counts_down => self.status_changed |= countdown.update(now),
            None if !counts_down => {}
            countdown => {
                *countdown = counts_down.then(|| Countdown::new(now, REMATCH_COUNTDOWN));
                self.status_changed = true;
            }
        }
        let is_time_up = ended.rematch_countdown.is_some_and(|countdown| countdown.is_over(now));
        if is_possible && (votes == voters || is_time_up) {
            self.start_rematch(now);
        }
    }

    fn start_rematch(&mut self, now: Duration) {
        self.id.number += 1;
        // The rules of a game with fixed seats expect every seat to be taken.
        if !G::DROP_IN {
            let kept = self.seats.remove_vacant();
            self.connections.renumber_seats(&kept);
        }
        self.start_match(now);
    }
}

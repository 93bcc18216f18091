//! Between matches: who wants another, and when it begins.

use std::time::Duration;

use tickwright_core::internal::Payload;
use tickwright_core::{Game, Seat};

use super::occupant::Attendance;
use super::peer::Review;
use super::stage::{Countdown, Stage};
use super::{Outbox, Report, Room};
use crate::{MatchId, TicketHash};

/// How long a drop-in room or a large one waits for the rest of its players, once half of them have asked.
const REMATCH_COUNTDOWN: Duration = Duration::from_secs(10);

/// The most of a refusal's reason that a player is sent.
const MAX_REFUSAL_CHARS: usize = 500;

/// A player's request to bring other options to a rematch, for the host to review.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RematchRequest {
    /// The match that has just ended.
    pub id: MatchId,
    /// The hash of the player's ticket.
    pub ticket: TicketHash,
    /// The player's name, if they have one.
    pub name: Option<String>,
    /// The host's own name for the player.
    pub account: Option<String>,
    /// The options asked for, which the rules allow.
    pub options: Payload,
}

impl<G: Game> Room<G> {
    /// Sets whether other options for a rematch are reported to the host, and wait for its
    /// [answer](Room::answer_rematch). The journal does not keep this.
    #[doc(hidden)]
    pub fn set_reviews_options(&mut self, reviews_options: bool) {
        self.reviews_options = reviews_options;
    }

    /// Takes the host's answer to `request`: the options that the player is to have, which the
    /// rules must allow, or why they are refused.
    #[doc(hidden)]
    pub fn answer_rematch(
        &mut self,
        request: RematchRequest,
        answer: Result<Payload, String>,
        outbox: &mut Outbox,
    ) {
        // The player may have gone meanwhile, or the next match have begun without their vote.
        let Some(seat) = self.seats.find(&request.ticket) else { return };
        let Some(peer) = self.connections.peer_in_mut(seat) else { return };
        if request.id != self.id {
            return;
        }
        let Some(Review::Pending(wanted)) = peer.progress.review.as_deref() else { return };
        let wanted = wanted.clone();
        peer.progress.review = None;
        if wanted != request.options {
            return self.ask_for_rematch(seat, Some(wanted), outbox);
        }
        match answer {
            Ok(options) => self.vote_for_rematch(seat, Some(options)),
            Err(why) => {
                let why = why.chars().take(MAX_REFUSAL_CHARS).collect();
                peer.progress.review = Some(Box::new(Review::Refused(why)));
                peer.has_status = false;
                self.status_changed = true;
            }
        }
    }

    /// Whether asking for a rematch can lead to one.
    pub(super) fn can_rematch(&self) -> bool {
        self.spec.rematch && self.seats.could_play_again()
    }

    /// Notes that the player in `seat` wants a rematch, and brings `options` to it if there are
    /// any. The others are told only that the player asked, since options may be secret.
    pub(super) fn ask_for_rematch(
        &mut self,
        seat: Seat,
        options: Option<Payload>,
        outbox: &mut Outbox,
    ) {
        // The request may have been on its way as the rematch began.
        if !matches!(self.stage, Stage::Ended(_)) {
            return;
        }
        let peer = self.connections.peer_in_mut(seat).expect("only a peer asks for a rematch");
        match peer.progress.review.as_deref_mut() {
            // The host has one request of a peer at a time. The newest follows when that is answered.
            Some(Review::Pending(wanted)) => {
                if let Some(options) = options {
                    *wanted = options;
                }
                return;
            }
            Some(Review::Refused(_)) => {
                peer.progress.review = None;
                peer.has_status = false;
                self.status_changed = true;
            }
            None => {}
        }

        let player = self.seats.get(seat).holder().expect("a peer's seat has a player");
        let is_change = |options: &Payload| Payload::of(&player.options).as_ref() != Ok(options);
        match options.filter(is_change) {
            Some(options) if self.reviews_options => {
                peer.progress.review = Some(Box::new(Review::Pending(options.clone())));
                outbox.report(Report::Rematch(RematchRequest {
                    id: self.id,
                    ticket: player.ticket,
                    name: player.name.clone(),
                    account: player.account.clone(),
                    options,
                }));
                // An earlier vote would start the match with options that are no longer wanted.
                self.change_attendance(seat, Attendance::Connected { wants_rematch: false });
            }
            options => self.vote_for_rematch(seat, options),
        }
    }

    /// Starts the next match when everyone has asked. Among a crowd, or players who come and go, there is
    /// usually one who has walked off, so there half of them are enough to start a countdown.
    pub(super) fn consider_rematch(&mut self, now: Duration) {
        let Stage::Ended(ended) = &mut self.stage else {
            unreachable!("a rematch is considered only after a match");
        };
        let is_possible =
            !self.is_winding_down && self.spec.rematch && self.seats.are_ready_for_rematch();
        let votes = self.seats.rematch_votes();
        let voters = self.seats.connected_players();

        let counts_down = is_possible
            && (self.seats.is_drop_in() || self.seats.is_large())
            && 2 * votes >= voters;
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

    fn vote_for_rematch(&mut self, seat: Seat, options: Option<Payload>) {
        if let Some(options) = options {
            let options = options.decode().expect("options are checked as they come");
            self.seats.player_mut(seat).options = options;
            self.seats_unsaved = true;
        }
        self.change_attendance(seat, Attendance::Connected { wants_rematch: true });
    }

    fn start_rematch(&mut self, now: Duration) {
        self.id.number += 1;
        // The rules of a game with fixed seats expect every seat to be taken.
        if !self.seats.is_drop_in() {
            let kept = self.seats.remove_vacant();
            self.connections.renumber_seats(&kept);
        }
        self.start_match(now);
    }
}

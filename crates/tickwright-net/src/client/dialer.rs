use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;
use tickwright_core::Rng;

use crate::CloseReason;
use crate::protocol::{ABSENCE_LIMIT, SILENCE_LIMIT};

const FIRST_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_secs(2);
/// How long a socket has to open while there are other nodes to try.
const DIAL_LIMIT_WITH_OTHER_NODES: Duration = Duration::from_secs(3);
const MAX_NODES: usize = 8;
const LEFT: &str = "you left the room";

/// What the owner of a client's socket is to do with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkAction {
    /// Open a new socket.
    Dial,
    /// Drop the socket, and report nothing more about it.
    HangUp,
}

/// Why a client has stopped for good.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(serde::Deserialize))]
#[non_exhaustive]
pub struct Closed {
    /// The kind of reason, for a page to act on.
    pub reason: CloseReason,
    /// The cause, in words.
    pub message: String,
}

/// Decides when and where to connect, when a connection is dead, and when to stop trying.
#[derive(Debug)]
pub(super) struct Dialer {
    state: State,
    /// When the first of the present run of failures was, until a connection works again.
    down_since: Option<Duration>,
    /// How long a run of failures may last.
    give_up_after: Duration,
    backoff: Duration,
    must_hang_up: bool,
    /// Whether the player has asked to leave, so that there is no point in connecting again.
    is_leaving: bool,
    jitter: Rng,
    /// Where to ask for the room, likeliest first. `None` is the address that the owner knows.
    nodes: VecDeque<Option<String>>,
    /// Whether the last socket only named another node. Two that name each other must not spin.
    was_redirected: bool,
}

#[derive(Debug)]
enum State {
    BackingOff { until: Duration },
    Dialing { since: Duration },
    Open { last_heard: Duration },
    Closed(Closed),
}

impl Dialer {
    pub(super) fn new() -> Dialer {
        Dialer {
            state: State::BackingOff { until: Duration::ZERO },
            down_since: None,
            give_up_after: ABSENCE_LIMIT,
            backoff: FIRST_BACKOFF,
            must_hang_up: false,
            is_leaving: false,
            jitter: Rng::new(0),
            nodes: [None].into(),
            was_redirected: false,
        }
    }

    /// Has the next socket go to `node`, if that is a web address. Past the limit on nodes, the
    /// least likely is forgotten.
    pub(super) fn prefer(&mut self, node: &str) {
        if node.starts_with("http://") || node.starts_with("https://") {
            self.nodes.retain(|known| known.as_deref() != Some(node));
            self.nodes.push_front(Some(node.into()));
        }
        if self.nodes.len() > MAX_NODES
            && let Some(last) = self.nodes.iter().rposition(Option::is_some)
        {
            self.nodes.remove(last);
        }
    }

    /// Sets how long to go on trying after a cut, which is as long as the seat is kept.
    pub(super) fn keep_trying_for(&mut self, time: Duration) {
        self.give_up_after = time;
    }

    pub(super) fn node(&self) -> Option<&str> {
        self.nodes[0].as_deref()
    }

    pub(super) fn poll(&mut self, now: Duration) -> Option<LinkAction> {
        if self.must_hang_up {
            self.must_hang_up = false;
            return Some(LinkAction::HangUp);
        }
        let has_other_nodes = self.nodes.len() > 1 && !self.is_open();
        let timeout = if has_other_nodes { DIAL_LIMIT_WITH_OTHER_NODES } else { SILENCE_LIMIT };
        match self.state {
            State::BackingOff { until } if now >= until => {
                self.state = State::Dialing { since: now };
                Some(LinkAction::Dial)
            }
            State::Dialing { since } | State::Open { last_heard: since }
                if now > since + timeout =>
            {
                self.try_elsewhere(now);
                Some(LinkAction::HangUp)
            }
            _ => None,
        }
    }

    /// Notes a message, and says whether a socket was expected to bring one.
    pub(super) fn note_message(&mut self, now: Duration) -> bool {
        let is_expected = matches!(self.state, State::Dialing { .. } | State::Open { .. });
        if is_expected {
            self.state = State::Open { last_heard: now };
            self.down_since = None;
            self.backoff = FIRST_BACKOFF;
            self.was_redirected = false;
        }
        is_expected
    }

    pub(super) fn handle_close(&mut self, now: Duration, code: u16, message: &str) {
        if self.closed().is_some() {
            return;
        }
        match CloseReason::from_code(code) {
            Some(CloseReason::Moved) => self.follow_redirect(now, message),
            Some(reason) if !reason.is_temporary() => {
                self.state = State::Closed(Closed { reason, message: message.into() });
            }
            _ => self.try_elsewhere(now),
        }
    }

    /// Stops for good, dropping the socket if there is one.
    pub(super) fn stop(&mut self, reason: CloseReason, message: String) {
        if self.closed().is_none() {
            self.must_hang_up = !matches!(self.state, State::BackingOff { .. });
            self.state = State::Closed(Closed { reason, message });
        }
    }

    /// Stops for good: at once, or if the room can be told, when this socket ends.
    pub(super) fn leave(&mut self) {
        self.is_leaving = true;
        if !self.is_open() {
            self.stop(CloseReason::Left, LEFT.into());
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.state, State::Open { .. })
    }

    /// Whether the connection is open, and the player is not leaving.
    pub(super) fn is_open_to_stay(&self) -> bool {
        self.is_open() && !self.is_leaving
    }

    pub(super) fn closed(&self) -> Option<&Closed> {
        if let State::Closed(closed) = &self.state { Some(closed) } else { None }
    }

    /// Goes to the `node` that another has named: at once, unless that was itself a redirect. An
    /// empty name means that the room is between nodes.
    fn follow_redirect(&mut self, now: Duration, node: &str) {
        let is_first_redirect = !self.was_redirected;
        self.was_redirected = !node.is_empty();
        self.prefer(node);
        if is_first_redirect && !node.is_empty() && !self.is_leaving {
            self.state = State::BackingOff { until: now };
        } else {
            self.retry(now);
        }
    }

    fn try_elsewhere(&mut self, now: Duration) {
        self.nodes.rotate_left(1);
        self.was_redirected = false;
        self.retry(now);
    }

    fn retry(&mut self, now: Duration) {
        if self.is_leaving {
            self.state = State::Closed(Closed { reason: CloseReason::Left, message: LEFT.into() });
            return;
        }
        let down_since = *self.down_since.get_or_insert(now);
        if now > down_since + self.give_up_after {
            let minutes = self.give_up_after.as_secs() / 60;
            let message = format!("the server could not be reached for {minutes} minutes");
            self.state = State::Closed(Closed { reason: CloseReason::Unreachable, message });
            return;
        }
        // No two clients' clocks agree, so they do not all come back at once after a restart.
        self.jitter = Rng::new(self.jitter.next_u64() ^ now.as_micros() as u64);
        let wait = self.backoff * (50 + self.jitter.below(51)) / 100;
        self.state = State::BackingOff { until: now + wait };
        self.backoff = (self.backoff * 2).min(MAX_BACKOFF);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ABNORMAL: u16 = 1006;

    /// Answers each dial in turn, and gives where each went and whether it had to wait.
    fn dials(dialer: &mut Dialer, answers: &[(u16, &str)]) -> Vec<(String, bool)> {
        let mut now = Duration::ZERO;
        let dial = |&(code, text): &(u16, &str)| {
            let start = now;
            while dialer.poll(now).is_none() {
                now += Duration::from_millis(10);
            }
            let node = dialer.node().unwrap_or("home").trim_start_matches("http://").to_owned();
            dialer.handle_close(now, code, text);
            (node, now > start)
        };
        answers.iter().map(dial).collect()
    }

    #[test]
    fn a_dead_node_is_left_for_the_next_which_names_the_new_owner() {
        let mut dialer = Dialer::new();
        let moved = CloseReason::Moved.code();
        dialer.prefer("http://b");
        dialer.prefer("http://a");
        let answers = [(ABNORMAL, ""), (moved, ""), (moved, "http://c"), (ABNORMAL, "")];
        let expected = [("a", false), ("b", true), ("b", true), ("c", false)];
        assert_eq!(
            dials(&mut dialer, &answers),
            expected.map(|(node, waited)| (node.into(), waited))
        );
    }

    #[test]
    fn nodes_that_name_each_other_are_followed_with_backoff_and_only_web_addresses() {
        let moved = CloseReason::Moved.code();
        let answers = ["http://a", "http://b", "javascript:1", ""].map(|text| (moved, text));
        let expected = [("home", false), ("a", false), ("b", true), ("b", true)];
        assert_eq!(
            dials(&mut Dialer::new(), &answers),
            expected.map(|(node, waited)| (node.into(), waited))
        );
    }

    #[test]
    fn the_owners_own_address_is_never_forgotten() {
        let mut dialer = Dialer::new();
        for index in 0..20 {
            dialer.prefer(&format!("http://{index}"));
        }
        assert_eq!((dialer.nodes.len(), dialer.nodes.back()), (MAX_NODES, Some(&None)));
    }
}

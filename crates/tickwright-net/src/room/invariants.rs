//! What must hold between a room's stage, seats and connections, where the types cannot say it.
//!
//! The virtual network checks all of it after every call into a room. A debug build also checks it
//! whenever a room's status changes. Nothing here runs on an ordinary tick of a server.

use tickwright_core::{Game, Presence};

use super::Room;
use super::connections::{MAX_CLAIMS_PER_SEAT, MAX_SPECTATORS};
use super::occupant::Attendance;
use super::stage::Stage;
use crate::Feed;

impl<G: Game> Room<G> {
    /// Panics, naming the rule, if the room is in a state that no sequence of calls should reach.
    pub(crate) fn assert_invariants(&self) {
        if self.is_closed() {
            let is_empty =
                self.connections.peers().is_empty() && self.connections.claims().is_empty();
            assert!(is_empty, "a closed room has a connection");
            return;
        }
        self.assert_connections_are_allowed();
        self.assert_seats_agree_with_peers();
        self.assert_match_agrees_with_seats();
        self.assert_peers_follow_match();
    }

    fn assert_connections_are_allowed(&self) {
        let connections = &self.connections;
        assert!(connections.spectator_count() <= MAX_SPECTATORS, "there are too many spectators");
        for claim in connections.claims() {
            let claims = connections.claim_count(&claim.ticket);
            assert!(claims <= MAX_CLAIMS_PER_SEAT, "a seat has {claims} claims");
        }
        for peer in connections.peers() {
            let granted = peer.feed.granted::<G>(peer.seat.is_some(), &self.spec.settings);
            assert!(peer.feed == granted, "{:?} is on a feed that it may not have", peer.id);
        }
    }

    fn assert_seats_agree_with_peers(&self) {
        let mut players = 0;
        for (seat, occupant) in self.seats.iter() {
            let peer = self.connections.peer_in(seat);
            let has_peer = peer.is_some();
            let is_silent = occupant.attendance() == Some(Attendance::Silent);
            assert!(
                has_peer == (occupant.is_connected() || is_silent),
                "seat {seat} must have a peer exactly when its player is connected or silent"
            );
            assert!(
                is_silent == peer.is_some_and(|peer| peer.progress.is_silent),
                "seat {seat} must be silent exactly when its input is taken away"
            );
            if has_peer {
                players += 1;
            }
        }
        assert!(
            players + self.connections.spectator_count() == self.connections.peers().len(),
            "a peer shares its seat, or has one that does not exist"
        );
    }

    fn assert_match_agrees_with_seats(&self) {
        if let Some(simulation) = self.simulation() {
            let seats = self.seats.len();
            assert!(simulation.seats().count() == seats, "the match has other seats than the room");
            assert!(self.stage.participants().len() == seats, "a seat has no place in the result");
        }
        if !matches!(self.stage, Stage::Ended(_)) {
            assert!(self.seats.rematch_votes() == 0, "a rematch is asked for before the end");
        }
        // In a countdown the rules lag behind on purpose, and are told who is there when it ends.
        if let Stage::Playing(running) = &self.stage {
            for (seat, occupant) in self.seats.iter() {
                let known = running.presence_after_next_tick(seat);
                let agrees = match known {
                    Presence::Empty | Presence::Left => {
                        !occupant.holds_seat() || occupant.is_expected()
                    }
                    Presence::Present | Presence::Absent => {
                        occupant.presence() == known && !occupant.is_expected()
                    }
                };
                assert!(agrees, "the rules wrongly take seat {seat} to be {known:?}");
            }
        }
    }

    fn assert_peers_follow_match(&self) {
        let feeds = match &self.stage {
            Stage::Countdown(running, _) | Stage::Playing(running) => Some(&running.feeds),
            Stage::Ended(ended) => Some(&ended.feeds),
            Stage::Waiting { .. } | Stage::Starting(_) | Stage::Closed => None,
        };
        let room_tick = self.simulation().map(|simulation| simulation.tick());
        for peer in self.connections.peers() {
            let Some(sent_tick) = peer.progress.sent_tick else { continue };
            assert!(
                room_tick.is_some_and(|room_tick| sent_tick <= room_tick),
                "{:?} has been sent a tick that has not run",
                peer.id
            );
            if peer.feed == Feed::Snapshots {
                let baseline = feeds.and_then(|feeds| feeds.snapshots.baseline_tick(peer));
                assert!(
                    baseline == Some(sent_tick),
                    "{:?} lacks the next delta's baseline",
                    peer.id
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use tickwright_core::internal::catch_panic;
    use tickwright_core::{Seat, Tick};
    use tickwright_toy::Toy;

    use super::super::peer::Peer;
    use super::*;
    use crate::sim::{Conditions, Device, Network};
    use crate::{PeerId, RoomSpec};

    const SECOND: Duration = Duration::from_secs(1);

    /// Damages the room of a duel with one spectator, and gives what the virtual network then says.
    fn complaint(damage: impl FnOnce(&mut Room<Toy>)) -> Option<String> {
        let mut network = Network::<Toy>::new(1, RoomSpec::default()).unwrap();
        let device = Device::on(Conditions::default());
        network.join(0, device).unwrap();
        network.join(0, device).unwrap();
        network.watch(device);
        network.run_for(SECOND);

        // With the status unchanged the room does not check itself, so only the network can.
        damage(network.room_mut());
        assert!(!network.room().status_changed);
        let message = catch_panic(|| network.run_for(SECOND / 50)).err()?;
        Some(message.to_string())
    }

    #[track_caller]
    fn assert_caught(expected: &str, damage: impl FnOnce(&mut Room<Toy>)) {
        let complaint = complaint(damage).expect("the damage went unnoticed");
        assert!(complaint.contains(expected), "{complaint}");
    }

    fn peer(room: &mut Room<Toy>, seat: Option<Seat>) -> &mut Peer {
        room.connections.peers_mut().iter_mut().find(|peer| peer.seat == seat).unwrap()
    }

    #[test]
    fn a_sound_room_passes() {
        assert_eq!(complaint(|_| {}), None);
    }

    #[test]
    fn the_virtual_network_notices_seats_and_peers_that_disagree() {
        assert_caught("seat 1 must have a peer exactly when", |room| {
            room.connections.remove_peer_in(Seat(1));
        });
        assert_caught("a peer shares its seat", |room| peer(room, None).seat = Some(Seat(0)));
    }

    #[test]
    fn the_virtual_network_notices_connections_that_are_not_allowed() {
        assert_caught("a closed room has a connection", |room| room.stage = Stage::Closed);
        assert_caught("a feed that it may not have", |room| peer(room, None).feed = Feed::Inputs);
        assert_caught("too many spectators", |room| {
            for _ in 0..MAX_SPECTATORS {
                room.connections.add_peer(Peer::new(PeerId(0), None, Feed::Snapshots, SECOND));
            }
        });
    }

    #[test]
    fn the_virtual_network_notices_a_match_that_disagrees_with_its_seats() {
        assert_caught("wrongly take seat 1 to be Present", |room| {
            room.connections.remove_peer_in(Seat(1));
            room.seats.set_attendance(Seat(1), Attendance::Left);
        });
        assert_caught("a rematch is asked for", |room| {
            room.seats.set_attendance(Seat(0), Attendance::Connected { wants_rematch: true });
        });
        assert_caught("no place in the result", |room| {
            room.stage.recording_mut().unwrap().participants.pop();
        });
    }

    #[test]
    fn the_virtual_network_notices_a_peer_that_is_ahead_of_the_match() {
        assert_caught("a tick that has not run", |room| {
            peer(room, Some(Seat(0))).progress.sent_tick = Some(Tick(1000));
        });
    }
}

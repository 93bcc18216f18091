//! Rooms that outlive their server.

use std::time::Duration;

use tickwright_core::{Ending, Game, Presence, Replay, Seat, Verdict};
use tickwright_net::sim::{Fault, Network, PageId};
use tickwright_net::{
    Client, EventStatus, Feed, Journal, MatchResult, Outbox, Pacing, PeerId, Phase, RestoreError,
    Room, RoomSpec,
};
use tickwright_toy::{Event, Toy};

use crate::bench::Bench;
use crate::table::*;

/// The most of its journal that a crash may lose.
const MAX_LOST: Duration = Duration::from_millis(250);

fn tick<G: Game>(network: &Network<G>) -> u32 {
    network.room().simulation().unwrap().tick().0
}

fn result<G: Game>(network: &Network<G>, page: PageId) -> Option<&MatchResult> {
    network.client(page).room().unwrap().result.as_ref()
}

/// Runs until ticks do, and returns how long that took.
fn until_playing<G: Game>(network: &mut Network<G>) -> Duration {
    let start = network.now();
    assert!(network.run_until(secs(30), |network| network.room().phase() == Phase::Playing));
    network.now() - start
}

/// The number and ending of each stored match, all of which must verify.
fn stored<G: Game>(network: &Network<G>) -> Vec<(u32, Ending)> {
    let endings = network.replays().iter().map(|(id, replay)| {
        match Replay::verify::<G>(replay.clone()).verdict {
            Verdict::Ok(ending, _) => (id.number, ending),
            verdict => panic!("{id}: {verdict}"),
        }
    });
    endings.collect()
}

#[test]
fn players_and_spectators_come_back_by_themselves_and_finish_the_match() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [a, b]) = duel_in(lasting::<false>(900), device_at(80).feed(feed));
        let spectator = network.watch(device_at(50));
        for player in [a, b] {
            network.mash(player);
        }
        for epoch in [2, 3] {
            network.run_for(secs(2));
            let before = tick(&network);
            network.crash(MAX_LOST, secs(5)).unwrap();
            assert!((14..=16).contains(&(before - tick(&network))));
            until_playing(&mut network);
            assert_eq!(network.client(spectator).room().unwrap().epoch, epoch);
        }
        network.heal();
        network.run_for(secs(10));
        assert!(network.converge());
        assert_eq!(stored(&network), [(1, Ending::Result)]);
        for page in [a, b, spectator] {
            assert!(result(&network, page).unwrap().stored);
            assert_eq!(network.client(page).stats().desyncs, 0);
        }
    }
}

#[test]
fn an_orderly_restart_loses_no_tick() {
    let (mut network, players) = duel(device_at(80));
    for player in players {
        network.mash(player);
    }
    network.run_for(ms(1234));
    let before = server_state(&network).clone();
    network.crash(ms(0), secs(1)).unwrap();
    assert_eq!(*server_state(&network), before);
}

#[test]
fn players_see_three_two_one_and_the_outage_counts_against_nobody() {
    let (mut network, [player, _]) = duel(device_at(80));
    network.crash(MAX_LOST, secs(100)).unwrap();
    let frozen = tick(&network);
    let mut shown = Vec::new();
    network.run_until(secs(10), |network| {
        let room = network.client(player).room().unwrap();
        if room.phase == Phase::Countdown {
            shown.push(room.countdown_seconds);
        }
        assert!(server_state(network).players.iter().all(|it| it.presence == Presence::Present));
        assert!(network.room().phase() == Phase::Playing || tick(network) == frozen);
        false
    });
    shown.dedup();
    assert!(shown.ends_with(&[3, 2, 1]), "{shown:?}");
    assert!(tick(&network) > frozen + 200);
    assert_eq!(network.counters().dropped_ticks, 0);
}

#[test]
fn taps_lost_unsent_or_made_in_the_outage_do_not_land_later_but_a_held_key_does() {
    let (mut network, [player, other]) = duel(device_at(40));
    network.hold(other, pad(|pad| pad.left = true));
    network.run_for(ms(300));
    for _ in 0..20 {
        tap(&mut network, player);
    }
    network.run_for(ms(150));
    assert!((1..20).contains(&server_state(&network).players[0].tags_pressed));
    network.crash(MAX_LOST, secs(2)).unwrap();
    tap(&mut network, player);
    network.run_for(ms(2500));
    tap(&mut network, player);
    network.hold(player, pad(|pad| pad.right = true));
    network.hold(other, pad(|_| ()));
    until_playing(&mut network);
    let x = server_state(&network).players[1].x;
    assert!(network.converge());
    let [player, other] = &server_state(&network).players[..] else { unreachable!() };
    assert_eq!((player.tags_pressed, player.x.0 > 0, other.x), (0, true, x));
}

#[test]
fn an_ending_that_was_not_yet_stored_is_taken_back_and_heard_again() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, _]) = duel_in(lasting::<false>(300), device_at(20).feed(feed));
        let endings_heard = |network: &Network<Toy>| {
            let notices = network.log(player).notices.iter();
            let confirmed = notices.filter(|it| it.status == EventStatus::Confirmed);
            confirmed.filter(|it| it.event == Event::Finished).count()
        };
        assert!(network.run_until(secs(5), |network| endings_heard(network) == 1));
        assert!(!result(&network, player).unwrap().stored);

        network.crash(MAX_LOST, secs(1)).unwrap();
        network.run_for(ms(2500));
        assert_eq!((result(&network, player), stored(&network)), (None, vec![]));
        assert!(drawn(&network, player).ticks < 300);
        network.run_for(secs(5));
        assert!(result(&network, player).unwrap().stored);
        assert_eq!((endings_heard(&network), stored(&network)), (2, vec![(1, Ending::Result)]));
    }
}

#[test]
fn a_player_who_does_not_return_is_awaited_for_20_seconds_and_then_absent() {
    let (mut network, [_, gone]) = duel(device_at(50));
    network.hold(gone, pad(|pad| pad.right = true));
    network.run_for(secs(1));
    network.crash(MAX_LOST, secs(1)).unwrap();
    network.inject(gone, Fault::Cut(secs(30)));
    let x = server_state(&network).players[1].x;
    assert_eq!(until_playing(&mut network).as_secs(), 20);
    network.run_for(secs(1));
    let walker = &server_state(&network).players[1];
    assert_eq!((walker.presence, walker.x), (Presence::Absent, x));
    assert!(network.converge());
    assert_eq!(server_state(&network).players[1].presence, Presence::Present);
}

#[test]
fn a_player_who_was_away_before_the_crash_is_not_awaited() {
    let (mut network, [_, gone]) = duel(device_at(50));
    network.inject(gone, Fault::Cut(secs(30)));
    network.run_for(secs(1));
    network.crash(MAX_LOST, secs(1)).unwrap();
    network.inject(gone, Fault::Cut(secs(30)));
    assert!(until_playing(&mut network) < secs(6));
}

#[test]
fn a_match_that_nobody_returns_to_is_closed_and_not_rebuilt_again() {
    let (mut network, _) = duel(device_at(50));
    network.crash(MAX_LOST, secs(200)).unwrap();
    network.run_for(secs(200));
    network.crash(MAX_LOST, secs(1)).unwrap();
    assert!(network.room().is_closed());
    assert_eq!(stored(&network), [(1, Ending::Closed)]);
}

#[test]
fn the_rules_hear_of_a_last_player_who_leaves_in_the_countdown() {
    let mut spec = RoomSpec::<Toy>::default();
    spec.bots.push((0, 0));
    let mut network = Network::new(1, spec).unwrap();
    let player = network.join(0, device_at(50)).unwrap();
    network.run_for(secs(2));
    network.crash(MAX_LOST, ms(100)).unwrap();
    network.run_for(secs(1));
    network.act(player, Client::leave);
    until_playing(&mut network);
    let has_left =
        |network: &Network<Toy>| server_state(network).players[0].presence == Presence::Left;
    assert!(network.run_until(secs(1), has_left));
}

#[test]
fn a_waiting_room_keeps_its_seats_and_fills_afterwards() {
    let mut network = Network::<Toy>::new(1, RoomSpec::default()).unwrap();
    network.join(5, device_at(50)).unwrap();
    network.crash(MAX_LOST, secs(1)).unwrap();
    network.run_for(secs(3));
    network.crash(MAX_LOST, secs(1)).unwrap();
    network.join(6, device_at(50)).unwrap();
    assert!(network.converge());
    assert_eq!(
        server_state(&network).players.iter().map(|it| it.colour).collect::<Vec<_>>(),
        [5, 6]
    );
}

#[test]
fn an_ended_room_keeps_its_result_and_rematches_go_on_counting() {
    let (mut network, players) = duel_in(lasting::<false>(240), device_at(50));
    tap(&mut network, players[1]);
    network.run_for(secs(3));
    let before = result(&network, players[0]).cloned().unwrap();
    assert_eq!((before.stored, &before.winners[..]), (true, &[Seat(1)][..]));
    network.crash(MAX_LOST, secs(1)).unwrap();
    assert!(network.converge());
    network.run_for(secs(2));
    assert_eq!(result(&network, players[0]), Some(&before));

    for player in players {
        rematch(&mut network, player);
    }
    network.run_for(secs(2));
    network.crash(MAX_LOST, secs(1)).unwrap();
    network.run_for(secs(10));
    assert_eq!(stored(&network), [(1, Ending::Result), (2, Ending::Result)]);
}

#[test]
fn a_bot_plays_on() {
    let mut spec = lasting::<false>(600);
    spec.bots.push((0, 3));
    let mut network = Network::new(1, spec).unwrap();
    network.join(0, device_at(50)).unwrap();
    network.run_for(secs(3));
    network.crash(MAX_LOST, secs(1)).unwrap();
    let before = server_state(&network).players[1].tags_pressed;
    network.run_for(secs(15));
    assert!(server_state(&network).players[1].tags_pressed > before + 5);
    assert_eq!(stored(&network), [(1, Ending::Result)]);
}

fn seated(network: &Network<Toy<true>>, seat: usize) -> (Presence, u8) {
    let walker = &server_state(network).players[seat];
    (walker.presence, walker.colour)
}

#[test]
fn a_newcomer_whose_join_the_crash_took_back_joins_again() {
    let (mut network, _) = duel_in(RoomSpec::<Toy<true>>::default(), device_at(50));
    network.join(7, device_at(50)).unwrap();
    assert!(network.run_until(secs(1), |network| seated(network, 2) == (Presence::Present, 7)));
    network.crash(MAX_LOST, secs(1)).unwrap();
    assert_eq!(seated(&network, 2), (Presence::Empty, 0));
    until_playing(&mut network);
    network.run_for(secs(1));
    assert_eq!(seated(&network, 2), (Presence::Present, 7));
}

#[test]
fn a_newcomer_who_takes_a_seat_given_up_in_the_countdown_joins_as_themselves() {
    let (mut network, [_, leaver]) = duel_in(RoomSpec::<Toy<true>>::default(), device_at(50));
    for colour in [1, 2] {
        network.join(colour, device_at(50)).unwrap();
    }
    network.run_for(secs(1));
    network.crash(MAX_LOST, ms(10)).unwrap();
    network.run_for(secs(1));
    network.act(leaver, Client::leave);
    network.run_for(ms(200));
    network.join(7, device_at(50)).unwrap();
    network.run_for(secs(4));
    assert_eq!(seated(&network, 1), (Presence::Present, 7));
}

#[test]
fn a_newcomer_cut_off_in_the_countdown_still_joins_with_their_options() {
    let (mut network, _) = duel_in(RoomSpec::<Toy<true>>::default(), device_at(50));
    network.crash(MAX_LOST, ms(10)).unwrap();
    let newcomer = network.join(7, device_at(50)).unwrap();
    network.run_for(secs(1));
    network.inject(newcomer, Fault::Cut(secs(5)));
    network.run_for(secs(10));
    assert_eq!(seated(&network, 2), (Presence::Present, 7));
}

#[test]
fn a_journal_whose_replay_has_other_seats_than_its_room_is_refused() {
    let mut one_seat = RoomSpec::<Toy>::default();
    one_seat.seats = 1;
    let mut journal = Journal::default();
    let mut restore_after = |mut bench: Bench<Toy>| {
        let mut outbox = Outbox::journaling();
        let mut records = Vec::new();
        // A disconnect changes the status, so that the seats are saved along with the replay.
        bench.room.handle_disconnect(bench.now, PeerId(0));
        bench.room.save(&mut outbox);
        outbox.take_journal(&mut records);
        journal.apply(&records, |_| {}).unwrap();
        let saved = journal.matches().next().unwrap();
        Room::<Toy>::restore(saved, Pacing::default(), ms(0), || 7).err()
    };
    assert_eq!(restore_after(Bench::playing()), None);
    let refusal = restore_after(Bench::new(one_seat, Pacing::default()));
    assert_eq!(refusal, Some(RestoreError::Inconsistent));
}

//! Rooms of more than 16 seats.

use tickwright_core::{Presence, Replay, Seat, Verdict};
use tickwright_net::sim::Network;
use tickwright_net::{CloseReason, Feed, Pacing, PeerId, Phase, Player, Wait};

use crate::bench::{Bench, HEARTBEAT, ticket};
use crate::gallery::*;
use crate::table::*;

const LEAVE: &[u8] = &[6];
const REMATCH: &[u8] = &[5];
const HELLO: &[u8] = &[1, 0x81, 0x80, 0x80, 0x80, 8];

#[test]
fn sixty_four_play_to_a_verified_result_through_a_crash_with_or_without_secrets() {
    for is_open in [false, true] {
        let rules = Rules { is_open, length: Some(90), has_fixed_seats: true, trees: 0 };
        let mut network = Network::<Gallery>::new(1, gallery(64, rules)).unwrap();
        let pages =
            Vec::from_iter((0..64).map(|seat| network.join(200 * seat, device_at(20)).unwrap()));
        network.run_for(ms(500));
        network
            .hold(pages[63], Gun { fire: true, aim: tickwright_core::FineAxis::MAX, ..running(9) });
        network.run_for(ms(500));
        network.crash(ms(100), ms(100)).unwrap();
        assert!(network.run_until(secs(9), |network| !network.replays().is_empty()));
        network.run_for(ms(100));

        let verdict = Replay::verify::<Gallery>(network.replays()[0].1.clone()).verdict;
        assert!(matches!(verdict, Verdict::Ok(_, Some(it)) if it.winners() == [Seat(63)]));
        for page in pages {
            let room = network.client(page).room().unwrap();
            let result = room.result.as_ref().unwrap();
            assert_eq!((result.standings.len(), result.stored), (64, true));
            assert!(room.seats.iter().all(|seat| seat.presence == Presence::Present));
            assert_eq!(network.client(page).stats().desyncs, 0);
        }
    }
}

/// All the bytes of status that a room sends because its last player leaves and another comes.
fn bytes_of_a_change(seats: u8) -> usize {
    let last = usize::from(seats) - 1;
    let mut bench = Bench::<Gallery>::new(gallery(seats, Rules::default()), Pacing::default());
    (0..=last).for_each(|peer| bench.sit(peer, Feed::Snapshots));
    bench.wake(2);
    (0..=last).for_each(|peer| drop(bench.take(peer)));
    bench.send(last, LEAVE);
    bench.wake(1);
    bench.sit(last + 1, Feed::Snapshots);
    bench.wake(1);
    let messages = (0..=last + 1).flat_map(|peer| bench.take(peer));
    messages.filter(|message| matches!(message[0], 1 | 6)).map(|message| message.len()).sum()
}

#[test]
fn a_join_and_a_leave_cost_in_step_with_the_room() {
    let [half, whole] = [32, 64].map(bytes_of_a_change);
    assert!(whole < half * 21 / 10 && whole < 4500, "{half} bytes and then {whole}");
}

#[test]
fn everyone_in_a_large_room_follows_its_comings_and_goings() {
    let mut network = Network::<Gallery>::new(1, gallery(20, Rules::default())).unwrap();
    let first = network.join(0, device_at(20)).unwrap();
    let spectator = network.watch(device_at(20));
    let mut others = Vec::new();
    for _ in 0..18 {
        network.run_for(ms(40));
        others.push(network.join(0, device_at(20)).unwrap());
    }
    network.act(others[2], |client| client.leave());
    network.run_for(ms(300));
    let mut expected = [Presence::Present; 20];
    (expected[3], expected[19]) = (Presence::Left, Presence::Empty);
    for (page, seat) in [(first, Some(Seat(0))), (spectator, None), (others[17], Some(Seat(18)))] {
        let room = network.client(page).room().unwrap();
        assert_eq!(Vec::from_iter(room.seats.iter().map(|seat| seat.presence)), expected);
        assert_eq!((room.seat, &room.seats[18].name[..]), (seat, "Player 19"));
    }
}

/// A full room of which only the first `come` players connect.
fn waiting(seats: u8, come: usize, wait: Wait, has_fixed_seats: bool) -> Bench<Gallery> {
    let rules = Rules { has_fixed_seats, ..Rules::default() };
    let mut bench = Bench::new(gallery(seats, rules), Pacing::default());
    bench.room.set_wait(bench.now, wait);
    for peer in 0..seats.into() {
        bench.room.join(bench.now, Player::new(ticket(peer))).unwrap();
    }
    (0..come).for_each(|peer| bench.connect(peer, Some(ticket(peer)), Feed::Snapshots));
    bench
}

fn pass(bench: &mut Bench<Gallery>, seconds: u32) {
    for _ in 0..seconds {
        (0..64).for_each(|peer| bench.send(peer, HEARTBEAT));
        bench.wake(60);
    }
}

#[test]
fn a_large_match_starts_after_30_seconds_without_those_who_never_came() {
    for (wait, has_fixed_seats) in
        [(Wait::ForEveryone, true), (Wait::ForEveryone, false), (Wait::ForEnough, true)]
    {
        let mut bench = waiting(20, 18, wait, has_fixed_seats);
        pass(&mut bench, 29);
        assert_eq!(bench.room.phase(), Phase::Waiting);
        pass(&mut bench, 2);
        let presence =
            |bench: &Bench<Gallery>| bench.state().players.get(&Seat(19)).map(|it| it.presence);
        assert_eq!(presence(&bench), has_fixed_seats.then_some(Presence::Absent));

        bench.connect(19, Some(ticket(19)), Feed::Snapshots);
        pass(&mut bench, 1);
        assert_eq!(presence(&bench), Some(Presence::Present));
    }
}

#[test]
fn a_large_ranked_match_outlives_one_who_backs_out_but_not_a_quarter_and_more() {
    for has_fixed_seats in [true, false] {
        let mut bench = waiting(20, 20, Wait::ForEveryone, has_fixed_seats);
        bench.send(0, LEAVE);
        bench.room.handle_disconnect(bench.now, PeerId(1));
        pass(&mut bench, 31);
        assert_eq!(bench.room.phase(), Phase::Playing);
    }
    for (seats, come) in [(20, 14), (16, 15)] {
        let mut bench = waiting(seats, come, Wait::ForEveryone, true);
        pass(&mut bench, 31);
        assert_eq!(bench.reason(0), Some(CloseReason::RoomClosed));
    }
}

#[test]
fn details_follow_a_hello_that_comes_as_someone_else_does() {
    let mut bench = waiting(20, 1, Wait::ForEveryone, true);
    bench.wake(1);
    bench.take(0);
    bench.connect(1, Some(ticket(1)), Feed::Snapshots);
    bench.send(0, HELLO);
    bench.wake(1);
    let kinds = Vec::from_iter(bench.take(0).iter().map(|message| message[0]));
    assert_eq!(kinds, [0x40, 0x41, 1]);
}

#[test]
fn a_crowd_waits_neither_for_its_host_nor_for_every_vote_for_a_rematch() {
    let rules = Rules { has_fixed_seats: true, length: Some(180), ..Rules::default() };
    let mut bench = Bench::new(gallery(20, rules), Pacing::default());
    (0..20).for_each(|peer| bench.sit(peer, Feed::Snapshots));
    bench.room.handle_disconnect(bench.now, PeerId(0));
    pass(&mut bench, 35);
    assert_eq!(bench.room.phase(), Phase::Ended);
    (1..11).for_each(|peer| bench.send(peer, REMATCH));
    pass(&mut bench, 11);
    assert_eq!((bench.room.phase(), bench.room.match_id().number), (Phase::Playing, 2));
    assert_eq!(bench.state().players[&Seat(0)].presence, Presence::Absent);
}

#[test]
fn fixed_seats_that_nobody_was_given_keep_a_match_from_starting() {
    let rules = Rules { has_fixed_seats: true, ..Rules::default() };
    let mut bench = Bench::new(gallery(20, rules), Pacing::default());
    bench.room.set_wait(bench.now, Wait::ForEveryone);
    (0..19).for_each(|peer| bench.sit(peer, Feed::Snapshots));
    pass(&mut bench, 31);
    assert_eq!(bench.reason(0), Some(CloseReason::RoomClosed));
}

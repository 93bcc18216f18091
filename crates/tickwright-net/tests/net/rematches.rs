//! Playing again with other options, with fewer players, and without waiting for everyone.

use tickwright_core::internal::Payload;
use tickwright_core::{Presence, Seat};
use tickwright_net::sim::{Fault, Network};
use tickwright_net::{Client, CloseReason, Feed, Pacing, Phase, RematchRequest, Report, RoomSpec};
use tickwright_toy::Toy;

use crate::bench::{Bench, HEARTBEAT, ticket};
use crate::games::Round;
use crate::table::*;

fn colours(network: &Network<Toy>) -> Vec<u8> {
    server_state(network).players.iter().map(|walker| walker.colour).collect()
}

#[test]
fn options_brought_to_a_rematch_are_used_and_kept_for_the_next() {
    let (mut network, [a, b]) = duel_in(lasting::<false>(60), device_at(50));
    network.act(a, |client| client.rematch(Some(3))).unwrap();
    network.act(a, |client| client.rematch(Some(5))).unwrap();
    rematch(&mut network, b);
    network.run_for(secs(3));
    assert_eq!((network.room().match_id().number, colours(&network)), (2, vec![5, 0]));
    for player in [a, b] {
        rematch(&mut network, player);
    }
    network.run_for(secs(3));
    assert_eq!((network.room().match_id().number, colours(&network)), (3, vec![5, 0]));
}

#[test]
fn options_brought_to_a_rematch_outlive_a_crash() {
    let (mut network, [a, b]) = duel_in(lasting::<false>(60), device_at(50));
    rematch(&mut network, a);
    network.run_for(secs(1));
    network.act(a, |client| client.rematch(Some(5))).unwrap();
    network.run_for(secs(1));
    network.crash(ms(250), secs(1)).unwrap();
    network.run_for(secs(3));
    for player in [a, b] {
        rematch(&mut network, player);
    }
    network.run_for(secs(1));
    assert_eq!((network.room().match_id().number, colours(&network)), (2, vec![5, 0]));
}

#[test]
fn a_client_refuses_options_that_the_game_does_and_asks_for_nothing() {
    let (mut network, [a, b]) = duel_in(lasting::<false>(60), device_at(50));
    let error = network.act(a, |client| client.rematch(Some(9))).unwrap_err();
    assert_eq!(error.to_string(), "bad options: there is no colour 9");
    rematch(&mut network, b);
    network.run_for(secs(1));
    assert_eq!(network.room().phase(), Phase::Ended);
}

#[test]
fn a_room_refuses_options_that_the_game_does() {
    for (message, why) in [
        (&[8, 1, 18][..], "bad options: there is no colour 9"),
        (&[8, 2, 2, 2], "bad message: they are not this game's options"),
    ] {
        let mut bench = Bench::new(lasting::<false>(5), Pacing::default());
        for peer in 0..2 {
            bench.sit(peer, Feed::Inputs);
        }
        bench.wake(10);
        bench.send(0, message);
        assert_eq!(bench.closed, [(0, (CloseReason::BadMessage, why.into()))].into());
    }
}

/// The message that asks for a rematch in this colour.
fn in_colour(colour: u8) -> [u8; 3] {
    [8, 1, colour * 2]
}

/// A duel that has ended, in a room whose host reviews options. Peer 1 wants a rematch.
fn under_review() -> Bench<Toy> {
    let mut bench = Bench::new(lasting::<false>(5), Pacing::default());
    bench.room.set_reviews_options(true);
    for peer in 0..2 {
        bench.sit(peer, Feed::Inputs);
    }
    bench.wake(10);
    bench.send(1, &[5]);
    bench
}

fn requests(bench: &mut Bench<Toy>) -> Vec<RematchRequest> {
    let request = |report| if let Report::Rematch(request) = report { Some(request) } else { None };
    bench.outbox.drain_reports().filter_map(request).collect()
}

fn answer(bench: &mut Bench<Toy>, request: RematchRequest, colour: u8) {
    bench.room.answer_rematch(request, Ok(Payload::of(&colour).unwrap()), &mut bench.outbox);
    bench.wake(1);
}

#[test]
fn a_host_reviews_one_request_of_a_player_at_a_time_and_then_the_newest() {
    let mut bench = under_review();
    bench.send(0, &[&in_colour(1)[..], &[5], &in_colour(2), &in_colour(3)].concat());
    let [first] = requests(&mut bench).try_into().unwrap();
    answer(&mut bench, first, 1);
    assert_eq!(bench.room.phase(), Phase::Ended);

    let [newest] = requests(&mut bench).try_into().unwrap();
    assert_eq!(newest.options.decode::<u8>().unwrap(), 3);
    answer(&mut bench, newest, 7);
    assert_eq!((bench.room.match_id().number, bench.state().players[0].colour), (2, 7));
}

#[test]
fn options_that_change_nothing_need_no_review() {
    let mut bench = under_review();
    bench.send(0, &in_colour(0));
    bench.wake(1);
    assert_eq!((requests(&mut bench), bench.room.match_id().number), (vec![], 2));
}

#[test]
fn a_vote_and_a_request_end_with_the_connection_that_made_them() {
    let mut bench = under_review();
    bench.send(0, &in_colour(1));
    let [request] = requests(&mut bench).try_into().unwrap();
    for (peer, seat) in [(2, 0), (3, 1)] {
        bench.connect(peer, Some(ticket(seat)), Feed::Inputs);
        bench.send(peer, HEARTBEAT);
    }
    answer(&mut bench, request, 1);
    bench.send(2, &[5]);
    bench.wake(1);
    assert_eq!(bench.room.phase(), Phase::Ended);
    bench.send(3, &[5]);
    bench.wake(1);
    assert_eq!((bench.room.match_id().number, bench.state().players[0].colour), (2, 0));
}

#[test]
fn a_room_plays_on_without_those_who_left_until_too_few_remain() {
    let mut network = Network::<Round>::new(1, RoomSpec::default()).unwrap();
    let [a, b, c, d] = [1, 2, 3, 4].map(|options| network.join(options, device_at(50)).unwrap());
    network.run_for(secs(3));
    network.act(b, Client::leave);
    network.inject(c, Fault::Cut(secs(20)));
    for player in [a, d] {
        rematch(&mut network, player);
    }
    network.run_for(secs(25));
    assert_eq!(network.room().phase(), Phase::Ended, "one who is only cut off is waited for");
    rematch(&mut network, c);
    network.run_for(secs(3));
    assert!(network.converge());
    assert_eq!(server_state(&network).seats, [Some(1), Some(3), Some(4)]);
    let seats = [a, c, d].map(|page| network.client(page).room().unwrap().seat);
    assert_eq!(seats, [0, 1, 2].map(|seat| Some(Seat(seat))));

    network.crash(ms(250), secs(1)).unwrap();
    network.run_for(secs(3));
    for player in [a, c] {
        network.act(player, Client::leave);
    }
    network.run_for(secs(1));
    let room = network.client(d).room().unwrap();
    assert_eq!((room.seat, room.can_rematch), (Some(Seat(2)), false));
}

#[test]
fn a_duel_does_not_shrink_to_a_game_for_one() {
    let (mut network, [a, b]) = duel_in(lasting::<false>(60), device_at(50));
    network.act(b, Client::leave);
    rematch(&mut network, a);
    network.run_for(secs(1));
    let room = network.client(a).room().unwrap();
    assert_eq!((room.phase, room.can_rematch), (Phase::Ended, false));
}

#[test]
fn half_of_a_drop_in_room_start_a_countdown_to_the_rematch() {
    let mut network = Network::new(1, lasting::<true>(120)).unwrap();
    let [a, b, _, idle] = [0; 4].map(|colour| network.join(colour, device_at(50)).unwrap());
    network.run_for(secs(3));
    rematch(&mut network, a);
    network.run_for(secs(20));
    assert_eq!(network.client(idle).room().unwrap().countdown_seconds, 0);
    rematch(&mut network, b);
    let mut shown = Vec::new();
    assert!(network.run_until(secs(11), |network| {
        shown.push(network.client(idle).room().unwrap().countdown_seconds);
        network.room().phase() == Phase::Playing
    }));
    shown.dedup();
    assert_eq!(shown[..11], [0, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
    network.run_for(secs(1));
    assert!(
        server_state(&network).players.iter().all(|walker| walker.presence == Presence::Present)
    );
}

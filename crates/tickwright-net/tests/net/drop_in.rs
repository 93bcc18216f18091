//! Seats that change hands: who may take one, and whose its result is.

use tickwright_core::{Presence, Seat};
use tickwright_net::sim::{Fault, Network, PageId};
use tickwright_net::{
    Client, CloseReason, Feed, JoinError, Journal, Outbox, Pacing, Phase, Player, Report, Room,
    Wait,
};
use tickwright_toy::Toy;

use crate::bench::{Bench, ticket};
use crate::table::*;

type Party = Toy<true>;

fn full_room(ticks: u32) -> (Network<Party>, [PageId; 4]) {
    let mut network = Network::new(1, lasting(ticks)).unwrap();
    let pages = [1, 2, 3, 4].map(|colour| network.join(colour, device_at(50)).unwrap());
    network.run_for(secs(1));
    (network, pages)
}

/// The names and the free seats that the host last heard of.
fn listing(network: &mut Network<Party>) -> (usize, u8) {
    let Some(Report::Summary(summary)) = network.drain_reports().last() else { panic!("no news") };
    (summary.players.len(), summary.free_seats)
}

fn reserve(bench: &mut Bench<Party>, peer: usize, name: &str) -> Seat {
    let mut player = Player::new(ticket(peer));
    player.name = Some(name.into());
    bench.room.join(bench.now, player).unwrap()
}

/// Ann and Bob start a match of 60 ticks, and Bob leaves on the tenth.
fn left_by_bob() -> Bench<Party> {
    let mut spec = lasting(60);
    spec.seats = 2;
    let mut bench = Bench::new(spec, Pacing::default());
    bench.outbox = Outbox::journaling();
    for (peer, name) in ["Ann", "Bob"].into_iter().enumerate() {
        reserve(&mut bench, peer, name);
        bench.connect(peer, Some(ticket(peer)), Feed::Inputs);
    }
    bench.wake(10);
    bench.send(1, &[6]);
    bench.wake(10);
    bench
}

/// Whom the result is stored for. A rewritten journal and a rebuilt room must say the same.
fn credited(mut bench: Bench<Party>) -> Vec<String> {
    let read = |records: &[u8]| {
        let mut journal = Journal::default();
        journal.apply(records, |_| {}).unwrap();
        journal.matches().next().unwrap().clone()
    };
    let mut records = Vec::new();
    let mut rewritten = Vec::new();
    bench.room.save(&mut bench.outbox);
    bench.outbox.take_journal(&mut records);
    let saved = read(&records);
    saved.write_records(&mut rewritten);
    assert!(saved.has_ended() && read(&rewritten) == saved);

    bench.room = Room::restore(&saved, Pacing::default(), bench.now, || 7).unwrap();
    bench.connect(9, None, Feed::Snapshots);
    bench.wake(1);
    let mut spectator = Client::<Party>::new(Feed::Snapshots);
    spectator.poll_link(ms(0));
    for message in bench.take(9).iter() {
        spectator.handle_message(ms(0), message);
    }
    let names: Vec<_> = saved.participants().into_iter().map(|it| it.unwrap().name).collect();
    assert_eq!(spectator.room().unwrap().result.as_ref().unwrap().names, names);
    names
}

#[test]
fn a_seats_result_is_that_of_whoever_played_it_last() {
    let mut bench = left_by_bob();
    assert_eq!(reserve(&mut bench, 2, "Cy"), Seat(1));
    bench.connect(2, Some(ticket(2)), Feed::Inputs);
    bench.wake(60);
    assert_eq!(credited(bench), ["Ann", "Cy"]);
}

#[test]
fn a_newcomer_who_never_sits_down_does_not_erase_the_player_before() {
    let mut bench = left_by_bob();
    reserve(&mut bench, 2, "Cy");
    bench.wake(60);
    assert_eq!(credited(bench), ["Ann", "Bob"]);
}

#[test]
fn a_newcomer_between_matches_gets_no_result_of_the_last() {
    let mut bench = left_by_bob();
    bench.wake(60);
    reserve(&mut bench, 2, "Cy");
    bench.connect(2, Some(ticket(2)), Feed::Inputs);
    bench.wake(1);
    assert_eq!(credited(bench), ["Ann", "Bob"]);
}

#[test]
fn a_newcomer_between_matches_is_in_the_next_without_asking() {
    let (mut network, players) = duel_in(lasting::<true>(120), device_at(50));
    let newcomer = network.join(7, device_at(50)).unwrap();
    network.run_for(secs(1));
    assert_eq!(network.room().phase(), Phase::Ended);
    for player in players {
        rematch(&mut network, player);
    }
    network.run_for(secs(1));
    let walker = &drawn(&network, newcomer).players[2];
    assert_eq!((walker.presence, walker.colour), (Presence::Present, 7));
}

#[test]
fn a_full_room_gives_a_newcomer_the_seat_of_whoever_has_been_away_longest_past_30_seconds() {
    let (mut network, [_, second, first, _]) = full_room(60_000);
    network.inject(first, Fault::Cut(secs(40)));
    network.run_for(secs(2));
    network.inject(second, Fault::Cut(secs(38)));
    network.run_for(secs(27));
    assert_eq!(
        (listing(&mut network), network.join(7, device_at(50))),
        ((4, 0), Err(JoinError::Full))
    );
    network.run_for(secs(5));
    assert_eq!(listing(&mut network), (4, 2));
    network.join(7, device_at(50)).unwrap();
    network.run_for(secs(10));
    let seats =
        server_state(&network).players.iter().map(|walker| (walker.colour, walker.presence));
    assert_eq!(seats.collect::<Vec<_>>(), [1, 2, 7, 4].map(|colour| (colour, Presence::Present)));
    assert_eq!(closed(&mut network, first).reason, CloseReason::BadTicket);
}

#[test]
fn a_listing_leaves_out_those_who_left_and_counts_their_seats_as_free() {
    let (mut network, [_, leaver, ..]) = full_room(600);
    network.act(leaver, Client::leave);
    network.run_for(secs(1));
    assert_eq!(listing(&mut network), (3, 1));
}

#[test]
fn a_room_of_chosen_players_does_not_start_with_fewer() {
    let mut bench = Bench::<Party>::empty();
    bench.room.set_wait(ms(0), Wait::ForEveryone);
    for peer in 0..4 {
        reserve(&mut bench, peer, "Ann");
    }
    let phases = [0, 1, 2, 3].map(|peer| {
        bench.connect(peer, Some(ticket(peer)), Feed::Inputs);
        bench.wake(2);
        bench.room.phase()
    });
    assert_eq!(phases, [Phase::Waiting, Phase::Waiting, Phase::Waiting, Phase::Playing]);
}

#[test]
fn several_bots_can_be_told_apart() {
    let mut spec = lasting::<true>(10);
    spec.bots = vec![(0, 0); 2];
    let mut network = Network::new(1, spec).unwrap();
    let player = network.join(0, device_at(50)).unwrap();
    network.run_for(secs(1));
    let names = &network.client(player).room().unwrap().result.as_ref().unwrap().names;
    assert_eq!(names, &["Player 1", "", "Computer 3", "Computer 4"]);
}

#[test]
fn a_crowd_that_comes_and_goes_through_crashes_stays_agreed_and_its_replay_verifies() {
    let (mut network, mut pages) = full_room(1500);
    let spectator = network.watch(device_at(80));
    for turn in 0..8 {
        network.act(pages[turn % 4], Client::leave);
        network.run_for(ms(200));
        pages[turn % 4] = network.join(turn as u8, device_at(120)).unwrap();
        network.steer(pages[turn % 4]);
        network.run_for(ms(150 * turn as u64));
        if turn % 3 == 1 {
            network.crash(ms(250), ms(500)).unwrap();
        }
        network.run_for(secs(3));
    }
    network.heal();
    network.run_for(secs(20));
    assert!(network.converge());
    assert_eq!(
        server_state(&network).players.iter().map(|it| it.colour).collect::<Vec<_>>(),
        [4, 5, 6, 7]
    );
    let result = |page| network.client(page).room().unwrap().result.clone().unwrap();
    assert!(result(spectator).stored && result(spectator).standings.len() == 4);
    for page in pages {
        assert_eq!((result(page), network.log(page).desyncs.len()), (result(spectator), 0));
    }
}

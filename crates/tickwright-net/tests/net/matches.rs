//! How matches begin and end: results, rematches, bots and dropping in.

use tickwright_core::{Ending, Presence, Replay, Seat};
use tickwright_net::sim::{Fault, Network};
use tickwright_net::{Client, Feed, JoinError, Phase, RoomSpec};
use tickwright_toy::{Event, Toy};

use crate::games::Tally;
use crate::table::*;

#[test]
fn both_players_see_the_last_state_and_the_same_result() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, players) = duel_in(lasting::<false>(251), device_at(120).feed(feed));
        tap(&mut network, players[1]);
        network.run_for(secs(3));
        for player in players {
            let result = network.client(player).room().unwrap().result.as_ref().unwrap();
            assert_eq!((result.ending, &result.winners[..]), (Ending::Result, &[Seat(1)][..]));
            assert_eq!(drawn(&network, player), server_state(&network));
            assert_eq!(network.log(player).notices.last().unwrap().event, Event::Finished);
            assert_eq!(network.client(player).stats().starvations, 0);
        }
    }
}

#[test]
fn a_match_that_everyone_leaves_gets_five_more_seconds_to_reach_its_result() {
    for (length, ending) in [(440, Ending::Result), (540, Ending::Closed)] {
        let (mut network, players) = duel_in(lasting::<false>(length), device_at(50));
        for player in players {
            network.act(player, Client::leave);
        }
        network.run_for(secs(7));
        assert!(network.room().is_closed());
        assert_eq!(Replay::read(&*network.replays()[0].1).unwrap().ending(), Some(ending));
    }
}

#[test]
fn a_rematch_starts_when_everyone_has_asked_and_spectators_follow() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [a, b]) = duel_in(lasting::<false>(300), device_at(120).feed(feed));
        let spectator = network.watch(device_at(50));
        network.run_for(secs(3));
        rematch(&mut network, a);
        network.run_for(secs(20));
        let room = network.client(b).room().unwrap();
        assert_eq!((room.phase, room.seats[0].wants_rematch), (Phase::Ended, true));

        rematch(&mut network, b);
        network.run_for(secs(1));
        tap(&mut network, a);
        assert!(network.converge());
        for page in [a, b, spectator] {
            let room = network.client(page).room().unwrap();
            assert_eq!((&*room.match_id, &room.result), ("0000000000000001-2", &None));
            assert_eq!(drawn(&network, page).players[0].tags_pressed, 1);
        }
        assert_eq!(network.counters().late_inputs, 0);
    }
}

#[test]
fn a_room_without_rematches_says_so_and_starts_none() {
    let mut spec = lasting::<false>(60);
    spec.rematch = false;
    let (mut network, players) = duel_in(spec, device_at(50));
    for player in players {
        rematch(&mut network, player);
    }
    network.run_for(secs(2));
    assert_eq!(network.room().match_id().number, 1);
    assert!(!network.client(players[0]).room().unwrap().can_rematch);
}

#[test]
fn a_bot_takes_the_last_seat_plays_and_agrees_to_a_rematch() {
    let mut spec = lasting::<false>(300);
    spec.bots.push((0, 3));
    let mut network = Network::new(1, spec).unwrap();
    let player = network.join(0, device_at(100)).unwrap();
    assert_eq!(network.join(0, device_at(100)), Err(JoinError::Full));
    network.run_for(secs(6));
    let bot = &drawn(&network, player).players[1];
    assert!(bot.tags_pressed > 5 && bot.colour == 3, "{bot:?}");
    assert!(network.client(player).room().unwrap().seats[1].bot);

    rematch(&mut network, player);
    network.run_for(secs(1));
    assert!(network.converge());
    assert_eq!((network.room().match_id().number, network.client(player).stats().desyncs), (2, 0));
}

#[test]
fn a_room_needs_bots_that_exist_and_a_seat_for_a_person() {
    for (bots, error) in
        [(vec![(4, 0)], JoinError::NoSuchBot(4)), (vec![(0, 0); 2], JoinError::Full)]
    {
        let mut spec = RoomSpec::<Toy>::default();
        spec.bots = bots;
        assert_eq!(Network::new(1, spec).err(), Some(error));
    }
}

#[test]
fn players_drop_in_and_out_of_a_running_match() {
    let mut network = Network::<Toy<true>>::new(1, RoomSpec::default()).unwrap();
    let mut pages = Vec::new();
    for colour in 1..=4 {
        pages.push(network.join(colour, device_at(80)).unwrap());
        network.mash(pages[pages.len() - 1]);
        network.run_for(secs(1));
        assert_eq!(network.room().phase(), Phase::Playing);
    }
    assert_eq!(network.join(5, device_at(80)), Err(JoinError::Full));
    network.act(pages[1], Client::leave);
    network.run_for(secs(1));
    assert_eq!(server_state(&network).players[1].presence, Presence::Left);
    pages[1] = network.join(7, device_at(80)).unwrap();
    network.run_for(secs(1));
    assert!(network.converge());
    for page in pages {
        let players = drawn(&network, page).players.iter().map(|it| (it.colour, it.presence));
        assert_eq!(players.collect::<Vec<_>>(), [1, 7, 3, 4].map(|it| (it, Presence::Present)));
        assert_eq!(network.log(page).desyncs, []);
    }
}

#[test]
fn a_player_who_was_away_when_a_drop_in_rematch_began_joins_it() {
    let mut network = Network::new(1, lasting::<true>(600)).unwrap();
    let [here, away] = [1, 2].map(|colour| network.join(colour, device_at(50)).unwrap());
    network.run_for(secs(11));
    network.inject(away, Fault::Cut(secs(2)));
    rematch(&mut network, here);
    network.run_for(secs(1));
    assert_eq!(server_state(&network).players[1].presence, Presence::Empty);
    assert!(network.converge());
    let walker = &drawn(&network, away).players[1];
    assert_eq!((walker.presence, walker.colour), (Presence::Present, 2));
}

#[test]
fn a_match_that_reaches_the_length_limit_is_closed_with_no_winner() {
    let (mut network, [player, _]) = duel_in(RoomSpec::<Tally<60, 4>>::default(), device_at(50));
    network.run_for(secs(3));
    let result = network.client(player).room().unwrap().result.as_ref().unwrap();
    assert_eq!((result.ending, result.standings.len()), (Ending::Closed, 0));
    assert_eq!(network.counters().ticks, 240);
}

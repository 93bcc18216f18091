//! Losing a socket, coming back, and going for good.

use tickwright_core::Presence::{self, Absent, Left, Present};
use tickwright_core::Seat;
use tickwright_net::sim::{Fault, Network};
use tickwright_net::{Client, CloseReason, Feed, Forfeit, Link, LinkAction, RoomSpec};
use tickwright_toy::Toy;

use crate::games::Round;
use crate::table::*;

fn presence(network: &Network<Toy>) -> Presence {
    server_state(network).players[0].presence
}

#[test]
fn a_player_who_is_cut_off_is_absent_and_neutral_and_comes_back_still_holding() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, other]) = duel(device_at(80).feed(feed));
        network.hold(player, pad(|pad| pad.right = true));
        network.run_for(secs(1));
        network.inject(player, Fault::Cut(secs(2)));
        network.run_for(ms(500));
        let x = server_state(&network).players[0].x;
        assert_eq!(
            (presence(&network), drawn(&network, other).players[0].presence),
            (Absent, Absent)
        );
        assert_eq!(network.client(other).room().unwrap().seats[0].presence, Absent);
        assert_eq!(network.client(player).link(), Link::Reconnecting);
        network.run_for(secs(1));
        assert_eq!(server_state(&network).players[0].x, x);

        assert!(network.converge());
        assert_eq!((presence(&network), network.client(player).link()), (Present, Link::Open));
        assert!(server_state(&network).players[0].x > x);
    }
}

#[test]
fn a_reloaded_page_returns_to_its_seat_within_half_a_second() {
    let (mut network, [player, other]) = duel(device_at(80));
    network.mash(other);
    network.inject(player, Fault::Reload);
    network.run_for(ms(500));
    tap(&mut network, player);
    assert!(network.converge());
    assert_eq!(server_state(&network).players[0].tags_pressed, 1);
    assert_eq!(network.client(player).stats().desyncs, 0);
}

#[test]
fn a_silent_connection_is_noticed_by_both_ends_within_ten_seconds() {
    let (mut network, [player, _]) = duel(device_at(80));
    network.inject(player, Fault::BlackHole(secs(10)));
    network.run_for(secs(7));
    assert_eq!((presence(&network), network.client(player).link()), (Absent, Link::Starved));
    network.run_for(secs(3));
    assert_eq!((presence(&network), network.client(player).link()), (Absent, Link::Reconnecting));
    assert!(network.converge());
    assert_eq!(presence(&network), Present);
}

#[test]
fn a_seat_is_absent_on_the_tick_that_its_input_is_taken_away_and_present_when_it_is_heard() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, other]) = duel(device_at(80).feed(feed));
        network.hold(player, pad(|pad| pad.right = true));
        network.run_for(secs(1));
        network.inject(player, Fault::Stall(secs(4)));
        let is_walking = |network: &Network<Toy>| {
            network.room().simulation().unwrap().held(Seat(0)).buttons != 0
        };
        let disagrees =
            |network: &Network<Toy>| is_walking(network) != (presence(network) == Present);
        assert!(!network.run_until(secs(2), disagrees));
        assert_eq!(presence(&network), Absent);
        assert_eq!(network.client(other).room().unwrap().seats[0].presence, Absent);

        assert!(!network.run_until(secs(3), disagrees));
        assert_eq!((presence(&network), network.log(player).dials.len()), (Present, 1));
        assert!(network.converge());
    }
}

#[test]
fn the_quiet_between_matches_makes_nobody_absent() {
    for wait_ms in [0, 500, 1000, 1600, 1900] {
        let mut network = Network::<Toy>::new(1, RoomSpec::default()).unwrap();
        network.join(0, device_at(200)).unwrap();
        network.run_for(secs(4) + ms(wait_ms));
        network.join(0, device_at(0)).unwrap();
        let is_absent = |network: &Network<Toy>| {
            network.room().simulation().is_some_and(|it| it.presence(Seat(0)) == Absent)
        };
        assert!(!network.run_until(secs(5), is_absent), "{wait_ms}");
    }
}

#[test]
fn a_waiting_room_keeps_its_hosts_seat_and_no_other() {
    let mut network = Network::<Round>::new(1, RoomSpec::default()).unwrap();
    let [host, guest] =
        [1, 2].map(|options| network.join(options, device_at(50).frame_rate(1)).unwrap());
    network.run_for(secs(3));
    for page in [host, guest] {
        network.inject(page, Fault::Cut(secs(25 * 60)));
    }
    network.run_for(secs(25 * 60 + 5));
    assert_eq!(closed(&mut network, guest).reason, CloseReason::Unreachable);
    assert_eq!(network.client(host).link(), Link::Open);
    let seats = &network.client(host).room().unwrap().seats;
    assert_eq!([seats[0].presence, seats[1].presence], [Present, Presence::Empty]);

    network.inject(host, Fault::Cut(secs(3600)));
    network.run_for(secs(5 * 60));
    assert!(network.room().is_closed());
}

#[test]
fn attempts_back_off_to_two_seconds_and_end_after_three_minutes() {
    let (mut network, [player, _]) = duel(device_at(0));
    let cut = network.now();
    network.inject(player, Fault::Cut(secs(1000)));
    network.run_for(secs(179));
    assert_eq!((presence(&network), network.client(player).link()), (Absent, Link::Reconnecting));
    network.run_for(secs(5));
    assert_eq!(presence(&network), Left);
    assert_eq!(closed(&mut network, player).reason, CloseReason::Unreachable);

    let mut last = cut;
    let mut backoff = ms(100);
    for &dial in &network.log(player).dials[1..] {
        assert!((backoff / 2..=backoff + ms(17)).contains(&(dial - last)), "{:?}", dial - last);
        (last, backoff) = (dial, (backoff * 2).min(secs(2)));
    }
    assert!(last > cut + secs(178));
}

#[test]
fn a_second_tab_takes_the_seat_and_the_first_is_told_why_and_does_not_fight_back() {
    let (mut network, [first, _]) = duel(device_at(80));
    let second = network.duplicate(first);
    assert!(!network.run_until(secs(20), |network| presence(network) != Present));
    let closed = closed(&mut network, first);
    assert_eq!(
        (closed.reason, &*closed.message),
        (CloseReason::TakenOver, "the seat was opened elsewhere")
    );
    assert_eq!([first, second].map(|page| network.log(page).dials.len()), [1, 1]);
    tap(&mut network, second);
    network.run_for(secs(1));
    assert_eq!(server_state(&network).players[0].tags_pressed, 1);
}

#[test]
fn leaving_is_presence_too_and_the_ticket_is_then_void() {
    let (mut network, [player, other]) = duel(device_at(80));
    network.act(player, Client::leave);
    network.run_for(secs(1));
    assert_eq!(drawn(&network, other).players[0].presence, Left);
    assert_eq!(closed(&mut network, player).reason, CloseReason::Left);
    network.inject(player, Fault::Reload);
    network.act(other, |client| assert!(!client.room().unwrap().can_rematch));
    network.run_for(secs(1));
    assert_eq!(closed(&mut network, player).reason, CloseReason::BadTicket);

    network.act(other, Client::leave);
    network.run_for(secs(7));
    assert!(network.room().is_closed());
}

#[test]
fn a_player_who_left_as_the_connection_broke_does_not_come_back() {
    for fault in [Fault::Cut(ms(0)), Fault::BlackHole(ms(0))] {
        let (mut network, [player, _]) = duel(device_at(80));
        network.act(player, Client::leave);
        network.inject(player, fault);
        network.run_for(secs(12));
        assert_eq!((presence(&network), network.log(player).dials.len()), (Absent, 1));
        assert_eq!(closed(&mut network, player).reason, CloseReason::Left);
    }
}

#[test]
fn a_client_tries_again_only_after_a_temporary_close() {
    let temporary =
        [CloseReason::TooSlow, CloseReason::Silent, CloseReason::Restarting, CloseReason::Moved];
    for code in (4000..4020).chain([1000, 1001, 1006]) {
        let mut client = Client::<Toy>::new(Feed::Inputs);
        assert_eq!(client.poll_link(ms(0)), Some(LinkAction::Dial));
        client.handle_close(ms(1), code, "why");
        let last = CloseReason::from_code(code).filter(|reason| !temporary.contains(reason));
        assert_eq!(client.poll_link(secs(1)).is_none(), last.is_some(), "{code}");
        assert_eq!(client.poll_status().unwrap().closed.map(|closed| closed.reason), last);
    }
}

#[test]
fn a_forfeit_from_before_a_checkpoint_outlasts_a_restart() {
    let (mut network, [stays, goes]) = duel_in(lasting::<false>(45 * 60), device_at(50));
    tap(&mut network, stays);
    network.act(goes, Client::leave);
    network.run_for(secs(35));
    network.crash(ms(250), secs(1)).unwrap();
    network.run_for(secs(20));
    let result = network.client(stays).room().unwrap().result.as_ref().unwrap();
    assert_eq!(&*result.forfeits, [None, Some(Forfeit::Left)]);
}

#[test]
fn a_forfeit_is_named_to_those_who_stay_who_reload_and_who_come_after_a_restart() {
    for (fault, forfeit) in
        [(None, Forfeit::Left), (Some(Fault::BlackHole(secs(60))), Forfeit::CutOff)]
    {
        let (mut network, [stays, goes]) = duel_in(lasting::<false>(12 * 60), device_at(50));
        tap(&mut network, stays);
        match fault {
            Some(fault) => network.inject(goes, fault),
            None => network.act(goes, Client::leave),
        }
        let assert_named = |network: &mut Network<Toy>| {
            network.run_for(secs(10));
            let result = network.client(stays).room().unwrap().result.as_ref().unwrap();
            assert_eq!(
                (&*result.winners, &*result.forfeits),
                (&[Seat(0)][..], &[None, Some(forfeit)][..])
            );
        };
        assert_named(&mut network);
        network.inject(stays, Fault::Reload);
        assert_named(&mut network);
        network.crash(ms(250), secs(1)).unwrap();
        assert_named(&mut network);
    }
}

#[test]
fn a_tap_made_in_a_cut_is_played_if_the_client_is_back_within_a_second_and_else_counted() {
    let (mut network, [player, _]) = duel(device_at(80));
    let taps = |network: &Network<Toy>| {
        let played = server_state(network).players[0].tags_pressed;
        (played, network.client(player).stats().dropped_taps)
    };
    network.inject(player, Fault::Cut(ms(200)));
    tap(&mut network, player);
    tap(&mut network, player);
    network.run_for(secs(3));
    assert_eq!(taps(&network), (2, 0));

    network.inject(player, Fault::Cut(ms(1200)));
    tap(&mut network, player);
    // A button that stays down is not a tap, and is played however old it is.
    network.hold(player, pad(|pad| pad.tag = true));
    network.run_for(secs(5));
    assert_eq!(taps(&network), (3, 1));
}

#[test]
fn a_tap_sent_into_a_dead_socket_is_counted_and_letting_go_in_a_cut_is_no_tap() {
    let (mut network, [player, _]) = duel(device_at(80));
    network.inject(player, Fault::BlackHole(ms(300)));
    tap(&mut network, player);
    network.run_for(ms(300));
    network.inject(player, Fault::Cut(ms(0)));
    network.run_for(secs(2));
    assert_eq!(network.client(player).stats().dropped_taps, 1);

    network.hold(player, pad(|pad| (pad.tag, pad.left) = (true, true)));
    network.run_for(secs(1));
    network.inject(player, Fault::Cut(ms(100)));
    network.hold(player, pad(|pad| pad.tag = true));
    network.hold(player, pad(|_| ()));
    network.run_for(secs(2));
    assert_eq!(server_state(&network).players[0].tags_pressed, 1);
    assert_eq!(network.client(player).stats().dropped_taps, 1);
}

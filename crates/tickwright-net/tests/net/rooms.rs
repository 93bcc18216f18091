//! Seats, connections, the schedule and the time limits.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tickwright_core::{Ending, Presence, Replay, Seat};
use tickwright_net::{
    CloseReason, Feed, JoinError, Journal, Outbox, Pacing, PeerId, Phase, Player, Report, RoomSpec,
    Wait,
};
use tickwright_toy::Toy;

use crate::bench::{Bench, HEARTBEAT, controls, ticket};
use crate::games::Round;
use crate::table::{lasting, ms, secs};

/// Wakes the room once a second, with peers 0 and 1 alive, until it closes.
fn seconds_until_closed(bench: &mut Bench<Toy>) -> u64 {
    let start = bench.now;
    while !bench.room.is_closed() && bench.now < secs(3600) {
        bench.send(0, HEARTBEAT);
        bench.send(1, HEARTBEAT);
        bench.wake_at(bench.now + secs(1));
    }
    (bench.now - start).as_secs()
}

#[test]
fn after_a_two_second_stall_five_ticks_run_and_115_are_dropped() {
    let mut bench = Bench::<Toy>::playing();
    bench.wake_at(bench.now + secs(2));
    assert_eq!((bench.tick(), bench.outbox.counters.dropped_ticks), (15, 115));
    bench.wake(1);
    assert_eq!((bench.tick(), bench.outbox.counters.dropped_ticks), (16, 115));
}

#[test]
fn of_ten_joins_to_two_seats_two_sit_and_eight_are_told_it_is_full() {
    let mut bench = Bench::<Toy>::empty();
    let joins: Vec<_> = (0..10).map(|n| bench.room.join(ms(0), Player::new(ticket(n)))).collect();
    assert_eq!(joins[..2], [Ok(Seat(0)), Ok(Seat(1))]);
    assert_eq!(joins[2..], vec![Err(JoinError::Full); 8]);
}

#[test]
fn options_that_the_game_refuses_take_no_seat() {
    let mut bench = Bench::<Toy>::empty();
    let mut player = Player::new(ticket(0));
    player.options = 9;
    let error = bench.room.join(ms(0), player).unwrap_err();
    assert_eq!(error.to_string(), "bad options: there is no colour 9");
    assert_eq!(bench.room.join(ms(0), Player::new(ticket(1))), Ok(Seat(0)));
}

#[test]
fn a_room_that_nobody_enters_expires_after_a_minute() {
    let mut bench = Bench::<Toy>::empty();
    bench.room.join(ms(0), Player::new(ticket(0))).unwrap();
    assert_eq!(seconds_until_closed(&mut bench), 60);
    bench.connect(0, Some(ticket(0)), Feed::Inputs);
    assert_eq!(bench.reason(0), Some(CloseReason::NoSuchRoom));
}

#[test]
fn a_room_waits_half_an_hour_for_a_second_player() {
    let mut bench = Bench::<Toy>::empty();
    bench.sit(0, Feed::Inputs);
    assert_eq!(seconds_until_closed(&mut bench), 1800);
    assert_eq!(bench.closed[&0], (CloseReason::RoomClosed, "nobody came".into()));
}

#[test]
fn a_room_of_chosen_players_waits_half_a_minute_for_the_last() {
    let mut bench = Bench::<Toy>::empty();
    bench.room.set_wait(ms(0), Wait::ForEveryone);
    bench.sit(0, Feed::Inputs);
    bench.room.join(ms(0), Player::new(ticket(1))).unwrap();
    assert_eq!(seconds_until_closed(&mut bench), 30);
    assert_eq!(bench.closed[&0], (CloseReason::RoomClosed, "a player did not come".into()));
}

#[test]
fn a_room_stays_open_five_minutes_after_its_match() {
    let mut bench = Bench::new(lasting::<false>(5), Pacing::default());
    for peer in 0..2 {
        bench.sit(peer, Feed::Inputs);
    }
    bench.wake(6);
    assert_eq!(bench.room.phase(), Phase::Ended);
    assert_eq!(seconds_until_closed(&mut bench), 300);
}

#[test]
fn a_match_that_everyone_was_cut_off_from_closes_after_three_minutes() {
    let mut bench = Bench::<Toy>::playing();
    for peer in 0..2 {
        bench.room.handle_disconnect(bench.now, PeerId(peer));
    }
    assert_eq!(seconds_until_closed(&mut bench), 180 + 5);
}

#[test]
fn a_seat_given_up_before_the_match_goes_to_the_next_player() {
    let mut bench = Bench::<Toy>::empty();
    bench.sit(0, Feed::Inputs);
    bench.room.join(ms(0), Player::new(ticket(1))).unwrap();
    bench.send(0, &[6]);
    assert_eq!(bench.room.join(ms(0), Player::new(ticket(2))), Ok(Seat(0)));
    bench.connect(3, Some(ticket(0)), Feed::Inputs);
    assert_eq!(bench.reason(3), Some(CloseReason::BadTicket));
}

#[test]
fn a_resumed_seat_stays_when_the_old_sockets_close_arrives_later() {
    let mut bench = Bench::<Toy>::playing();
    bench.connect(2, Some(ticket(0)), Feed::Inputs);
    bench.send(2, HEARTBEAT);
    assert_eq!(bench.reason(0), Some(CloseReason::TakenOver));
    bench.send(0, &controls(10, 1, 0));
    bench.room.handle_disconnect(bench.now, PeerId(0));
    bench.send(2, &controls(10, 2, 0));
    bench.wake(1);
    let player = &bench.state().players[0];
    assert_eq!((player.presence, player.x.0, bench.reason(2)), (Presence::Present, 200, None));
}

#[test]
fn a_socket_that_its_page_had_given_up_does_not_unseat_the_one_in_use() {
    let mut bench = Bench::<Toy>::playing();
    bench.connect(2, Some(ticket(0)), Feed::Inputs);
    bench.wake(5);
    bench.room.handle_disconnect(bench.now, PeerId(2));
    bench.wake(5);
    assert_eq!((bench.state().players[0].presence, bench.closed.len()), (Presence::Present, 0));
}

#[test]
fn sockets_that_claim_a_seat_and_never_speak_are_limited_in_number_and_time() {
    let mut bench = Bench::<Toy>::playing();
    for peer in 2..7 {
        bench.connect(peer, Some(ticket(0)), Feed::Inputs);
    }
    assert_eq!((bench.reason(2), bench.closed.len()), (Some(CloseReason::TakenOver), 1));
    for _ in 0..9 {
        for peer in 0..2 {
            bench.send(peer, HEARTBEAT);
        }
        bench.wake(60);
    }
    assert!((3..7).all(|peer| bench.reason(peer) == Some(CloseReason::Silent)));
    bench.connect(7, Some(ticket(0)), Feed::Inputs);
    bench.room.close("done", &mut bench.outbox);
    bench.wake(1);
    assert_eq!([0, 7].map(|peer| bench.reason(peer)), [Some(CloseReason::RoomClosed); 2]);
}

#[test]
fn the_257th_spectator_is_told_the_limit() {
    let mut bench = Bench::<Toy>::playing();
    for peer in 2..=258 {
        bench.connect(peer, None, Feed::Snapshots);
    }
    let refusal = (CloseReason::RoomFull, "a room takes 256 spectators".to_owned());
    assert_eq!(bench.closed, [(258, refusal)].into());
}

#[test]
fn a_room_whose_rules_panicked_can_still_tell_everyone_why_it_closes() {
    let mut spec = RoomSpec::<Toy>::default();
    spec.settings.panic_at = Some(10);
    let mut bench = Bench::new(spec, Pacing::default());
    for peer in 0..2 {
        bench.sit(peer, Feed::Inputs);
    }
    assert!(catch_unwind(AssertUnwindSafe(|| bench.wake(20))).is_err());
    assert_eq!(bench.tick(), 10);
    bench.room.close("the rules failed", &mut bench.outbox);
    bench.wake(1);
    assert_eq!([0, 1].map(|peer| bench.reason(peer)), [Some(CloseReason::RoomClosed); 2]);
}

#[test]
fn a_match_whose_rules_panic_as_it_begins_is_still_recorded() {
    let mut spec = RoomSpec::<Round>::default();
    spec.seats = 2;
    let mut bench = Bench::new(spec, Pacing::default());
    bench.outbox = Outbox::journaling();
    bench.sit(0, Feed::Inputs);
    let mut player = Player::new(ticket(1));
    player.options = Round::PANICKING_OPTIONS;
    bench.room.join(ms(0), player).unwrap();
    bench.connect(1, Some(ticket(1)), Feed::Inputs);
    assert!(catch_unwind(AssertUnwindSafe(|| bench.wake(1))).is_err());

    bench.room.close_after_panic(&mut bench.outbox);
    let mut records = Vec::new();
    bench.outbox.take_journal(&mut records);
    let mut journal = Journal::default();
    journal.apply(&records, |_| {}).unwrap();
    let saved = journal.matches().next().unwrap();
    let replay = Replay::read(saved.replay()).unwrap();
    assert_eq!((replay.ending(), replay.ticks()), (Some(Ending::Panic), 0));
    assert_eq!(saved.participants().iter().flatten().count(), 2);
}

#[test]
fn the_host_hears_of_each_change_of_phase_and_names_are_cut_to_length() {
    let mut bench = Bench::new(lasting::<false>(5), Pacing::default());
    let mut player = Player::new(ticket(0));
    player.name = Some("é".repeat(100));
    bench.room.join(ms(0), player).unwrap();
    bench.connect(0, Some(ticket(0)), Feed::Inputs);
    bench.wake(3);
    bench.sit(1, Feed::Inputs);
    bench.wake(20);
    let summary = |report| if let Report::Summary(it) = report { it } else { panic!("{report:?}") };
    let summaries: Vec<_> = bench.outbox.drain_reports().map(summary).collect();
    let phases: Vec<_> = summaries.iter().map(|it| it.phase).collect();
    assert_eq!(phases, [Phase::Waiting, Phase::Playing, Phase::Ended]);
    assert_eq!(summaries[2].players, ["é".repeat(64), "Player 2".into()]);
}

//! Axes that change on every frame.

use std::collections::BTreeMap;

use tickwright_core::{Axis, Game};
use tickwright_net::sim::{Conditions, Crowd, Network, netsim};
use tickwright_net::{CloseReason, RoomSpec};
use tickwright_toy::{STRIDE, Toy};

use crate::bench::{Bench, controls};
use crate::games::{Key, Tally};
use crate::table::*;

/// The messages a second of a player whose stick never rests, at 240 frames a second.
fn messages_up<G: Game>() -> u32 {
    let (mut network, [player, _]) =
        duel_in(RoomSpec::<G>::default(), device_at(50).frame_rate(240));
    let before = network.client(player).stats().messages_up;
    network.steer(player);
    network.run_for(secs(5));
    assert_eq!(network.log(player).lost_presses, 0);
    (network.client(player).stats().messages_up - before) / 5
}

/// The milliseconds from 20 presses to the room's counting them, in all.
fn press_delay_ms(stick_moves: bool) -> u64 {
    let (mut network, [player, _]): (Network<Tally<30>>, _) =
        duel_in(RoomSpec::default(), device_at(60).frame_rate(240));
    let mut waited = 0;
    for frame in 0..20 * 107 {
        let tilt = Axis::new(if stick_moves { (frame % 100) as i8 } else { 0 });
        network.hold(player, Key { down: frame % 107 < 50, tilt });
        network.run_for(ms(4));
        if server_state(&network).counts[0] <= frame / 107 {
            waited += 4;
        }
    }
    assert_eq!((server_state(&network).counts[0], network.counters().late_inputs), (20, 0));
    waited
}

#[test]
fn a_stick_is_sent_once_a_tick_and_no_more_than_sixty_times_a_second() {
    let rates = [messages_up::<Tally<30>>(), messages_up::<Tally<240>>()];
    assert!((28..=36).contains(&rates[0]) && (55..=66).contains(&rates[1]), "{rates:?}");
}

#[test]
fn a_moving_stick_does_not_delay_a_press() {
    let resting = press_delay_ms(false);
    let moving = press_delay_ms(true);
    assert!(moving.abs_diff(resting) / 20 <= 4, "{resting} ms at rest, {moving} ms moving");
}

#[test]
fn a_change_that_flips_no_button_may_be_replaced_on_its_tick_and_one_that_does_may_not() {
    let mut bench = Bench::<Toy>::playing();
    bench.send(0, &controls(12, 0, 50));
    bench.send(0, &controls(12, 4, 127));
    bench.wake(3);
    let walker = &bench.state().players[0];
    assert_eq!((walker.last_tag_tick, walker.x.0, bench.reason(0)), (Some(12), 200, None));
    bench.send(0, &controls(12, 4, 0));
    assert_eq!(bench.reason(0), Some(CloseReason::BadMessage));
}

#[test]
fn a_rival_whose_stick_never_rests_is_drawn_smoothly_and_near_the_truth() {
    let (mut network, [player, rival]) = duel(device_at(150).frame_rate(240));
    network.steer(rival);
    let mut truth = BTreeMap::new();
    let mut frames = Vec::new();
    network.run_until(secs(4), |network| {
        truth.insert(server_state(network).ticks, server_state(network).players[1].x.0);
        frames.push((drawn_tick(network, player), drawn(network, player).players[1].x.0));
        false
    });
    frames.dedup_by_key(|(tick, _)| *tick);
    let leap = frames.windows(2).map(|pair| pair[0].1.abs_diff(pair[1].1)).max();
    let miss = frames.iter().filter_map(|(tick, x)| Some(truth.get(&(*tick as u32))?.abs_diff(*x)));
    let leap = leap.unwrap();
    let miss = miss.max().unwrap();
    let stride = STRIDE.0 as u32;
    assert!(leap < stride * 3 / 2 && miss < stride * 12, "leaps {leap}, misses by {miss}");
    assert!(network.client(player).stats().rollbacks > 200);
}

#[test]
fn netsim_seats_the_crowd_that_it_is_given_and_moves_their_sticks() {
    let mut crowd = Crowd::default();
    crowd.players = Some(3);
    crowd.sticks = true;
    let report = netsim::<Toy<true>>(1, 9, Conditions::new(150, 20, 0.0), crowd).unwrap();
    assert_eq!((report.players.len(), report.desyncs, report.lost_presses), (3, 0, 0));
    assert!(report.converged && report.late_input_pct < 1.0, "{report:?}");
    assert!(report.players.iter().all(|it| it.messages_up_per_second > 40.0), "{report:?}");

    crowd.players = Some(5);
    let error = netsim::<Toy<true>>(1, 9, Conditions::new(0, 0, 0.0), crowd).unwrap_err();
    assert!(error.to_string().ends_with("1 to 4 players, not 5"), "{error}");
}

//! Keeping a client just far enough ahead of the server.

use tickwright_net::sim::{Conditions, Fault, Network, PageId};
use tickwright_net::{Feed, Link};
use tickwright_toy::Toy;

use crate::table::*;

/// How far the picture is ahead of the server, seen from outside both, just after a frame.
fn lead(network: &mut Network<Toy>, page: PageId) -> f64 {
    let before = drawn_tick(network, page);
    network.run_until(ms(40), |network| drawn_tick(network, page) != before);
    drawn_tick(network, page) - f64::from(server_state(network).ticks)
}

#[test]
fn with_no_latency_no_input_is_late() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, players) = duel(device_at(0).feed(feed));
        for player in players {
            network.mash(player);
        }
        network.run_for(secs(30));
        assert!(network.counters().inputs > 400);
        assert_eq!(network.counters().late_inputs, 0);
    }
}

#[test]
fn a_clock_a_thousandth_fast_or_slow_keeps_its_lead_for_ten_minutes() {
    for drift_ppm in [1000, -1000] {
        let (mut network, [player, _]) = duel(device_at(100).drift_ppm(drift_ppm).frame_rate(30));
        let target = lead(&mut network, player);
        for second in 0..600 {
            network.run_for(secs(1));
            let lead = lead(&mut network, player);
            assert!((lead - target).abs() <= 2.0, "{lead}, not {target}, after {second} s");
        }
    }
}

#[test]
fn the_lead_is_back_within_two_seconds_of_a_two_second_server_stall() {
    for offset_ms in (0..500).step_by(50) {
        let (mut network, [player, _]) = duel(device_at(100).drift_ppm(1000));
        network.run_for(ms(offset_ms));
        let target = lead(&mut network, player);
        network.stall_server(secs(2));
        network.run_for(secs(4));
        assert!(network.counters().dropped_ticks >= 114);
        for _ in 0..10 {
            let lead = lead(&mut network, player);
            assert!((lead - target).abs() <= 2.0, "{lead}, not {target}, at {offset_ms}");
            network.run_for(ms(200));
        }
    }
}

#[test]
fn at_the_edge_of_the_window_a_client_holds_says_so_and_sends_no_tick_twice() {
    let (mut network, [player, _]) = duel(device_at(100));
    network.stall_server(secs(3));
    for _ in 0..14 {
        tap(&mut network, player);
        network.run_for(ms(200));
    }
    let client = network.client(player);
    let ahead = drawn_tick(&network, player) - f64::from(client.confirmed().unwrap().0.0);
    assert_eq!(ahead + f64::from(client.stats().input_delay_ticks), 60.0);
    assert_eq!(client.link(), Link::Starved);

    // The room would close a socket that repeated a tick.
    network.run_for(secs(3));
    assert_eq!((network.client(player).link(), network.log(player).dials.len()), (Link::Open, 1));
    assert_eq!(server_state(&network).players[0].tags_pressed, 14);
}

#[test]
fn the_picture_never_runs_backwards() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, _]) = duel(device_at(300).feed(feed));
        network.mash(player);
        network.stall_server(ms(700));
        let mut frames = record_frames(&mut network, player, secs(3));
        network.set_conditions(player, Conditions::new(20, 10, 10.0));
        frames.extend(record_frames(&mut network, player, secs(3)));
        network.inject(player, Fault::Stall(secs(2)));
        frames.extend(record_frames(&mut network, player, secs(4)));
        assert!(frames.is_sorted_by(|a, b| a.0 <= b.0), "{feed:?}");
    }
}

#[test]
fn inputs_are_in_time_again_soon_after_the_trip_gets_longer() {
    let (mut network, [player, _]) = duel(device_at(30));
    network.mash(player);
    network.run_for(secs(5));
    network.set_conditions(player, Conditions::new(250, 0, 0.0));
    network.run_for(secs(4));
    let late = network.counters().late_inputs;
    network.run_for(secs(10));
    assert!(late > 0);
    assert_eq!(network.counters().late_inputs, late);
}

#[test]
fn ping_is_measured_and_input_delay_follows_it_from_0_to_3_ticks() {
    for (rtt_ms, delay) in [(0, 0), (35, 1), (70, 2), (110, 3), (400, 3)] {
        let (mut network, [player, _]) = duel(device_at(rtt_ms));
        network.mash(player);
        network.run_for(secs(8));
        let stats = network.client(player).stats();
        assert!((stats.ping_ms.unwrap() - f64::from(rtt_ms)).abs() < 9.0, "{rtt_ms}: {stats:?}");
        assert_eq!(stats.input_delay_ticks, delay, "{rtt_ms}");
    }
}

#[test]
fn a_player_may_set_the_input_delay_up_to_a_quarter_of_a_second() {
    let (mut network, [player, _]) = duel(device_at(150));
    for (asked, given) in [(Some(0), 0), (Some(6), 6), (Some(99), 15), (None, 3)] {
        network.act(player, |client| client.set_input_delay(asked));
        network.run_for(secs(2));
        let tick = drawn_tick(&network, player) as u32;
        let before = server_state(&network).clone();
        tap(&mut network, player);
        network.run_for(secs(1));
        let landed = server_state(&network).players[0].last_tag_tick;
        assert_ne!(landed, before.players[0].last_tag_tick);
        assert!((given..=given + 1).contains(&(landed.unwrap() - tick)), "{asked:?}");
        assert_eq!(network.client(player).stats().input_delay_ticks, given);
    }
    assert_eq!(network.counters().late_inputs, 0);
}

//! Predicting ahead, and putting it right.

use tickwright_core::{Game, Rng};
use tickwright_net::RoomSpec;
use tickwright_net::sim::{Conditions, Device, Fault, Network};
use tickwright_toy::{Pad, STRIDE};

use crate::games::Tally;
use crate::table::*;

#[test]
fn a_press_shows_within_the_input_delay_on_a_bad_network() {
    let (mut network, [player, other]) = duel(Device::on(Conditions::new(150, 20, 0.0)));
    network.mash(other);
    let mut rng = Rng::new(1);
    for count in 1..=100 {
        network.run_for(ms(100 + u64::from(rng.below(100))));
        let pressed_at = network.now();
        tap(&mut network, player);
        assert!(
            network.run_until(secs(1), |it| drawn(it, player).players[0].tags_pressed == count)
        );
        // The delay, the press's own tick, and the wait for a frame.
        assert!(network.now() - pressed_at <= secs(3 + 1 + 1) / 60 + ms(5), "press {count}");
    }
}

#[test]
fn only_a_change_is_sent_and_at_once_and_an_idle_player_sends_two_heartbeats_a_second() {
    let (mut network, [player, _]) = duel(device_at(100));
    let sent = |network: &Network<_>| network.client(player).stats().messages_up;
    let before = sent(&network);
    for _ in 0..600 {
        network.hold(player, pad(|pad| pad.right = true));
        assert!(sent(&network) > before);
        network.run_for(secs(1) / 60);
    }
    assert!((19..=21).contains(&(sent(&network) - before)));
    assert_eq!(network.counters().inputs, 1);
    assert!(server_state(&network).players[0].x > STRIDE * 590);
}

#[test]
fn there_is_a_rollback_for_each_misprediction_and_no_other() {
    let (mut network, [busy, quiet]) = duel(device_at(150));
    network.mash(busy);
    network.run_for(secs(10));
    network.heal();
    network.run_for(secs(1));
    let [busy, quiet] = [busy, quiet].map(|page| network.client(page).stats());
    assert_eq!((busy.rollbacks, busy.desyncs, quiet.desyncs), (0, 0, 0));
    assert_eq!(u64::from(quiet.rollbacks), network.counters().inputs);
}

#[test]
fn a_rollback_is_about_a_round_trip_deep_less_the_input_delay() {
    let (mut network, [busy, quiet]) = duel(device_at(200));
    network.mash(busy);
    network.run_for(secs(10));
    let depths: Vec<_> = network.log(quiet).rollbacks.keys().collect();
    assert!(!depths.is_empty() && depths.iter().all(|it| it.abs_diff(12 - 3) <= 2), "{depths:?}");
}

#[test]
fn a_late_tap_is_still_a_press_and_a_release_and_is_no_desync() {
    let (mut network, [player, _]) = duel(device_at(100));
    network.inject(player, Fault::Stall(ms(600)));
    tap(&mut network, player);
    assert!(network.converge());
    let walker = &server_state(&network).players[0];
    let stats = network.client(player).stats();
    assert_eq!((walker.tags_pressed, walker.tags_released), (1, 1));
    assert_eq!((network.counters().late_inputs, stats.late_inputs, stats.desyncs), (2, 2, 0));
    assert!(stats.rollbacks > 0);
    assert_eq!(drawn(&network, player).players[0], *walker);
}

#[test]
fn a_correction_is_eased_into_the_picture_and_not_into_the_state() {
    let (mut network, [walker, watcher]) = duel(device_at(200));
    network.hold(walker, pad(|pad| pad.right = true));
    let frames = record_frames(&mut network, watcher, secs(1));
    let xs: Vec<i32> = frames.iter().map(|(_, toy)| toy.players[0].x.0).collect();
    let longest = xs.windows(2).map(|xs| xs[1] - xs[0]).max().unwrap();
    assert!(network.client(watcher).stats().rollback_ticks >= 8, "a jump would be 8 strides");
    assert!(longest > STRIDE.0 && longest <= 4 * STRIDE.0, "{xs:?}");

    let (tick, _) = frames.last().unwrap();
    let ahead = (tick - f64::from(server_state(&network).ticks)) * f64::from(STRIDE.0);
    assert_eq!(xs[xs.len() - 1], server_state(&network).players[0].x.0 + ahead.round() as i32);
    network.hold(walker, Pad::default());
    assert!(network.converge());
    assert_eq!(network.client(watcher).stats().desyncs, 0);
}

#[test]
fn tick_numbers_pass_65536() {
    let (mut network, players) = duel(device_at(100).frame_rate(2));
    assert!(network.run_until(secs(1200), |network| server_state(network).ticks > 65_300));
    for player in players {
        network.mash(player);
    }
    network.run_for(secs(4));
    network.inject(players[0], Fault::Reload);
    network.run_for(secs(4));
    network.heal();
    assert!(network.converge());
    assert!(network.counters().inputs > 80);
    assert_eq!((network.counters().late_inputs, network.log(players[1]).lost_presses), (0, 0));
    assert!(players.iter().all(|&player| network.log(player).desyncs.is_empty()));
}

#[test]
fn slow_and_fast_tick_rates_are_played_as_well() {
    fn play<G: Game>() {
        let device = Device::on(Conditions::new(150, 20, 0.0));
        let (mut network, players) = duel_in(RoomSpec::<G>::default(), device);
        for player in players {
            network.mash(player);
        }
        network.run_for(secs(20));
        network.heal();
        assert!(network.converge(), "{}", G::TICK_RATE);
        for log in players.map(|player| network.log(player)) {
            assert_eq!((log.dials.len(), log.desyncs.len()), (1, 0), "{}", G::TICK_RATE);
        }
        let counters = network.counters();
        assert!(counters.late_inputs * 20 < counters.inputs, "{}: {counters:?}", G::TICK_RATE);
    }
    play::<Tally<1>>();
    play::<Tally<10>>();
    play::<Tally<240>>();
}

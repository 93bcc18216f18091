//! Drawing between snapshots, and spectators.

use tickwright_net::sim::{Conditions, Device, Fault, Network};
use tickwright_net::{ClientError, CloseReason, Feed, Link, Pacing, RoomSpec};
use tickwright_toy::{STRIDE, Toy};

use crate::bench::{Bench, controls};
use crate::table::*;

#[test]
fn snapshots_come_at_the_snapshot_rate() {
    for rate in [30, 20, 60] {
        let mut pacing = Pacing::default();
        pacing.snapshot_rate = rate;
        let mut bench = Bench::<Toy>::new(RoomSpec::default(), pacing);
        for peer in 0..2 {
            bench.sit(peer, Feed::Snapshots);
        }
        bench.wake(1);
        bench.take(0);
        bench.wake(60);
        assert_eq!(bench.take(0).len(), rate as usize);
    }
}

#[test]
fn a_walk_is_drawn_exactly_between_snapshots_on_either_side_of_zero() {
    for direction in [1, -1] {
        let (mut network, [player, _]) = duel(device_at(80).feed(Feed::Snapshots).frame_rate(144));
        network.hold(player, pad(|pad| (pad.right, pad.left) = (direction > 0, direction < 0)));
        network.run_for(secs(1));
        let start = server_state(&network).ticks;
        let x = server_state(&network).players[0].x.0;
        let frames = record_frames(&mut network, player, secs(1));
        assert!(frames.len() >= 144);
        for (tick, toy) in frames {
            let walked = (tick - f64::from(start)) * f64::from(direction * STRIDE.0);
            assert!((f64::from(toy.players[0].x.0 - x) - walked).abs() <= 0.5);
            // What the game does not blend is the earlier snapshot's.
            assert_eq!(toy.ticks, tick as u32 / 2 * 2);
        }
    }
}

#[test]
fn past_the_newest_snapshot_the_picture_holds_and_reports_starvation() {
    let (mut network, [player, _]) = duel(device_at(80).feed(Feed::Snapshots));
    network.hold(player, pad(|pad| pad.right = true));
    network.run_for(secs(1));
    network.inject(player, Fault::Stall(secs(1)));
    network.run_for(ms(900));
    let client = network.client(player);
    let (tick, newest) = client.confirmed().unwrap();
    assert_eq!((drawn_tick(&network, player), drawn(&network, player)), (tick.0.into(), newest));
    assert_eq!((client.link(), client.stats().starvations), (Link::Starved, 1));

    network.run_for(ms(400));
    assert_eq!(network.client(player).link(), Link::Open);
    assert!(f64::from(server_state(&network).ticks) - drawn_tick(&network, player) < 10.0);
}

#[test]
fn jitter_alone_does_not_starve_the_picture() {
    let (mut network, [player, _]) =
        duel(Device::on(Conditions::new(150, 20, 0.0)).feed(Feed::Snapshots));
    network.run_for(secs(30));
    assert_eq!(network.client(player).stats().starvations, 0);
}

#[test]
fn a_client_that_never_draws_keeps_only_the_newest_64_snapshots() {
    let mut bench = Bench::<Toy>::playing();
    let mut client = tickwright_net::Client::<Toy>::new(Feed::Snapshots);
    client.poll_link(ms(0));
    bench.connect(2, None, Feed::Snapshots);
    bench.wake(401);
    for message in bench.take(2).iter() {
        client.handle_message(ms(0), message);
    }
    assert_eq!(client.frame().unwrap().view.ticks, bench.tick() - 63 * 2);
}

#[test]
fn spectators_who_came_at_different_times_are_sent_the_same_bytes() {
    let mut bench = Bench::<Toy>::playing();
    bench.send(0, &controls(10, 2, 0));
    for spectator in 2..5 {
        bench.connect(spectator, None, Feed::Inputs);
        bench.wake(3);
    }
    for spectator in 2..5 {
        drop(bench.take(spectator));
    }
    bench.send(1, &controls(25, 4, 0));
    bench.wake(20);
    let first = bench.take(2);
    assert_eq!(first.len(), 10);
    assert_eq!([bench.take(3), bench.take(4)], [first.clone(), first]);
}

#[test]
fn a_spectator_may_come_before_during_or_after_the_match() {
    let mut network = Network::new(1, lasting::<false>(300)).unwrap();
    let first = network.join(0, device_at(50)).unwrap();
    let early = network.watch(device_at(50));
    network.run_for(secs(20));
    network.join(0, device_at(50)).unwrap();
    network.hold(first, pad(|pad| pad.left = true));
    network.run_for(secs(2));
    let during = network.watch(device_at(50));
    network.run_for(secs(5));
    let late = network.watch(device_at(50));
    assert!(network.converge());
    for page in [early, during, late] {
        assert_eq!(drawn(&network, page), server_state(&network));
        assert_eq!(network.client(page).stats().feed, Feed::Snapshots);
        assert_eq!(network.log(page).dials.len(), 1);
    }
}

#[test]
fn a_spectator_cannot_play() {
    let (mut network, _) = duel(device_at(50));
    let spectator = network.watch(device_at(50));
    network.mash(spectator);
    assert!(network.converge());
    assert_eq!(network.act(spectator, |client| client.command(&1)), Err(ClientError::NotPlaying));
    assert_eq!(network.counters().inputs, 0);

    let mut bench = Bench::<Toy>::playing();
    bench.connect(2, None, Feed::Snapshots);
    bench.send(2, &controls(10, 4, 0));
    assert_eq!(bench.reason(2), Some(CloseReason::BadMessage));
}

//! Play over WebTransport, and the moves between it and the WebSocket.

use tickwright_core::Presence;
use tickwright_net::Transport::{self, Auto, WebSocket, WebTransport};
use tickwright_net::sim::{
    Conditions, Crowd, Device, Fault, NetsimReport, Network, PageId, netsim,
};
use tickwright_net::{CloseReason, Feed, Link};
use tickwright_toy::Toy;

use crate::table::*;

fn report(seed: u64, transport: Transport, conditions: Conditions) -> NetsimReport {
    let mut crowd = Crowd::default();
    crowd.players = Some(2);
    crowd.transport = transport;
    netsim::<Toy>(seed, 120, conditions, crowd).unwrap()
}

fn device(transport: Transport, loss_pct: f64) -> Device {
    Device::on(Conditions::new(150, 20, loss_pct)).transport(transport)
}

fn mashing(device: Device) -> (Network<Toy>, PageId) {
    let (mut network, players) = duel(device);
    for player in players {
        network.mash(player);
    }
    (network, players[0])
}

fn transport_of(network: &Network<Toy>, page: PageId) -> Transport {
    network.client(page).stats().transport
}

#[test]
fn five_percent_of_loss_plays_nearly_as_a_clean_link_does() {
    for seed in 1..=5 {
        let clean = report(seed, WebSocket, Conditions::new(150, 20, 0.0));
        let lossy = report(seed, WebTransport, Conditions::new(150, 20, 5.0));
        assert!(lossy.late_input_pct < 1.0 && lossy.rollback_ticks_p99 <= 12, "{lossy:?}");
        assert!(lossy.input_lead_ticks <= clean.input_lead_ticks + 1.0, "{lossy:?}");
        assert_eq!((lossy.lost_presses, lossy.desyncs, lossy.converged), (0, 0, true));
    }
}

#[test]
fn a_clean_link_sends_few_repeats_and_a_lossy_one_many() {
    let repeat_pct = |loss| report(1, WebTransport, Conditions::new(150, 20, loss)).repeat_pct;
    assert!(repeat_pct(0.0) < 5.0 && repeat_pct(5.0) > 40.0);
}

#[test]
fn snapshots_keep_coming_through_loss() {
    let starvations = |transport| {
        let (mut network, player) = mashing(device(transport, 5.0).feed(Feed::Snapshots));
        let before = network.client(player).stats().starvations;
        network.run_for(secs(60));
        network.client(player).stats().starvations - before
    };
    assert!(starvations(WebTransport) <= 2 && starvations(WebSocket) > 40);
}

#[test]
fn auto_moves_only_a_link_that_loses_packets() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, player) = mashing(device(Auto, 0.0).feed(feed));
        for _ in 0..3 {
            network.inject(player, Fault::Hide(secs(3)));
            network.run_for(secs(5));
            network.stall_server(ms(300));
            network.run_for(secs(5));
        }
        assert_eq!(network.client(player).stats().datagrams_up, 0);

        network.set_conditions(player, Conditions::new(150, 20, 5.0));
        assert!(network.run_until(secs(10), |it| transport_of(it, player) == WebTransport));
        network.run_for(secs(20));
        let loss_pct = network.client(player).stats().loss_pct.unwrap();
        assert!((2.0..10.0).contains(&loss_pct), "{loss_pct}");
    }
}

#[test]
fn when_udp_stops_play_goes_on_with_no_pause_absence_or_lost_press_and_later_moves_again() {
    for (step, is_idle) in (0..12).zip([false, true].into_iter().cycle()) {
        let (mut network, [player, other]) = duel(device(WebTransport, 0.0));
        if !is_idle {
            network.mash(player);
            network.mash(other);
        }
        network.run_for(secs(3) + ms(step * 43));
        assert_eq!(transport_of(&network, player), WebTransport);

        network.inject(player, Fault::BlockUdp(secs(20)));
        let is_disturbed = |network: &Network<Toy>| {
            let presence = network.client(other).room().unwrap().seats[0].presence;
            presence != Presence::Present || network.client(player).link() != Link::Open
        };
        assert!(!network.run_until(secs(5), is_disturbed));
        assert_eq!(transport_of(&network, player), WebSocket);
        assert!(!network.run_until(secs(40), is_disturbed));
        assert_eq!(transport_of(&network, player), WebTransport);
        assert_eq!((network.log(player).lost_presses, network.log(player).dials.len()), (0, 1));
    }
}

#[test]
fn a_network_with_no_udp_just_plays() {
    let (mut network, player) = mashing(device(WebTransport, 0.0));
    network.inject(player, Fault::BlockUdp(secs(1000)));
    network.inject(player, Fault::Reload);
    network.run_for(secs(120));
    let stats = network.client(player).stats();
    assert_eq!((stats.transport, stats.datagrams_up, stats.late_inputs), (WebSocket, 0, 0));
}

#[test]
fn a_farewell_and_its_answer_get_through_though_every_datagram_is_lost() {
    let (mut network, player) = mashing(device(WebTransport, 0.0));
    network.inject(player, Fault::BlockUdp(secs(10)));
    network.act(player, |client| client.leave());
    network.run_for(ms(250));
    assert_eq!(closed(&mut network, player).reason, CloseReason::Left);
}

#[test]
fn a_restarted_server_is_reached_by_datagrams_again() {
    let (mut network, player) = mashing(device(WebTransport, 5.0));
    network.crash(ms(100), secs(1)).unwrap();
    assert_eq!(transport_of(&network, player), WebSocket);
    assert!(network.run_until(secs(5), |it| transport_of(it, player) == WebTransport));
}

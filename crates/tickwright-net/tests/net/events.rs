//! What a scene hears, and how often.

use std::collections::BTreeMap;

use tickwright_core::Seat;
use tickwright_net::EventStatus::{self, Cancelled, Confirmed, Predicted};
use tickwright_net::sim::{Conditions, Device, Fault, Network, PageId};
use tickwright_net::{ClientError, Feed, Phase, RoomSpec};
use tickwright_toy::{Event, Toy};

use crate::games::Tally;
use crate::table::*;

const ONCE: [(EventStatus, bool); 2] = [(Predicted, true), (Confirmed, false)];

fn heard(network: &Network<Toy>, page: PageId) -> Vec<(EventStatus, bool)> {
    network.log(page).notices.iter().map(|notice| (notice.status, notice.first)).collect()
}

#[test]
fn a_hit_simulated_three_times_sounds_once() {
    let (mut network, [player, other]) = duel(device_at(300));
    for right in [true, false, true, false] {
        network.hold(other, pad(|pad| pad.right = right));
        network.run_for(ms(40));
    }
    tap(&mut network, player);
    network.run_until(secs(1), |network| !network.log(player).notices.is_empty());
    let before = network.client(player).stats().rollbacks;
    network.run_for(secs(1));
    assert!(network.client(player).stats().rollbacks >= before + 2);
    assert_eq!(heard(&network, player), ONCE);
}

#[test]
fn a_hit_first_found_while_resimulating_sounds_once() {
    let (mut network, [player, other]) = duel(device_at(300));
    // The other walks out of reach and stops, and then comes back unforeseen.
    network.hold(other, pad(|pad| pad.right = true));
    network.run_for(ms(900));
    network.hold(other, pad(|_| ()));
    network.run_for(secs(1));
    network.hold(other, pad(|pad| pad.left = true));
    network.run_for(ms(150));
    tap(&mut network, player);
    network.run_for(ms(120));
    assert_eq!(
        (drawn(&network, player).players[0].tags_pressed, heard(&network, player)),
        (1, vec![])
    );
    network.run_for(secs(1));
    assert_eq!(heard(&network, player), ONCE);
}

#[test]
fn a_hit_that_did_not_happen_is_cancelled() {
    let (mut network, [player, other]) = duel(device_at(300));
    network.hold(other, pad(|pad| pad.right = true));
    network.run_for(ms(770));
    network.hold(other, pad(|_| ()));
    network.run_for(secs(1));
    network.hold(other, pad(|pad| pad.right = true));
    network.run_for(ms(150));
    tap(&mut network, player);
    network.run_for(secs(1));
    assert_eq!(heard(&network, player), [(Predicted, true), (Cancelled, false)]);
    assert_eq!(heard(&network, other), [(Confirmed, true); 0]);
}

#[test]
fn the_end_is_announced_only_when_the_server_has_confirmed_it() {
    let (mut network, [player, _]) = duel_in(lasting::<false>(240), device_at(300));
    network.run_until(secs(3), |network| !network.log(player).notices.is_empty());
    assert_eq!(network.log(player).notices[0].event, Event::Finished);
    assert_eq!(network.room().phase(), Phase::Playing);
    assert_eq!(network.client(player).room().unwrap().result, None);
    network.run_for(secs(1));
    assert_eq!(heard(&network, player), ONCE);
    assert!(network.client(player).room().unwrap().result.is_some());
}

#[test]
fn a_press_or_command_that_a_stall_makes_late_still_sounds_once() {
    for stall_ms in [100, 400, 900] {
        let (mut network, [player, other]) = duel(device_at(100));
        network.inject(player, Fault::Stall(ms(stall_ms)));
        network.inject(other, Fault::Stall(ms(stall_ms)));
        tap(&mut network, player);
        network.act(other, |client| client.command(&5)).unwrap();
        network.run_for(secs(3));
        for page in [player, other] {
            let heard = heard(&network, page);
            assert_eq!(heard.iter().filter(|(_, first)| *first).count(), 2, "{stall_ms} {heard:?}");
            assert_eq!(heard.len(), 3, "{stall_ms} {heard:?}");
        }
    }
}

#[test]
fn on_a_lossy_network_every_event_is_confirmed_once_and_every_prediction_is_resolved() {
    let device = Device::on(Conditions::new(150, 20, 5.0));
    let (mut network, players) = duel_in(RoomSpec::<Tally>::default(), device);
    let spectator = network.watch(device_at(50));
    network.run_for(secs(1));
    for player in players {
        network.mash(player);
    }
    network.run_for(secs(40));
    network.heal();
    assert!(network.converge());

    let confirmed = |page| {
        let notices = network.log(page).notices.iter().filter(|it| it.status == Confirmed);
        notices.map(|it| (it.tick, it.event)).collect::<Vec<_>>()
    };
    assert!(confirmed(spectator).len() > 10);
    for player in players {
        assert_eq!(confirmed(player), confirmed(spectator));
        let mut stories = BTreeMap::<_, Vec<_>>::new();
        for notice in &network.log(player).notices {
            stories.entry(notice.id).or_default().push((notice.status, notice.first));
        }
        let endings = [&ONCE[..], &[(Confirmed, true)], &[(Predicted, true), (Cancelled, false)]];
        assert!(stories.values().all(|story| endings.contains(&&story[..])), "{stories:?}");
    }
}

#[test]
fn commands_arrive_once_and_in_order_and_a_flood_is_refused_at_the_client() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, other]) = duel(device_at(100).feed(feed));
        let results =
            network.act(player, |client| (0..17).map(|n| client.command(&n)).collect::<Vec<_>>());
        assert_eq!(results.iter().position(Result::is_err), Some(16));
        assert_eq!(results[16], Err(ClientError::TooManyCommands));
        network.run_for(secs(3));
        let said: Vec<_> = network.log(other).notices.iter().map(|it| it.event.clone()).collect();
        assert_eq!(said, (0..16).map(|word| Event::Said { by: Seat(0), word }).collect::<Vec<_>>());
        assert_eq!(network.client(player).stats().rollbacks, 0);
    }
}

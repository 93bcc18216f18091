//! Frame rates and hidden tabs.

use tickwright_core::{InputFrame, Presence};
use tickwright_net::sim::{Fault, Network};
use tickwright_net::{ClientError, Feed, Link, RoomSpec};
use tickwright_toy::Toy;

use crate::table::*;

#[test]
fn ten_seconds_are_600_ticks_at_any_frame_rate() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        for frame_rate in [30, 60, 144, 240] {
            let (mut network, [player, _]) = duel(device_at(60).feed(feed).frame_rate(frame_rate));
            let before = drawn_tick(&network, player);
            network.run_for(secs(10));
            let ticks = drawn_tick(&network, player) - before;
            assert!((ticks - 600.0).abs() <= 1.0, "{ticks} at {frame_rate} on {feed:?}");
        }
    }
}

#[test]
fn a_tab_hidden_for_90_seconds_stays_connected_and_comes_back_without_a_burst() {
    for feed in [Feed::Inputs, Feed::Snapshots] {
        let (mut network, [player, other]) = duel(device_at(60).feed(feed));
        network.inject(player, Fault::Hide(secs(90)));
        for _ in 0..450 {
            tap(&mut network, other);
            network.run_for(ms(200));
            assert_eq!(server_state(&network).players[0].presence, Presence::Present);
        }
        network.run_for(ms(17));
        assert!(
            (drawn_tick(&network, player) - f64::from(server_state(&network).ticks)).abs() < 8.0
        );
        assert!(network.log(player).notices.len() <= 3, "only the last half second is heard");
        let frames = record_frames(&mut network, player, secs(1));
        assert!(frames.windows(2).all(|pair| pair[1].0 - pair[0].0 < 1.1));
        assert_eq!(
            (network.log(player).dials.len(), network.client(player).link()),
            (1, Link::Open)
        );
    }
}

#[test]
fn a_hidden_tab_keeps_its_place_in_a_waiting_room() {
    let mut network = Network::<Toy>::new(1, RoomSpec::default()).unwrap();
    let player = network.join(0, device_at(60)).unwrap();
    network.inject(player, Fault::Hide(secs(90)));
    network.run_for(secs(89));
    assert_eq!((network.log(player).dials.len(), network.client(player).link()), (1, Link::Open));
}

#[test]
fn a_frame_of_named_controls_is_held_and_an_unknown_name_is_refused() {
    let (mut network, [player, _]) = duel(device_at(60));
    let mut frame = InputFrame::default();
    frame.buttons.insert("tag".into(), true);
    assert_eq!(network.act(player, |client| client.sample(&frame)), Ok(()));
    frame.buttons.insert("jump".into(), true);
    let refused = network.act(player, |client| client.sample(&frame));
    assert_eq!(refused, Err(ClientError::UnknownControl("jump".into())));
    network.run_for(secs(1));
    let walker = &server_state(&network).players[0];
    assert_eq!((walker.tags_pressed, walker.tags_released), (1, 0));
}

//! A game that narrows what each viewer sees.

use tickwright_net::sim::Network;
use tickwright_net::{Feed, Player, RoomSpec};

use crate::bench::{Bench, controls, part, ticket};
use crate::games::{Cards, Key};
use crate::table::*;

/// All that seat 0, seat 1 and a spectator are sent when seat 0 has this secret.
fn traffic(secret: u8) -> [Vec<Vec<u8>>; 3] {
    let mut bench = Bench::<Cards>::empty();
    let mut player = Player::new(ticket(0));
    player.options = secret.into();
    bench.room.join(ms(0), player).unwrap();
    bench.connect(0, Some(ticket(0)), Feed::Inputs);
    bench.sit(1, Feed::Inputs);
    bench.wake(30);
    bench.connect(2, None, Feed::Inputs);
    bench.send(0, &controls(40, 1, 0));
    bench.send(0, &part(3, 45, &[1, secret * 2]));
    // Asking for a whole state, or for the seat anew, must not bring more than a view.
    bench.send(1, &[4]);
    bench.wake(100);
    let before = bench.take(1);
    bench.connect(3, Some(ticket(1)), Feed::Inputs);
    bench.send(3, &[4]);
    bench.wake(30);
    assert_eq!((bench.state().presses, bench.closed.len()), (1, 1));
    [bench.take(0), [before, bench.take(3)].concat(), bench.take(2)]
}

#[test]
fn not_one_byte_sent_to_others_depends_on_a_secret() {
    let ([owner, other, spectator], changed) = (traffic(1), traffic(2));
    assert!(other.len() > 70 && spectator.len() > 60);
    assert_ne!(owner, changed[0]);
    assert_eq!([other, spectator], changed[1..]);
}

#[test]
fn each_seat_sees_its_own_secret_and_hears_its_own_events() {
    let mut network = Network::<Cards>::new(1, RoomSpec::default()).unwrap();
    let [a, b] = [11, 22].map(|secret| network.join(secret, at(50)).unwrap());
    let spectator = network.watch(at(50));
    network.run_for(secs(1));
    network.hold(a, Key { down: true, ..Key::default() });
    assert!(network.converge());
    let seen = [a, b, spectator].map(|page| {
        let (cards, notices) = (drawn(&network, page), network.log(page).notices.len());
        assert_eq!((cards.presses, network.client(page).stats().feed), (1, Feed::Snapshots));
        (cards.secrets[0] != 0, cards.secrets[1] != 0, notices)
    });
    assert_eq!(seen, [(true, false, 1), (false, true, 0), (false, false, 0)]);
}

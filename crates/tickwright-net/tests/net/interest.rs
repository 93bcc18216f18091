//! What each viewer is sent of a match with secrets.

use tickwright_core::{Game, InputFrame, Mpx, Presence, Seat, Setup, Simulation, Tick};
use tickwright_net::sim::{Conditions, Device, Fault, Network, PageId};
use tickwright_net::{Feed, Link, LocalMatch, Phase};

use crate::gallery::*;
use crate::table::*;

/// A player at each of `places`, two seconds into their match.
fn standing_at<G, const N: usize>(rules: Rules, places: [i32; N]) -> (Network<G>, [PageId; N])
where
    G: Game<Settings = Rules, Options = i32>,
{
    let mut network = Network::new(1, gallery(N as u8, rules)).unwrap();
    let device = Device::on(Conditions::new(60, 10, 0.0));
    let pages = places.map(|x| network.join(x, device).unwrap());
    network.run_for(secs(2));
    (network, pages)
}

fn seen<const DELAY: u32>(network: &Network<Gallery<24, DELAY>>, page: PageId) -> Vec<u8> {
    drawn(network, page).players.keys().map(|seat| seat.0).collect()
}

#[test]
fn settings_decide_between_full_prediction_and_secrets_and_a_crash_does_not_forget() {
    for (is_open, feed, seats) in
        [(true, Feed::Inputs, &[0, 1][..]), (false, Feed::Snapshots, &[0])]
    {
        let (mut network, [a, _]) =
            standing_at::<Gallery<24, 5>, 2>(Rules { is_open, ..Rules::default() }, [0, 1000]);
        network.run_for(secs(30));
        network.crash(ms(0), secs(1)).unwrap();
        let spectator = network.watch(device_at(20));
        assert!(network.converge());
        assert_eq!((network.client(a).stats().feed, &seen(&network, a)[..]), (feed, seats));
        let delay = network.client(spectator).room().unwrap().delay_seconds;
        assert_eq!(delay, if is_open { 0 } else { 5 });
    }
}

#[test]
fn an_event_reaches_only_its_audience() {
    let (mut network, pages) = standing_at::<Gallery, 3>(Rules::default(), [0, 200, 400]);
    network.hold(pages[0], Gun { fire: true, ..Gun::default() });
    network.run_for(secs(1));
    let hears = |page| network.log(page).notices.iter().any(|it| it.event == Noise::Bang(Seat(0)));
    assert_eq!(pages.map(hears), [true, true, false]);
}

#[test]
fn what_is_not_seen_is_neither_copied_nor_sent() {
    let cost = |trees| {
        let (network, [a, _]) =
            standing_at::<Gallery, 2>(Rules { trees, ..Rules::default() }, [0, 100]);
        (network.log(a).received_hash, TREES_COPIED.get())
    };
    assert_eq!(cost(10_000), (cost(0).0, 0));
}

#[test]
fn a_team_s_view_is_built_once_and_a_player_can_be_given_another_at_any_time() {
    let (mut network, pages) = standing_at::<Gallery, 4>(Rules::default(), [0, 100, 200, 1000]);
    let views_in_a_second = |network: &mut Network<Gallery>| {
        VIEWS_BUILT.set(0);
        network.run_for(secs(1));
        VIEWS_BUILT.get()
    };
    assert_eq!(views_in_a_second(&mut network), 4 * 30);
    for page in [pages[1], pages[2]] {
        network.act(page, |client| client.command(&Order::Follow(Seat(0)))).unwrap();
    }
    network.run_for(secs(1));
    assert_eq!(views_in_a_second(&mut network), 2 * 30);

    // Two players swap views on one tick, while a third keeps theirs.
    network.act(pages[0], |client| client.command(&Order::Follow(Seat(3)))).unwrap();
    network.act(pages[3], |client| client.command(&Order::Follow(Seat(0)))).unwrap();
    network.hold(pages[1], Gun { fire: true, ..running(5) });
    assert!(network.converge());
    assert_eq!([seen(&network, pages[0]), seen(&network, pages[3])], [vec![3], vec![0, 1, 2]]);
    let flashes = |page| network.log(page).notices.iter().any(|it| it.event == Noise::Flash);
    assert_eq!(pages.map(flashes), [false, true, false, false]);
}

#[test]
fn a_spectator_is_never_sent_a_tick_that_is_newer_than_the_delay() {
    let (mut network, [a, _]) = standing_at::<Gallery<24, 12>, 2>(Rules::default(), [0, 1000]);
    let first = network.watch(device_at(0));
    let run_behind = |network: &mut Network<Gallery<24, 12>>, seconds| {
        network.run_until(secs(seconds), |network| {
            let now = network.room().simulation().unwrap().tick();
            let sent = network.client(first).confirmed();
            assert!(sent.is_none_or(|(tick, _)| now.since(tick) >= 12 * 60));
            false
        });
    };
    run_behind(&mut network, 1);
    network.hold(a, Gun { fire: true, ..Gun::default() });
    // The wait is longer than a silent connection lasts.
    run_behind(&mut network, 10);
    assert_eq!((network.client(first).link(), network.log(first).dials.len()), (Link::Open, 1));
    assert!(network.log(first).frame.is_none() && network.log(first).notices.is_empty());
    run_behind(&mut network, 3);
    assert_eq!(
        Vec::from_iter(network.log(first).notices.iter().map(|it| it.event)),
        [Noise::Bang(Seat(0))]
    );

    network.inject(first, Fault::Reload);
    run_behind(&mut network, 1);
    assert_eq!(seen(&network, first), [0, 1]);
    network.crash(ms(0), secs(1)).unwrap();
    run_behind(&mut network, 20);
    assert!(network.converge());
}

#[test]
fn a_delayed_spectator_skips_to_the_end_with_the_result() {
    let rules = Rules { length: Some(150 * 60), ..Rules::default() };
    let (mut network, [_]) = standing_at::<Gallery<24, 90>, 1>(rules, [0]);
    let early = network.watch(device_at(20));
    assert!(network.run_until(secs(150), |network| network.room().phase() == Phase::Ended));
    let late = network.watch(device_at(20));
    network.run_for(secs(1));
    for page in [early, late] {
        assert_eq!(network.client(page).confirmed().unwrap().0, Tick(150 * 60));
        assert_eq!((drawn(&network, page).ticks, network.log(page).dials.len()), (150 * 60, 1));
    }
}

#[test]
fn a_person_alone_in_a_local_match_sees_and_hears_only_their_own_share() {
    let setup = Setup::<Gallery>::new(Rules::default(), [0, 1000, 100]);
    let mut simulation = Simulation::new(1, &setup);
    for seat in [Seat(1), Seat(2)] {
        simulation.set_presence(seat, Presence::Absent);
    }
    let mut local = LocalMatch::resume(simulation, 1);
    let fire = InputFrame { buttons: [("fire".into(), true)].into(), axes: [].into() };
    for seat in [Seat(1), Seat(2)] {
        local.sample(seat, &fire).unwrap();
    }
    local.step();
    assert_eq!(
        Vec::from_iter(local.frame().view.players.values().map(|it| it.x)),
        [0, 100].map(Mpx::px)
    );
    assert_eq!(
        Vec::from_iter(std::iter::from_fn(|| local.poll_event()).map(|it| it.event)),
        [Noise::Bang(Seat(2))]
    );
}

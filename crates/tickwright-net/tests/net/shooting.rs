//! Prediction and lag compensation in a match with secrets.

use tickwright_core::{FineAxis, Mpx, Replay, Rng, Seat, Verdict, check_determinism};
use tickwright_net::sim::{Conditions, Device, Fault, Network, PageId};
use tickwright_net::{CloseReason, EventStatus, Feed, Pacing};

use crate::bench::{Bench, part};
use crate::gallery::*;
use crate::table::*;

const FAR: Device = Device::on(Conditions::new(150, 20, 0.0));

fn duel<const LAG: u8>(rules: Rules, device: Device) -> (Network<Gallery<LAG>>, [PageId; 2]) {
    duel_in(gallery(2, rules), device)
}

fn drawn_x<const LAG: u8>(network: &Network<Gallery<LAG>>, page: PageId, seat: u8) -> Mpx {
    drawn(network, page).players[&Seat(seat)].x
}

/// How far seat 0 moves on its own screen, from each frame to the next.
fn own_steps(network: &mut Network<Gallery>, page: PageId, milliseconds: u64) -> Vec<i32> {
    let frames = record_frames(network, page, ms(milliseconds));
    let places: Vec<_> = frames.iter().map(|(_, view)| view.players[&Seat(0)].x.0).collect();
    places.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn flashes(network: &Network<Gallery>, page: PageId) -> Vec<(EventStatus, bool)> {
    let flashes = network.log(page).notices.iter().filter(|notice| notice.event == Noise::Flash);
    flashes.map(|notice| (notice.status, notice.first)).collect()
}

fn fire<const LAG: u8>(network: &mut Network<Gallery<LAG>>, page: PageId, gun: Gun) {
    network.hold(page, Gun { fire: true, ..gun });
    network.hold(page, gun);
}

#[test]
fn own_movement_shows_on_the_next_frame_and_another_s_after_the_round_trip() {
    let (mut network, [a, b]) = duel::<24>(Rules::default(), FAR);
    let stats = network.client(a).stats();
    assert_eq!((stats.feed, stats.input_delay_ticks), (Feed::Snapshots, 0));
    for run in [127, -127].repeat(10) {
        let before = [a, b].map(|page| drawn_x(&network, page, 0));
        network.hold(a, running(run));
        assert!(network.run_until(ms(17), |network| drawn_x(network, a, 0) != before[0]));
        assert!(!network.run_until(ms(150), |network| drawn_x(network, b, 0) != before[1]));
        network.hold(a, running(0));
        network.run_for(ms(711));
    }
}

#[test]
fn an_undisturbed_player_is_never_pulled_back() {
    let (mut network, [a, _]) = duel::<24>(Rules::default(), FAR);
    network.hold(a, running(127));
    let steps = own_steps(&mut network, a, 3000);
    assert!(steps[1..].iter().all(|step| (3700..=4300).contains(step)), "{steps:?}");
    network.hold(a, running(0));
    network.run_for(ms(17));
    let stopped_at = drawn_x(&network, a, 0);
    assert!(own_steps(&mut network, a, 1000).iter().all(|step| *step == 0));
    assert_eq!(server_state(&network).players[&Seat(0)].x, stopped_at);
}

#[test]
fn what_could_not_be_predicted_is_eased_in() {
    let (mut network, [a, b]) = duel::<24>(Rules::default(), FAR);
    network.act(b, |client| client.command(&Order::Shove(Seat(0)))).unwrap();
    let steps = own_steps(&mut network, a, 1000);
    assert_eq!(steps.iter().sum::<i32>(), SHOVE.0);
    assert!(steps.iter().all(|step| (0..=SHOVE.0 / 3).contains(step)), "{steps:?}");
}

#[test]
fn an_own_effect_plays_at_once_and_one_for_many_when_the_server_says() {
    let (mut network, [a, b]) = duel::<24>(Rules::default(), FAR);
    fire(&mut network, a, Gun::default());
    network.run_for(ms(34));
    assert_eq!(flashes(&network, a), [(EventStatus::Predicted, true)]);
    network.run_for(secs(1));
    assert_eq!(flashes(&network, a)[1..], [(EventStatus::Confirmed, false)]);
    for page in [a, b] {
        let bangs = network.log(page).notices.iter().filter(|it| it.event == Noise::Bang(Seat(0)));
        assert_eq!(Vec::from_iter(bangs.map(|it| it.status)), [EventStatus::Confirmed]);
    }
    assert_eq!(flashes(&network, b), []);
}

#[test]
fn each_own_effect_plays_once_though_packets_are_lost() {
    let (mut network, [a, _]) =
        duel::<24>(Rules::default(), Device::on(Conditions::new(150, 20, 3.0)));
    for shot in 0..200 {
        if shot % 5 == 0 {
            network.inject(a, Fault::Stall(ms(200 + shot)));
        }
        fire(&mut network, a, Gun::default());
        network.run_for(secs(1));
    }
    network.run_for(secs(2));
    let played = flashes(&network, a).iter().filter(|(_, first)| *first).count();
    assert_eq!(played as u32, server_state(&network).players[&Seat(0)].shots);
    let notices = network.log(a).notices.iter();
    assert_eq!(notices.filter(|it| it.first && it.event == Noise::Click).count(), 200);
}

/// How many of 500 shots hit, each aimed dead on a target that dodges, as the shooter last drew it.
fn hits<const LAG: u8>(device: Device) -> u32 {
    let (mut network, [shooter, target]) = duel::<LAG>(Rules::default(), device);
    let mut rng = Rng::new(1);
    for _ in 0..500 {
        let is_right_of_middle = server_state(&network).players[&Seat(1)].x > Mpx::ZERO;
        network.hold(target, running(if is_right_of_middle { -127 } else { 127 }));
        network.run_for(ms((170 + rng.below(200)).into()));
        let aim = FineAxis::from_fraction(
            f64::from(drawn_x(&network, shooter, 1).0) / f64::from(REACH.0),
        );
        fire(&mut network, shooter, Gun { aim, ..Gun::default() });
    }
    network.run_for(secs(1));
    let Shooter { shots, hits, .. } = server_state(&network).players[&Seat(0)];
    assert_eq!(shots, 500);
    hits
}

#[test]
fn shots_aimed_dead_on_hit_with_compensation_and_mostly_miss_without() {
    let [with, at_30_frames, without] =
        [hits::<24>(FAR), hits::<24>(FAR.frame_rate(30)), hits::<0>(FAR)];
    println!("of 500: {with} with compensation, {at_30_frames} at 30 frames, {without} without");
    assert!(with >= 495 && at_30_frames >= 495 && without < 100);
}

/// A room that has been sent `claim` and a shot for `fire_tick`, when its next tick was 58.
fn after_shot(rules: Rules, claim: &[u8], fire_tick: u32) -> Bench<Gallery> {
    let mut bench = Bench::<Gallery>::new(gallery(1, rules), Pacing::default());
    bench.sit(0, Feed::Snapshots);
    bench.wake(59);
    bench.send(0, &[claim, &part(2, fire_tick, &[1, 0, 0, 0])].concat());
    bench.wake(10);
    bench
}

#[test]
fn a_claim_of_lag_gains_no_more_than_the_bound() {
    let lag = |rules, tick, claim| {
        let shooter = after_shot(rules, &part(9, tick, &[claim]), tick).state().players[&Seat(0)];
        assert_eq!(shooter.shots, 1);
        shooter.greatest_lag
    };
    let secret = Rules::default();
    assert_eq!([9, 24, 25, 255].map(|claim| lag(secret, 60, claim)), [9, 24, 24, 24]);
    // A press that is 3 ticks late is judged by the same picture, and one from long ago is not.
    assert_eq!([lag(secret, 55, 9), lag(secret, 0, 0)], [12, 24]);
    let press_and_release = [part(9, 50, &[9]), part(2, 50, &[1, 0, 0, 0]), part(9, 56, &[9])];
    let tap = after_shot(secret, &press_and_release.concat(), 56);
    assert_eq!(tap.state().players[&Seat(0)].greatest_lag, 17);
    assert_eq!(lag(Rules { is_open: true, ..secret }, 60, 9), 0);
    let too_early = after_shot(secret, &part(9, 500, &[9]), 60);
    assert_eq!(too_early.reason(0), Some(CloseReason::BadMessage));
}

#[test]
fn a_match_with_lag_verifies_after_a_crash_that_goes_on_from_a_checkpoint() {
    let (mut network, pages) = duel::<24>(Rules { length: Some(2400), ..Rules::default() }, FAR);
    pages.into_iter().for_each(|page| network.mash(page));
    network.run_for(secs(32));
    assert!(server_state(&network).players[&Seat(0)].greatest_lag > 9);
    network.crash(ms(250), secs(1)).unwrap();
    assert!(network.run_until(secs(30), |network| !network.replays().is_empty()));
    let replay = network.replays()[0].1.clone();
    assert_eq!(replay[4], 2);
    assert!(matches!(Replay::verify::<Gallery>(replay).verdict, Verdict::Ok(_, Some(_))));
    assert_eq!(check_determinism::<Gallery>(1, 300), Ok(()));
}

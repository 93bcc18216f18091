//! Break the network and crash the server at random, heal it, and demand agreement.

use std::ops::Range;
use std::panic::catch_unwind;

use tickwright_core::{Ending, Game, Replay, Rng, Seat, Verdict};
use tickwright_net::sim::{Conditions, Device, Fault, Network};
use tickwright_net::{Feed, RoomSpec, Transport};

use crate::gallery::{Gallery, Order, Rules, gallery};
use crate::table::*;

fn conditions(rng: &mut Rng) -> Conditions {
    let mut conditions = Conditions::new(rng.below(400), rng.below(60), rng.below(12).into());
    conditions.burst_ms = [0, 0, 40, 200][rng.below(4) as usize];
    conditions.reorder_pct = rng.below(20).into();
    conditions.duplicate_pct = rng.below(20).into();
    conditions
}

fn transport(rng: &mut Rng) -> Transport {
    [Transport::WebSocket, Transport::WebTransport, Transport::Auto][rng.below(3) as usize]
}

fn device(rng: &mut Rng) -> Device {
    Device::on(conditions(rng))
        .feed(if rng.chance(75) { Feed::Inputs } else { Feed::Snapshots })
        .transport(transport(rng))
        .frame_rate([20, 30, 60, 75][rng.below(4) as usize])
        .drift_ppm(rng.range(-2000..=2000) as i16)
}

fn survive_toy<const DROP_IN: bool>(seed: u64) {
    survive(seed, lasting::<DROP_IN>, [0, 1, 2], |_| 1);
}

fn survive_fog(seed: u64) {
    let seats = if seed.is_multiple_of(2) { 3 } else { 17 };
    let spec = |length| gallery(seats, Rules { length: Some(length), ..Rules::default() });
    let command = |rng: &mut Rng| match Seat(rng.below(3) as u8) {
        seat if rng.chance(50) => Order::Follow(seat),
        seat => Order::Shove(seat),
    };
    survive::<Gallery<24, 2>>(seed, spec, [0, 250, 500], command);
}

/// `spec` makes a room whose matches last so many ticks. Newcomers bring the last of `options`.
fn survive<G: Game<Options: Copy>>(
    seed: u64,
    spec: impl Fn(u32) -> RoomSpec<G>,
    [first, second, newcomer]: [G::Options; 3],
    command: impl Fn(&mut Rng) -> G::Command,
) {
    let mut rng = Rng::new(seed);
    let mut network = Network::new(seed, spec(120 + rng.below(1200))).unwrap();
    let mut pages =
        Vec::from([first, second].map(|it| network.join(it, device(&mut rng)).unwrap()));
    for &page in pages.iter() {
        network.mash(page);
    }
    for _ in 0..12 {
        network.run_for(ms(rng.below(1500).into()));
        let page = *rng.pick(&pages).unwrap();
        let longest_ms = if rng.chance(15) { 12_000 } else { 2000 };
        let time = ms(rng.below(longest_ms).into());
        match rng.below(13) {
            0 => network.inject(page, Fault::Stall(time)),
            1 => network.inject(page, Fault::Cut(time)),
            2 if rng.chance(30) => network.inject(page, Fault::BlackHole(time)),
            3 => network.inject(page, Fault::Hide(time)),
            4 => network.inject(page, Fault::Reload),
            5 => network.stall_server(time),
            6 => network.set_conditions(page, conditions(&mut rng)),
            7 => network.act(page, |client| client.set_input_delay(Some(rng.below(20)))),
            8 => match network.join(newcomer, device(&mut rng)) {
                Ok(page) => {
                    network.mash(page);
                    pages.push(page);
                }
                Err(_) => pages.push(network.watch(device(&mut rng))),
            },
            9 => network.crash(ms(rng.below(251).into()), time).unwrap(),
            10 => network.inject(page, Fault::BlockUdp(time)),
            11 => network.act(page, |client| client.set_transport(transport(&mut rng))),
            _ => drop(network.act(page, |client| client.command(&command(&mut rng)))),
        }
    }
    network.heal();
    assert!(network.converge(), "the clients did not reach the server's hash");
    for page in pages {
        assert_eq!(network.act(page, |client| client.poll_status()).unwrap().closed, None);
        assert_eq!((network.client(page).stats().desyncs, network.log(page).desyncs.len()), (0, 0));
    }
    for ((id, replay), number) in network.replays().iter().zip(1..) {
        let verdict = Replay::verify::<G>(replay.clone()).verdict;
        assert!(id.number == number && matches!(verdict, Verdict::Ok(Ending::Result, _)));
    }
    assert!(network.replays().len() as u32 + 2 >= network.room().match_id().number);
}

fn run(seeds: Range<u64>, scenario: fn(u64)) {
    let failed: Vec<_> = seeds.filter(|&seed| catch_unwind(|| scenario(seed)).is_err()).collect();
    assert!(failed.is_empty(), "failed with seeds {failed:?}");
}

#[test]
fn duels_agree_after_random_faults() {
    run(0..180, survive_toy::<false>);
}

#[test]
fn drop_in_matches_agree_after_random_faults() {
    run(180..300, survive_toy::<true>);
}

#[test]
fn matches_with_secrets_agree_after_random_faults() {
    run(300..360, survive_fog);
}

use std::time::Duration;

use tickwright::{Angle, Axis, Mpx, Simulation};
use tickwright_net::RoomSpec;
use tickwright_net::sim::{Conditions, Device, Fault, Network, PageId};

use super::bot::stick;
use super::*;
use crate::Options;
use crate::Pad;
use crate::settings::{Mode, Settings};

const FAR: Device = Device::on(Conditions::new(150, 20, 0.0));
const FIRE_RIGHT: Pad = Pad { strike: true, x: REST, y: REST, aim_x: Axis::MAX, aim_y: REST };
const REST: Axis = Axis::new(0);

fn settings() -> Settings {
    Settings { mode: Mode::Hunt, seconds: 3600, ..Settings::default() }
}

fn hunt(game: &Skirmish) -> &Hunt {
    let Skirmish::Hunt(hunt) = game else { panic!("it is a match of ball") };
    hunt
}

fn standing_at(places: &[(i32, i32)]) -> Simulation<Skirmish> {
    let mut game =
        Simulation::new(1, &Setup::new(settings(), vec![Options::default(); places.len()]));
    let Skirmish::Hunt(hunt) = game.state_mut() else { panic!("it is a match of ball") };
    for (hunter, &(x, y)) in hunt.hunters.values_mut().zip(places) {
        hunter.at = Vec2::px(x, y);
    }
    game
}

fn run(game: &mut Simulation<Skirmish>, ticks: u32) {
    for _ in 0..ticks {
        game.step();
    }
}

fn network(seed: u64) -> Network<Skirmish> {
    let mut spec = RoomSpec::default();
    spec.settings = settings();
    spec.seats = 64;
    Network::new(seed, spec).unwrap()
}

fn drawn(network: &Network<Skirmish>, page: PageId) -> &Hunt {
    hunt(&network.log(page).frame.as_ref().unwrap().view)
}

fn running(course: Angle) -> Pad {
    let [x, y] = stick(course);
    Pad { x, y, ..Pad::default() }
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

#[test]
fn a_hunter_sees_along_a_lane_but_not_through_a_block_or_too_far() {
    let game = standing_at(&[(320, 320), (700, 320), (760, 320), (590, 590)]);
    let seen =
        game.view(Viewer::Seat(Seat(0)), |view| Vec::from_iter(hunt(view).hunters.keys().copied()));
    assert_eq!(seen, [Seat(0), Seat(1)]);
}

#[test]
fn three_hits_fell_the_nearest_hunter_who_gets_up_elsewhere() {
    let mut game = standing_at(&[(320, 320), (600, 320), (500, 320)]);
    game.hold(Seat(0), FIRE_RIGHT);
    run(&mut game, 50);
    let health = |game: &Simulation<_>| {
        Vec::from_iter(hunt(game.state()).hunters.values().map(|it| it.health))
    };
    assert_eq!(
        (health(&game), &hunt(game.state()).leaders[..]),
        (vec![3, 3, 0], &[(Seat(0), 1)][..])
    );
    game.hold(Seat(0), Pad::default());
    run(&mut game, 120);
    assert_eq!(health(&game), [3; 3]);
    assert_ne!(hunt(game.state()).hunters[&Seat(2)].at, Vec2::px(500, 320));
}

#[test]
fn bots_score_and_nobody_walks_into_a_wall() {
    let mut game =
        Simulation::<Skirmish>::new(1, &Setup::new(settings(), [Options::default(); 64]));
    let mut bots = Vec::from_iter((0..64).map(|seed| Skirmish::bot(0, seed).unwrap()));
    for _ in 0..1800 {
        for (seat, bot) in game.seats().zip(&mut bots) {
            game.hold(seat, game.view(Viewer::Seat(seat), |view| bot.play(view, seat)));
        }
        game.step();
        for hunter in hunt(game.state()).hunters.values() {
            assert!(
                maze::line_of_fire(hunter.at, hunter.aim).to.distance(hunter.at) >= Mpx::px(15)
            );
        }
    }
    let kills: i32 = hunt(game.state()).hunters.values().map(|hunter| hunter.score).sum();
    assert!(kills > 20, "{kills}");
}

#[test]
fn at_150_ms_a_hunter_runs_on_the_next_frame_and_hits_what_they_aim_at() {
    let mut network = network(1);
    let shooter = network.join(Options::default(), FAR).unwrap();
    let targets = [(); 8].map(|()| network.join(Options::default(), FAR).unwrap());
    network.run_for(ms(3000));
    let start = drawn(&network, shooter).hunters[&Seat(0)].at;
    network.hold(shooter, Pad { x: Axis::MAX, ..Pad::default() });
    assert!(
        network.run_until(ms(17), |network| drawn(network, shooter).hunters[&Seat(0)].at != start)
    );

    let mut rng = Rng::new(1);
    let mut shots = 0;
    while shots < 100 {
        // The targets zigzag toward the shooter, who runs about at random.
        let actual = hunt(network.room().simulation().unwrap().state()).hunters.clone();
        for (&target, hunter) in targets.iter().zip(actual.values().skip(1)) {
            let course = (actual[&Seat(0)].at - hunter.at).angle();
            network.hold(target, running(course + Angle(rng.range(-12_000..=12_000) as i16)));
        }
        let mut pad = running(Angle(rng.next_u64() as i16));
        network.hold(shooter, pad);
        network.run_for(ms(500));
        let hunters = &drawn(&network, shooter).hunters;
        let own = hunters[&Seat(0)].at;
        // A shot that grazes a corner is another matter, so the line must be clear by a step each way.
        let is_in_the_open = |at: &Vec2| {
            [(0, 0), (4, 4), (4, -4), (-4, 4), (-4, -4)].into_iter().all(|(x, y)| {
                let from = own + Vec2::px(x, y);
                maze::line_of_fire(from, (*at - own).angle()).to.distance(from) > at.distance(own)
            })
        };
        if let Some(at) = hunters.values().skip(1).map(|hunter| hunter.at).find(is_in_the_open) {
            [pad.aim_x, pad.aim_y] = stick((at - own).angle());
            network.hold(shooter, Pad { strike: true, ..pad });
            shots += 1;
        }
    }
    network.hold(shooter, Pad::default());
    network.run_for(ms(1000));
    let events = network.log(shooter).notices.iter().filter(|notice| notice.first);
    let (fired, hit): (Vec<_>, Vec<_>) = events.partition(|it| matches!(it.event, Burst::Shot(..)));
    println!("{} of {} hit", hit.len(), fired.len());
    assert!(fired.len() == 100 && hit.len() >= 99);
}

/// The hash of all that seat 0 and seat 1 receive, while seat 1 does this far away from seat 0.
fn received_while(enemy_does: Pad) -> [u64; 2] {
    let mut network = network(2);
    let [player, enemy] = [(); 2].map(|()| network.join(Options::default(), FAR).unwrap());
    network.hold(enemy, enemy_does);
    network.hold(player, FIRE_RIGHT);
    network.run_for(ms(2000));
    network.inject(player, Fault::Reload);
    network.run_for(ms(1000));
    network.inject(player, Fault::Cut(ms(300)));
    network.run_for(ms(2000));
    network.crash(ms(100), ms(500)).unwrap();
    network.run_for(ms(7000));
    assert!(network.log(player).dials.len() > 3 && drawn(&network, player).ticks_left < 3593 * 60);
    [player, enemy].map(|page| network.log(page).received_hash)
}

#[test]
fn an_unseen_enemy_changes_no_byte_on_joining_rejoining_or_after_a_crash() {
    let still = received_while(Pad::default());
    let busy = received_while(Pad { y: Axis::new(20), ..FIRE_RIGHT });
    assert!(still[0] == busy[0] && still[1] != busy[1]);
}

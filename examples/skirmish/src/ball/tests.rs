use tickwright::{Axis, Simulation};

use super::*;
use crate::Options;
use crate::Settings;

fn pitch(game: &Simulation<Skirmish>) -> &Ball {
    let Skirmish::Ball(ball) = game.state() else { panic!("it is a hunt") };
    ball
}

/// A pitch with no crates, on which seat 0 stands just left of the ball, and that is at `x`.
fn lined_up(x: f32, y: f32) -> Simulation<Skirmish> {
    let settings = Settings { crates: 0, ..Settings::default() };
    let mut game = Simulation::new(1, &Setup::new(settings, [Options::default(); 2]));
    let Skirmish::Ball(Ball { world, players, ball, .. }) = game.state_mut() else {
        panic!("it is a hunt")
    };
    bodies::place(&mut world.bodies[*ball], Vector::new(x, y));
    bodies::place(&mut world.bodies[players[0].body], Vector::new(x - 1.5, y));
    game
}

fn run(game: &mut Simulation<Skirmish>, ticks: u32) -> Vec<Burst> {
    (0..ticks).flat_map(|_| game.step()).collect()
}

#[test]
fn a_kick_into_the_goal_scores_once_and_is_followed_by_a_kick_off() {
    let mut game = lined_up(8.0, 0.0);
    game.hold(Seat(0), Pad { strike: true, ..Pad::default() });
    let events = run(&mut game, 200);
    assert_eq!(events.iter().filter(|event| matches!(event, Burst::Goal(_))).count(), 1);
    assert_eq!(pitch(&game).score, [1, 0]);
    assert_eq!(pitch(&game).position(pitch(&game).ball), Vector::ZERO);
}

#[test]
fn a_shot_wide_of_the_goal_bounces_back() {
    let mut game = lined_up(10.0, 4.5);
    game.hold(Seat(0), Pad { strike: true, x: Axis::MAX, ..Pad::default() });
    let events = run(&mut game, 60);
    assert!(matches!(events[..], [Burst::Kick(_), Burst::Bounce(_), ..]), "{events:?}");
    assert!(pitch(&game).position(pitch(&game).ball).x < 13.5);
}

#[test]
fn bots_score_and_nothing_leaves_the_pitch() {
    let mut goals = [0, 0];
    for seed in 0..6 {
        let mut game = Simulation::<Skirmish>::new(seed, &Setup::with_players(4));
        let mut bots = [0, 1, 2, 3].map(|seat| Skirmish::bot(0, 4 * seed + seat).unwrap());
        while !game.is_over() {
            for (seat, bot) in game.seats().zip(&mut bots) {
                game.hold(seat, bot.play(game.state(), seat));
            }
            game.step();
        }
        for (_, body) in pitch(&game).world.bodies.iter() {
            assert!(body.translation().abs().cmplt(Vector::new(16.0, 8.0)).all(), "seed {seed}");
        }
        goals = [0, 1].map(|team| goals[team] + pitch(&game).score[team]);
    }
    assert!(goals.iter().all(|&goals| goals >= 6), "{goals:?}");
}

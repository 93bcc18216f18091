use tickwright::check_determinism;

use super::*;
use crate::Finish;
use crate::bot::pad_for_move;
use crate::geometry::Direction;
use crate::moves::Stance;
use crate::round::Phase;
use crate::stage::WALL;

/// The same match with the seats swapped, seen in a mirror.
fn mirrored(state: &Overtime) -> Overtime {
    let mut image = state.clone();
    image.fighters.reverse();
    image.projectiles.reverse();
    image.wins.reverse();
    image.attendance.reverse();
    for fighter in &mut image.fighters {
        fighter.x = -fighter.x;
        fighter.vx = -fighter.vx;
        fighter.facing = fighter.facing.opposite();
    }
    for thrown in image.projectiles.iter_mut().filter(|it| it.is_flying()) {
        thrown.from_x = -thrown.from_x;
        thrown.heading = thrown.heading.opposite();
    }
    image
}

#[test]
fn swapping_the_seats_and_mirroring_the_inputs_mirrors_every_tick() {
    let mut reached = [0; 7];
    for (seed, [one, other]) in (0..108).zip(pairings().collect::<Vec<_>>().into_iter().cycle()) {
        let (a, b) = [(-200, 200), (-720, -590), (590, 720)][seed as usize / 9 % 3];
        let mut game = TestMatch::between([one, other], a, b).charged();
        let mut image = TestMatch::between([other, one], -b, -a).charged();
        game.set_health(500, 600);
        image.set_health(600, 500);
        let mut players = [masher(2 * seed), masher(2 * seed + 1)];
        for tick in 0..2000 {
            for (seat, player) in Seat::all(2).zip(&mut players) {
                let pad = player(game.state(), seat);
                game.0.hold(seat, pad);
                image.0.hold(Seat(1 - seat.0), Pad { left: pad.right, right: pad.left, ..pad });
            }
            game.run(1);
            image.run(1);
            let state = game.state();
            assert_eq!(mirrored(state), *image.state(), "seed {seed}, tick {tick}");
            assert!(game.xs().iter().all(|x| x.abs() <= WALL), "seed {seed}, tick {tick}");

            let anyone = |test: fn(&Fighter) -> bool| state.fighters.iter().any(test);
            let cases = [
                anyone(|it| it.x.abs() == WALL && it.action == Action::HitStun),
                anyone(|it| it.action == Action::Held),
                anyone(|it| it.action == Action::Escape),
                anyone(|it| it.health == 0),
                state.projectiles.iter().all(|it| it.is_flying()),
                game.fighter(0).x == game.fighter(1).x,
                state.order == Direction::Left,
            ];
            for (ticks, is_reached) in reached.iter_mut().zip(cases) {
                if is_reached {
                    *ticks += 1;
                }
            }
        }
    }
    // The property means little unless random play reached the cases that need a tie broken.
    assert!(reached.iter().all(|&ticks| ticks > 20), "{reached:?}");
}

/// Both seats do the same move on the same tick, and it plays out.
fn both_do(mut game: TestMatch, id: MoveId) -> TestMatch {
    if id.stance() == Stance::Airborne {
        game.play([&[(1, "up")]; 2], 10);
    }
    game.0.hold(Seat(0), pad_for_move(id, Direction::Right));
    game.0.hold(Seat(1), pad_for_move(id, Direction::Left));
    game.run(100);
    game
}

#[test]
fn equal_attacks_on_one_tick_trade_equally_and_at_1_health_are_a_double_knockout() {
    for spec in &ROSTER {
        let mut trades = 0;
        for move_data in &spec.moves {
            let mut game = TestMatch::touching([spec.id; 2]).charged();
            let after = both_do(game.clone(), move_data.id);
            assert_eq!(mirrored(after.state()), *after.state(), "{}", move_data.name);
            // Throws break each other, and projectiles cancel.
            if after.health() != [1000; 2] {
                trades += 1;
                game.set_health(1, 1);
                let after = both_do(game, move_data.id);
                assert_eq!(
                    (after.health(), after.state().wins),
                    ([0; 2], [1; 2]),
                    "{}",
                    move_data.name
                );
            }
        }
        assert!(trades >= 8, "{}: {trades}", spec.name);
    }
}

#[test]
fn two_fighters_jabs_that_land_together_are_a_double_knockout_at_1_health() {
    for fighters in pairings() {
        let mut game = TestMatch::touching(fighters);
        game.set_health(1, 1);
        let starts =
            fighters.map(|id| [(10 - u32::from(id.spec().moves[0].startup_ticks), "light")]);
        game.play([&starts[0], &starts[1]], 9);
        let end = Event::RoundEnd { round: 1, finish: Finish::Knockout, winner: None };
        assert_eq!(game.run(1).last(), Some(&end));
        assert_eq!(game.state().fighters.map(|fighter| fighter.action), [Action::KnockedOut; 2]);
    }
}

#[test]
fn at_time_out_600_health_beats_599_and_equal_health_draws() {
    for fighters in pairings() {
        for (a, b, winner) in
            [(600, 599, Some(Seat(0))), (599, 600, Some(Seat(1))), (600, 600, None)]
        {
            let mut game = TestMatch::touching(fighters);
            game.set_health(a, b);
            assert_eq!(game.run(3599), []);
            assert_eq!(game.run(1), [Event::RoundEnd { round: 1, finish: Finish::Time, winner }]);
        }
    }
}

#[test]
fn a_hit_on_the_last_tick_lands_and_nothing_lands_afterwards() {
    for fighters in pairings() {
        let jab = fighters[0].spec().move_data(MoveId::StandLight);
        for (spare_ticks, health) in [(1, 1000 - jab.damage), (0, 1000)] {
            let mut game = TestMatch::touching(fighters);
            game.edit().clock_ticks = u16::from(jab.startup_ticks) + spare_ticks;
            game.play([&[(1, "light"), (30, "heavy")], &[]], 90);
            assert_eq!((game.state().phase, game.health()), (Phase::Outro, [1000, health]));
        }
    }
}

#[test]
fn left_with_right_neither_walks_nor_blocks() {
    for fighters in pairings() {
        let mut game = TestMatch::touching(fighters);
        let xs = game.xs();
        game.hold(1, "left right");
        game.run(10);
        assert_eq!(game.xs(), xs);
        game.hold(0, "light");
        game.until_contact();
        assert_eq!(game.fighter(1).action, Action::HitStun);
    }
}

#[test]
fn every_pairing_is_deterministic_in_a_match_and_in_training() {
    for (seed, fighters) in (0..).zip(pairings()) {
        for training in [false, true] {
            let settings = Settings { training, ..Settings::default() };
            PINNED_SETUP
                .set(Some(Setup::new(settings, fighters.map(|fighter| Options { fighter }))));
            check_determinism::<Overtime>(seed, 600).unwrap();
        }
    }
    PINNED_SETUP.set(None);
}

use super::*;
use crate::geometry::Direction;
use crate::moves::Stance;

#[test]
fn walking_forward_is_faster_than_walking_back_and_stops_at_once() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "right");
    game.hold(1, "right");
    game.run(10);
    assert_eq!(game.xs(), [-140, 245].map(Mpx::px));
    game.hold(0, "");
    game.hold(1, "");
    game.run(1);
    assert_eq!(game.xs(), [-140, 245].map(Mpx::px));
}

#[test]
fn a_crouching_fighter_does_not_walk() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "down right");
    game.run(10);
    assert_eq!((game.fighter(0).x, game.fighter(0).stance), (Mpx::px(-200), Stance::Crouching));
}

#[test]
fn up_with_down_is_neither() {
    let mut game = TestMatch::at(-200, 200);
    let before = *game.fighter(0);
    game.hold(0, "up down");
    game.run(10);
    assert_eq!(*game.fighter(0), before);
}

#[test]
fn a_jump_takes_off_after_3_ticks_flies_for_41_and_cannot_be_steered() {
    let mut game = TestMatch::at(-400, 400);
    game.hold(0, "up right");
    assert_eq!(game.run(3), []);
    assert_eq!(game.run(1), [Event::Jump { seat: Seat(0) }]);
    game.hold(0, "left");
    game.run(19);
    assert_eq!(game.fighter(0).y, Mpx::px(252));
    assert_eq!(game.run(20), []);
    assert_eq!(game.run(1), [Event::Land { seat: Seat(0) }]);
    assert_eq!(game.fighter(0).x, Mpx(-400_000 + 41 * 7500));
    assert_eq!(game.until_free(0), 3);
}

#[test]
fn jumping_over_the_other_fighter_turns_both_round() {
    let mut game = TestMatch::at(-70, 70);
    game.hold(0, "up right");
    game.run(5);
    game.hold(0, "");
    game.run(45);
    assert!(game.fighter(0).x > game.fighter(1).x);
    assert_eq!(game.state().fighters.map(|f| f.facing), [Direction::Left, Direction::Right]);
}

#[test]
fn walking_into_someone_pushes_them_at_half_speed_as_far_as_the_wall() {
    let mut game = TestMatch::at(0, 88);
    game.hold(0, "right");
    game.run(10);
    assert_eq!(game.xs(), [30, 118].map(Mpx::px));
    game.run(300);
    assert_eq!(game.xs(), [632, 720].map(Mpx::px));
}

#[test]
fn nobody_can_jump_in_behind_a_cornered_fighter() {
    let mut game = TestMatch::at(632, 720);
    game.hold(0, "up right");
    game.run(5);
    game.hold(0, "");
    game.run(60);
    assert_eq!(game.xs(), [632, 720].map(Mpx::px));
}

#[test]
fn two_taps_dash_forward_for_16_ticks_or_back_for_22() {
    // The first tap walks a tick.
    for (way, action, ticks, x) in [
        ("right", Action::Dash, 16, 6000 + 216_000),
        ("left", Action::BackDash, 22, -4500 - 168_300),
    ] {
        let mut game = TestMatch::at(0, 600);
        game.play([&[(1, way), (2, ""), (3, way)], &[]], 3);
        game.hold(0, "");
        assert_eq!(game.fighter(0).action, action);
        assert_eq!((game.until_free(0), game.fighter(0).x), (ticks, Mpx(x)));
    }
}

#[test]
fn slow_taps_and_a_pause_in_a_walk_do_not_dash() {
    let dashes = |release, again| {
        let mut game = TestMatch::at(0, 600);
        game.play([&[(1, "right"), (release, ""), (again, "right")], &[]], again);
        game.fighter(0).action == Action::Dash
    };
    assert_eq!(
        [dashes(2, 15), dashes(2, 16), dashes(14, 15), dashes(15, 16)],
        [true, false, true, false]
    );
}

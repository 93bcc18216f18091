use tickwright::{Axis, Simulation, check_determinism};

use super::*;

const FIRE_RIGHT: Sticks = Sticks { dash: false, x: REST, y: REST, aim_x: Axis::MAX, aim_y: REST };
const REST: Axis = Axis::new(0);

/// Two boats 200 pixels apart at this height, the right one with `pearls`, and an empty seat.
fn two_boats(y: i32, pearls: i32) -> Simulation<Jetsam> {
    let mut setup = Setup::with_players(2);
    setup.seats.push(None);
    let mut game = Simulation::<Jetsam>::new(1, &setup);
    for (boat, x) in game.state_mut().boats.iter_mut().zip([380, 580]) {
        boat.hull.centre = Vec2::px(x, y);
        boat.shield = 0;
    }
    game.state_mut().boats[1].pearls = pearls;
    game
}

fn run_and_count_hits(game: &mut Simulation<Jetsam>, ticks: u32) -> usize {
    (0..ticks).flat_map(|_| game.step()).filter(|splash| splash.cause == Cause::Hit).count()
}

fn spilt_pearls(game: &Simulation<Jetsam>) -> usize {
    game.state().pearls.iter().filter(|pearl| pearl.id & 255 != 255).count()
}

#[test]
fn a_hit_spills_a_quarter_of_a_boats_pearls_and_shields_it_from_the_next_shot() {
    let mut game = two_boats(100, 10);
    game.hold(Seat(0), FIRE_RIGHT);
    assert_eq!(
        (run_and_count_hits(&mut game, 12), game.state().boats[1].pearls, spilt_pearls(&game)),
        (1, 7, 3)
    );
    assert_eq!(run_and_count_hits(&mut game, 28), 0);
}

#[test]
fn a_rock_stops_a_shot_and_a_boat() {
    let mut game = two_boats(320, 10);
    game.hold(Seat(0), Sticks { x: Axis::MAX, ..FIRE_RIGHT });
    assert_eq!(run_and_count_hits(&mut game, 60), 0);
    let hull = game.state().boats[0].hull;
    assert_eq!(hull.centre.x + hull.radius, Mpx::px(480 - 46));
}

#[test]
fn a_boat_shoves_another_and_does_not_pass_through_it() {
    let mut game = two_boats(100, 0);
    game.hold(Seat(0), Sticks { x: Axis::MAX, ..Sticks::default() });
    run_and_count_hits(&mut game, 60);
    let [pusher, pushed] = [0, 1].map(|seat| game.state().boats[seat].hull.centre.x);
    assert!(Mpx::px(580) < pusher && pusher < pushed, "{pusher:?} {pushed:?}");
}

#[test]
fn a_diagonal_is_no_faster_and_a_dash_needs_two_seconds_of_rest() {
    let speed = |sticks: [Sticks; 3]| {
        let mut game = two_boats(100, 0);
        for held in sticks {
            game.hold(Seat(0), held);
            game.step();
        }
        game.state().boats[0].velocity.length().0 / 100
    };
    let right = Sticks { x: Axis::MAX, ..Sticks::default() };
    assert_eq!([speed([right; 3]), speed([Sticks { y: Axis::MAX, ..right }; 3])], [32, 32]);
    let dash = Sticks { dash: true, ..right };
    assert_eq!([speed([right, right, dash]), speed([dash, right, dash])], [170, 137]);
}

#[test]
fn a_boat_that_is_cut_off_keeps_its_pearls_and_one_that_leaves_spills_them() {
    let mut game = two_boats(100, 10);
    game.set_presence(Seat(1), Presence::Absent);
    game.hold(Seat(0), FIRE_RIGHT);
    assert_eq!((run_and_count_hits(&mut game, 30), game.state().boats[1].pearls), (0, 10));
    game.set_presence(Seat(1), Presence::Left);
    game.step();
    assert_eq!((game.state().boats[1].pearls, spilt_pearls(&game)), (0, 10));
}

#[test]
fn a_newcomer_starts_afresh_even_in_a_seat_left_on_the_same_tick() {
    let mut game = two_boats(100, 10);
    game.set_presence(Seat(1), Presence::Left);
    game.join(Seat(1), &());
    let at = Vec2::px(880, 320);
    assert_eq!(game.step(), [Splash { cause: Cause::Launch, seat: Seat(1), at }]);
    assert_eq!((game.state().boats[1].pearls, spilt_pearls(&game)), (0, 10));
}

#[test]
fn a_tie_is_a_draw_whatever_seats_are_empty() {
    for (pearls, winners) in [(0, vec![]), (1, vec![Seat(1)])] {
        let mut game = two_boats(100, pearls);
        game.state_mut().ticks_left = 1;
        game.step();
        assert_eq!(game.state().outcome().unwrap().winners(), winners);
    }
}

#[test]
fn a_bot_outscores_a_boat_that_lies_still() {
    let mut game = two_boats(100, 0);
    let mut bot = Jetsam::bot(0, 1).unwrap();
    while !game.is_over() {
        game.hold(Seat(0), bot.play(game.state(), Seat(0)));
        game.step();
    }
    assert!(game.state().boats[0].pearls > 60, "{:?}", game.state().boats);
}

#[test]
fn the_rules_are_deterministic() {
    check_determinism::<Jetsam>(1, 1500).unwrap();
}

#[test]
fn the_pages_types_are_current() {
    tickwright::assert_typescript::<Jetsam>("web/src/generated/jetsam.ts");
}

use super::*;
use crate::Finish;
use crate::geometry::Direction;
use crate::round::Phase;
use crate::stage::WALL;

/// The same match with the seats swapped, seen in a mirror.
fn mirrored(state: &Overtime) -> Overtime {
    let mut image = state.clone();
    image.fighters.reverse();
    image.wins.reverse();
    image.attendance.reverse();
    for fighter in &mut image.fighters {
        (fighter.x, fighter.vx) = (-fighter.x, -fighter.vx);
        fighter.facing = fighter.facing.opposite();
    }
    image
}

#[test]
fn swapping_the_seats_and_mirroring_the_inputs_mirrors_every_tick() {
    let (mut corner_stuns, mut shared_xs, mut crossings, mut knockouts) = (0, 0, 0, 0);
    for seed in 0..120 {
        let (a, b) = [(-200, 200), (-560, -450), (440, 560)][seed as usize % 3];
        let (mut bout, mut image) = (Bout::at(a, b), Bout::at(-b, -a));
        bout.set_health(300, 400);
        image.set_health(400, 300);
        let mut players = [masher(2 * seed), masher(2 * seed + 1)];
        for tick in 0..3000 {
            for (seat, player) in Seat::all(2).zip(&mut players) {
                let pad = player(bout.state(), seat);
                bout.0.hold(seat, pad);
                image.0.hold(Seat(1 - seat.0), Pad { left: pad.right, right: pad.left, ..pad });
            }
            bout.run(1);
            image.run(1);
            let state = bout.state();
            assert_eq!(mirrored(state), *image.state(), "seed {seed}, tick {tick}");
            assert!(bout.xs().iter().all(|x| x.abs() <= WALL), "seed {seed}, tick {tick}");

            let pinned = |f: &Fighter| f.x.abs() == WALL && f.action == Action::HitStun;
            corner_stuns += u32::from(state.fighters.iter().any(pinned));
            shared_xs += u32::from(bout.fighter(0).x == bout.fighter(1).x);
            crossings += u32::from(state.order == Direction::Left);
            knockouts += u32::from(bout.health().contains(&0));
        }
    }
    // The property means little unless random play reached the cases that need a tie broken.
    let reached = [corner_stuns, shared_xs, crossings, knockouts];
    assert!(reached.iter().all(|&ticks| ticks > 100), "{reached:?}");
}

#[test]
fn equal_attacks_on_one_tick_trade_equally() {
    for (buttons, left) in [("light", 960), ("heavy", 880), ("down light", 955)] {
        let mut bout = Bout::close();
        bout.hold(0, buttons);
        bout.hold(1, buttons);
        bout.run(60);
        assert_eq!(bout.health(), [left, left]);
        assert_eq!(bout.fighter(0).x, -bout.fighter(1).x);
    }
}

#[test]
fn a_trade_at_1_health_each_is_a_double_knockout() {
    let mut bout = Bout::close();
    bout.set_health(1, 1);
    bout.hold(0, "light");
    bout.hold(1, "light");
    let end = Event::RoundEnd { round: 1, finish: Finish::Knockout, winner: None };
    assert_eq!(bout.run(5).last(), Some(&end));
    assert_eq!(bout.state().fighters.map(|fighter| fighter.action), [Action::KnockedOut; 2]);
    assert_eq!(bout.state().wins, [1, 1]);
}

#[test]
fn at_time_out_600_health_beats_599_and_equal_health_draws() {
    for (a, b, winner) in [(600, 599, Some(Seat(0))), (599, 600, Some(Seat(1))), (600, 600, None)] {
        let mut bout = Bout::close();
        bout.set_health(a, b);
        assert_eq!(bout.run(3599), []);
        assert_eq!(bout.run(1), [Event::RoundEnd { round: 1, finish: Finish::Time, winner }]);
    }
}

#[test]
fn a_hit_on_the_last_tick_lands_and_nothing_lands_afterwards() {
    for (clock_ticks, health) in [(5, 960), (4, 1000)] {
        let mut bout = Bout::close();
        bout.edit().clock_ticks = clock_ticks;
        bout.hold(0, "light");
        bout.run(30);
        bout.hold(0, "heavy");
        bout.run(60);
        assert_eq!((bout.state().phase, bout.health()), (Phase::Outro, [1000, health]));
    }
}

#[test]
fn left_with_right_neither_walks_nor_blocks() {
    let mut bout = Bout::close();
    bout.hold(1, "left right");
    bout.run(10);
    assert_eq!(bout.fighter(1).x, Mpx::px(55));
    bout.hold(0, "light");
    bout.until_contact();
    assert_eq!(bout.health(), [1000, 960]);
}

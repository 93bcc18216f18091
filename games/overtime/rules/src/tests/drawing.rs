use serde_json::json;
use tickwright::{Blend, Presence, Tick};

use super::*;

/// Runs `ticks`, and returns the states drawn at each whole tick of the way, ends included.
fn drawn_over(bout: &mut Bout, ticks: u32) -> Vec<Overtime> {
    let from = bout.state().clone();
    bout.run(ticks);
    let blend = |tick| Blend::between(Tick(100), Tick(100 + ticks), f64::from(100 + tick));
    (0..=ticks).map(|tick| from.blend(bout.state(), blend(tick))).collect()
}

fn ages_over(bout: &mut Bout, ticks: u32) -> Vec<u8> {
    drawn_over(bout, ticks).iter().map(|state| state.fighters[0].age).collect()
}

#[test]
fn motion_blends_and_health_facing_move_and_action_are_the_first_states() {
    let mut from = Bout::close().state().clone();
    from.fighters[0].x = Mpx(1000);
    from.fighters[1].x = Mpx(-1000);
    let mut to = from.clone();
    to.fighters[1].x = Mpx(-1400);
    let next = &mut to.fighters[0];
    (next.x, next.y, next.vx, next.vy) = (Mpx(1400), Mpx(50), Mpx(-30), Mpx(8));
    (next.health, next.move_index, next.action, next.age) = (1, 3, Action::Attack, 2);
    next.facing = next.facing.opposite();

    let mut expected = from.clone();
    expected.fighters[1].x = Mpx(-1200);
    let half = &mut expected.fighters[0];
    (half.x, half.y, half.vx, half.vy) = (Mpx(1200), Mpx(25), Mpx(-15), Mpx(4));
    assert_eq!(from.blend(&to, Blend::between(Tick(100), Tick(102), 101.0)), expected);
    assert_eq!(from.blend(&to, Blend::sideways(Tick(100), 0.5)), expected);
}

#[test]
fn nothing_blends_across_a_change_of_round() {
    let mut bout = Bout::new();
    bout.knock_out(0);
    bout.run(24 + 169);
    let last = bout.state().clone();
    assert_eq!(drawn_over(&mut bout, 2)[1], last);
    assert_ne!(bout.fighter(1).x, last.fighters[1].x);
}

#[test]
fn a_moves_tick_count_advances_while_the_move_goes_on() {
    let mut bout = Bout::at(-200, 200);
    bout.hold(0, "heavy");
    bout.run(3);
    assert_eq!(ages_over(&mut bout, 3), [2, 3, 4, 5]);
}

#[test]
fn a_moves_tick_count_holds_in_hitstop() {
    let mut bout = Bout::close();
    bout.hold(0, "light");
    bout.run(4);
    assert_eq!(ages_over(&mut bout, 3), [3, 4, 4, 4], "going in");
    assert_eq!(ages_over(&mut bout, 3), [4, 4, 4, 4], "throughout");
    assert_eq!(ages_over(&mut bout, 3), [4, 4, 5, 6], "coming out");
}

#[test]
fn a_moves_tick_count_holds_in_a_pause_and_when_the_move_starts_again() {
    let mut bout = Bout::at(-200, 200);
    bout.hold(0, "light");
    bout.run(1);
    bout.hold(0, "");
    bout.run(14);
    bout.hold(0, "light");
    assert_eq!(ages_over(&mut bout, 3), [14; 4]);
    bout.0.set_presence(Seat(1), Presence::Absent);
    assert_eq!(ages_over(&mut bout, 2), [1; 3]);
}

#[test]
fn easing_a_correction_in_leaves_the_tick_count_alone() {
    let mut bout = Bout::at(-200, 200);
    bout.hold(0, "heavy");
    bout.run(3);
    let from = bout.state().clone();
    bout.run(3);
    assert_eq!(from.blend(bout.state(), Blend::sideways(Tick(9), 0.9)), from);
}

#[test]
fn the_picture_says_which_part_of_a_move_is_under_way_and_how_far() {
    let mut bout = Bout::at(-200, 200);
    bout.hold(0, "light");
    let mut after = |ticks| {
        bout.run(ticks);
        let attack = &bout.picture()["fighters"][0]["attack"];
        json!([attack["id"], attack["part"], attack["progress"]])
    };
    assert_eq!(after(3), json!(["jab", "startup", 0.5]));
    assert_eq!(after(2), json!(["jab", "active", 0.0]));
    assert_eq!(after(3), json!(["jab", "recovery", 0.0]));
    assert_eq!(after(9), json!([null, null, null]));
}

use serde_json::json;
use tickwright::{Blend, Presence, Tick};

use super::*;
use crate::geometry::Rect;

/// Runs `ticks`, and returns the states drawn at each whole tick of the way, ends included.
fn drawn_over(game: &mut TestMatch, ticks: u32) -> Vec<Overtime> {
    let from = game.state().clone();
    game.run(ticks);
    let blend = |tick| Blend::between(Tick(100), Tick(100 + ticks), f64::from(100 + tick));
    (0..=ticks).map(|tick| from.blend(game.state(), blend(tick))).collect()
}

fn ages_over(game: &mut TestMatch, ticks: u32) -> Vec<u8> {
    drawn_over(game, ticks).iter().map(|state| state.fighters[0].age).collect()
}

#[test]
fn motion_blends_and_health_facing_move_and_action_are_the_first_states() {
    let mut from = TestMatch::close().state().clone();
    from.fighters[0].x = Mpx(1000);
    from.fighters[1].x = Mpx(-1000);
    let mut to = from.clone();
    to.fighters[1].x = Mpx(-1400);
    let next = &mut to.fighters[0];
    next.x = Mpx(1400);
    next.y = Mpx(50);
    next.vx = Mpx(-30);
    next.vy = Mpx(8);
    next.health = 1;
    next.move_id = MoveId::Throw;
    next.action = Action::Attack;
    next.age = 2;
    next.facing = next.facing.opposite();

    let mut expected = from.clone();
    expected.fighters[1].x = Mpx(-1200);
    let half = &mut expected.fighters[0];
    half.x = Mpx(1200);
    half.y = Mpx(25);
    half.vx = Mpx(-15);
    half.vy = Mpx(4);
    assert_eq!(from.blend(&to, Blend::between(Tick(100), Tick(102), 101.0)), expected);
    assert_eq!(from.blend(&to, Blend::sideways(Tick(100), 0.5)), expected);
}

#[test]
fn nothing_blends_across_a_change_of_round() {
    let mut game = TestMatch::new();
    game.knock_out(0);
    game.run(24 + 169);
    let last = game.state().clone();
    assert_eq!(drawn_over(&mut game, 2)[1], last);
    assert_ne!(game.fighter(1).x, last.fighters[1].x);
}

#[test]
fn a_moves_tick_count_advances_while_the_move_goes_on() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "heavy");
    game.run(3);
    assert_eq!(ages_over(&mut game, 3), [2, 3, 4, 5]);
}

#[test]
fn a_moves_tick_count_holds_in_hitstop() {
    let mut game = TestMatch::close();
    game.hold(0, "light");
    game.run(4);
    assert_eq!(ages_over(&mut game, 3), [3, 4, 4, 4], "going in");
    assert_eq!(ages_over(&mut game, 3), [4, 4, 4, 4], "throughout");
    assert_eq!(ages_over(&mut game, 3), [4, 4, 4, 5], "coming out");
}

#[test]
fn a_moves_tick_count_holds_in_a_pause_and_when_the_move_starts_again() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "light");
    game.run(1);
    game.hold(0, "");
    game.run(14);
    game.hold(0, "light");
    assert_eq!(ages_over(&mut game, 3), [14; 4]);
    game.0.set_presence(Seat(1), Presence::Absent);
    assert_eq!(ages_over(&mut game, 2), [1; 3]);
}

#[test]
fn easing_a_correction_in_leaves_the_tick_count_alone() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "heavy");
    game.run(3);
    let from = game.state().clone();
    game.run(3);
    assert_eq!(from.blend(game.state(), Blend::sideways(Tick(9), 0.9)), from);
}

#[test]
fn the_picture_says_which_part_of_a_move_is_under_way_and_how_far() {
    let mut game = TestMatch::at(-200, 200);
    game.hold(0, "light");
    let mut after = |ticks| {
        game.run(ticks);
        let attack = &game.picture()["fighters"][0]["attack"];
        json!([attack["id"], attack["part"], attack["progress"]])
    };
    assert_eq!(after(3), json!(["standLight", "startup", 0.5]));
    assert_eq!(after(2), json!(["standLight", "active", 0.0]));
    assert_eq!(after(3), json!(["standLight", "recovery", 0.0]));
    assert_eq!(after(9), json!([null, null, null]));
}

#[test]
fn a_projectile_glides_between_two_states() {
    let mut game = TestMatch::between([Auditor, Intern], -600, 600);
    game.play([&[(1, "special")], &[]], 14);
    let from = game.state().clone();
    game.run(2);
    let x_at = |render| {
        let drawn = from.blend(game.state(), Blend::between(Tick(100), Tick(102), render));
        serde_json::to_value(drawn.picture()).unwrap()["projectiles"][0]["x"].clone()
    };
    assert_eq!([100.0, 100.5, 101.5].map(x_at), [-490_000, -484_500, -473_500]);
}

#[test]
fn the_picture_has_each_box_where_it_is_on_the_stage() {
    let mut game = TestMatch::at(-200, 200);
    game.play([&[(5, "light")], &[(4, "grab")]], 9);
    let entry = |seat, kind, [left, right, bottom, top]: [i32; 4]| json!({ "seat": seat, "kind": kind, "rect": Rect::px([left, right], [bottom, top]) });
    let boxes = [
        entry(0, "push", [-244, -156, 0, 150]),
        entry(0, "hurt", [-244, -156, 0, 280]),
        entry(0, "hurt", [-200, -80, 170, 235]),
        entry(0, "hit", [-160, -60, 170, 235]),
        entry(1, "push", [156, 244, 0, 150]),
        entry(1, "hurt", [156, 244, 0, 280]),
        entry(1, "throw", [105, 200, 60, 200]),
    ];
    assert_eq!(game.picture()["boxes"], json!(boxes));
}

#[test]
fn the_picture_shows_a_combo_until_its_victim_can_act() {
    let mut game = TestMatch::close();
    game.play([&[(1, "light"), (7, "heavy")], &[]], 53);
    assert_eq!(game.picture()["fighters"][0]["combo"], json!({ "hits": 2, "damage": 107 }));
    game.run(1);
    assert_eq!(game.picture()["fighters"][0]["combo"], json!(null));
}

#[test]
fn the_picture_says_whose_super_is_being_announced() {
    let mut game = TestMatch::close().charged();
    game.play([&[], &[(1, "finisher")]], 16);
    assert_eq!(game.picture()["superFreeze"], json!({ "seats": [false, true], "progress": 0.5 }));
    game.run(15);
    assert_eq!(game.picture()["superFreeze"], json!(null));
}

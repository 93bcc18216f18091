use super::*;
use crate::ProjectileId;

const SPECIAL: Script<'_> = &[(1, "special")];

fn auditors() -> TestMatch {
    TestMatch::between([Auditor; 2], -300, 300)
}

#[test]
fn a_paper_plane_crosses_the_floor_and_hits_or_chips() {
    assert_eq!(auditors().play([SPECIAL, &[]], 99), ["51: 0 hit Special 60"]);
    assert_eq!(auditors().play([SPECIAL, &[(1, "down right")]], 99), ["51: 0 blocked Special 9"]);
}

#[test]
fn a_paper_plane_can_be_jumped_and_then_leaves_the_stage() {
    let mut game = auditors();
    assert_eq!(game.play([SPECIAL, &[(28, "up left"), (33, "")]], 120), NOTHING);
    assert!(!game.state().projectiles[0].is_flying());
}

#[test]
fn a_fighter_has_one_thing_in_the_air_at_a_time() {
    let tell = |event| match event {
        Event::Toss { id, .. } => Some(format!("{id:?}")),
        _ => None,
    };
    let script = [(1, "special"), (2, ""), (50, "special"), (51, ""), (140, "special")];
    let story = TestMatch::between([Auditor; 2], -600, 600).play_and_log([&script, &[]], 160, tell);
    assert_eq!(story, [14, 153].map(|tick| format!("{tick}: {:?}", ProjectileId::PaperPlane)));
}

#[test]
fn two_projectiles_cancel_each_other() {
    assert_eq!(auditors().play([SPECIAL; 2], 99), ["28: clash"]);
    let mut game = TestMatch::between([Auditor, Intern], -300, 300);
    assert_eq!(game.play([SPECIAL, &[(1, "right special")]], 99), ["28: clash"]);
}

#[test]
fn a_super_goes_through_a_projectile_with_one_hit_fewer() {
    let story = auditors().charged().play([&[(5, "finisher")], SPECIAL], 200);
    assert_eq!(
        story,
        [
            "54: clash",
            "70: 0 hit Super 58",
            "80: 0 hit Super 52",
            "90: 0 hit Super 46",
            "100: 0 hit Super 40"
        ]
    );
}

#[test]
fn a_super_lands_all_five_hits_from_touching_in_the_open_and_in_either_corner() {
    for (a, b) in [(-44, 44), (632, 720), (-632, -720)] {
        let mut game = TestMatch::between([Auditor, Intern], a, b).charged();
        // The fighters take two ticks to face each other from their new places.
        assert_eq!(game.play([&[(3, "finisher")], &[]], 87).len(), 5, "at {b}");
        assert_eq!((game.health(), game.fighter(1).action), ([1000, 770], Action::Tumble));
    }
}

#[test]
fn coffee_falls_short() {
    let splash_at = |gap| TestMatch::at(0, gap).play([&[(1, "left special"), (2, "")], &[]], 60);
    assert_eq!(splash_at(424), ["34: 0 hit BackSpecial 55"]);
    assert_eq!(splash_at(425), NOTHING);
}

#[test]
fn a_calculator_goes_over_a_near_fighter_and_comes_down_on_a_far_one() {
    let lob_at = |gap| {
        TestMatch::between([Auditor, Intern], 0, gap)
            .play([&[(1, "left special"), (2, "")], &[]], 99)
    };
    assert_eq!(lob_at(300), NOTHING);
    assert_eq!(lob_at(480), ["64: 0 hit BackSpecial 70"]);
}

#[test]
fn a_far_thrower_is_not_pushed_back_by_the_corner() {
    let mut game = TestMatch::between([Auditor; 2], 120, 720);
    assert_eq!(game.play([SPECIAL, &[]], 99), ["51: 0 hit Special 60"]);
    assert_eq!(game.xs(), [120, 720].map(Mpx::px));
}

#[test]
fn nothing_is_left_in_the_air_at_time_out() {
    let mut game = auditors();
    game.edit().clock_ticks = 50;
    assert_eq!(game.play([SPECIAL, &[]], 99), NOTHING);
}

use super::*;
use crate::geometry::Direction;

/// What comes of `attack` against a fighter who holds `defence`, in the corner so as not to back
/// off.
fn against(attack: &str, defence: &str) -> Vec<String> {
    TestMatch::at(632, 720).play([&[(1, attack)], &[(1, defence)]], 40)
}

#[test]
fn a_jab_hits_once_freezes_both_for_7_ticks_and_leaves_the_attacker_5_ahead() {
    let mut game = TestMatch::close();
    assert_eq!(game.play([&[(1, "light")], &[]], 5), ["5: 0 hit StandLight 35"]);
    let frozen = game.state().clone();
    game.run(7);
    assert_eq!(*game.state(), Overtime { hitstop_ticks: 0, ..frozen });
    assert_eq!([game.until_free(0), game.until_free(1)], [12, 5]);
    assert_eq!((game.health(), game.xs()), ([1000, 965], [-44, 44 + 36].map(Mpx::px)));
}

#[test]
fn a_move_reaches_exactly_as_far_as_its_box() {
    let jab_from = |gap| TestMatch::at(0, gap).play([&[(1, "light")], &[]], 20).len();
    assert_eq!([jab_from(140 + 43), jab_from(140 + 44)], [1, 0]);
}

#[test]
fn an_outstretched_limb_can_be_hit_but_a_ruler_cannot() {
    let kick_a_miss =
        |id| TestMatch::between([id, Intern], 0, 320).play([&[(1, "heavy")], &[(8, "heavy")]], 40);
    assert_eq!(kick_a_miss(Intern), ["17: 1 hit StandHeavy 80"]);
    let mut game = TestMatch::between([Auditor, Intern], 0, 320);
    assert_eq!(game.play([&[(1, "light")], &[(1, "heavy")]], 40), NOTHING);
}

#[test]
fn a_mid_is_blocked_either_way_and_does_no_damage() {
    assert_eq!(against("heavy", "right"), ["10: 0 blocked StandHeavy 0"]);
    assert_eq!(against("heavy", "down right"), ["10: 0 blocked StandHeavy 0"]);
    assert_eq!(against("heavy", "down"), ["10: 0 hit StandHeavy 80"]);
}

#[test]
fn a_low_must_be_blocked_crouching() {
    assert_eq!(against("down light", "right"), ["6: 0 hit CrouchLight 30"]);
    assert_eq!(against("down light", "down right"), ["6: 0 blocked CrouchLight 0"]);
}

#[test]
fn an_overhead_must_be_blocked_standing() {
    assert_eq!(against("right heavy", "down right"), ["21: 0 hit Overhead 65"]);
    assert_eq!(against("right heavy", "right"), ["21: 0 blocked Overhead 0"]);
}

#[test]
fn a_jump_in_must_be_blocked_standing() {
    let jump_in = |defence| {
        TestMatch::at(400, 720).play([&[(1, "up right"), (28, "heavy")], &[(1, defence)]], 60)
    };
    assert_eq!(jump_in("down right"), ["35: 0 hit JumpHeavy 75"]);
    assert_eq!(jump_in("right"), ["35: 0 blocked JumpHeavy 0"]);
}

#[test]
fn a_cross_up_must_be_blocked_the_other_way() {
    let cross_up = |defence| {
        let mut game = TestMatch::at(-150, 0);
        let story = game.play([&[(1, "up right"), (26, "heavy")], &[(33, defence)]], 34);
        assert!(
            game.fighter(0).x > game.fighter(1).x && game.fighter(0).facing == Direction::Right
        );
        story
    };
    assert_eq!(cross_up("right"), ["33: 0 hit JumpHeavy 75"]);
    assert_eq!(cross_up("left"), ["33: 0 blocked JumpHeavy 0"]);
}

#[test]
fn a_counter_hit_does_a_quarter_more_and_stuns_4_ticks_longer() {
    let mut game = TestMatch::close();
    assert_eq!(game.play([&[(1, "light")], &[(1, "heavy")]], 5), ["5: 0 counter StandLight 43"]);
    assert_eq!(game.until_free(1), 7 + 17 + 4);
}

#[test]
fn a_blocked_special_chips_and_can_knock_out() {
    assert_eq!(against("special", "right"), ["12: 0 blocked Special 12"]);
    let mut game = TestMatch::at(632, 720);
    game.set_health(1000, 12);
    game.play([&[(1, "special")], &[(1, "right")]], 12);
    assert_eq!((game.fighter(1).action, game.state().wins), (Action::KnockedOut, [1, 0]));
}

#[test]
fn in_the_corner_the_attacker_is_pushed_back_instead() {
    let mut game = TestMatch::at(632, 720);
    game.play([&[(1, "heavy")], &[]], 60);
    assert_eq!(game.xs(), [632 - 66, 720].map(Mpx::px));
}

#[test]
fn a_sweep_knocks_down_for_38_ticks_in_which_nothing_hits() {
    let mut game = TestMatch::at(632, 720);
    assert_eq!(game.play([&[(1, "down heavy")], &[]], 35), ["10: 0 hit CrouchHeavy 80"]);
    assert_eq!(game.run(1), [Event::Knockdown { seat: Seat(1) }]);
    let jab_on = |tick| game.clone().play([&[(tick, "light")], &[]], 60);
    // A jab is out for three ticks, so the later of these meets the first tick of standing.
    assert_eq!(jab_on(31), NOTHING);
    assert_eq!(jab_on(32), ["38: 0 hit StandLight 35"]);
    assert_eq!(
        [game.until(|it| it.fighter(1).action == Action::WakeUp), game.until_free(1)],
        [22, 16]
    );
}

#[test]
fn a_fighter_can_wake_up_blocking_or_with_an_invulnerable_special() {
    let mut game = TestMatch::at(632, 720);
    game.play([&[(1, "down heavy")], &[]], 36);
    let meet_with = |defence| game.clone().play([&[(33, "light")], &[(35, defence)]], 60);
    assert_eq!(meet_with("right"), ["38: 0 blocked StandLight 0"]);
    assert_eq!(meet_with("light"), ["38: 0 counter StandLight 43"]);
    assert_eq!(meet_with("down special"), ["43: 1 hit DownSpecial 100"]);
}

#[test]
fn a_hit_in_the_air_knocks_down() {
    let mut game = TestMatch::close();
    assert_eq!(game.play([&[(1, "light")], &[(1, "up")]], 5), ["5: 0 hit StandLight 35"]);
    assert_eq!(game.fighter(1).action, Action::Tumble);
}

#[test]
fn armour_takes_one_hit_at_half_damage_and_no_more() {
    let charge = |jabs| TestMatch::touching([Boss, Intern]).play([&[(1, "special")], jabs], 40);
    assert_eq!(charge(&[(1, "light")]), ["5: 1 absorbed StandLight 17", "24: 0 hit Special 100"]);
    assert_eq!(
        charge(&[(1, "light"), (7, "heavy")]),
        ["5: 1 absorbed StandLight 17", "22: 1 counter StandHeavy 100"]
    );
}

#[test]
fn meter_comes_from_hitting_being_blocked_and_being_hurt() {
    let meters = |defence| {
        let mut game = TestMatch::at(632, 720);
        game.play([&[(1, "heavy")], &[(1, defence)]], 10);
        game.state().fighters.map(|fighter| fighter.meter)
    };
    assert_eq!([meters(""), meters("right")], [[60, 40], [30, 0]]);
}

#[test]
fn a_super_needs_a_full_meter_spends_it_and_stops_the_clock_for_30_ticks() {
    let mut game = TestMatch::close();
    game.edit().fighters[0].meter = MAX_METER - 1;
    assert_eq!(game.play([&[(1, "finisher")], &[]], 60), NOTHING);

    let mut game = TestMatch::close().charged();
    assert_eq!(game.play([&[(1, "finisher")], &[]], 37), ["37: 0 hit Super 70"]);
    assert_eq!((game.fighter(0).meter, game.state().clock_ticks), (0, 3600 - 7));
}

use super::*;

const GRAB: Script<'_> = &[(1, "grab")];
const THROWN: [&str; 2] = ["6: 0 grab Throw", "30: 0 hit Throw 110"];

#[test]
fn a_throw_beats_a_block_and_knocks_down() {
    let mut game = TestMatch::close();
    assert_eq!(game.play([GRAB, &[(1, "down right")]], 30), THROWN);
    assert_eq!((game.health(), game.fighter(1).action), ([1000, 890], Action::Tumble));
}

#[test]
fn holding_back_throws_out_of_the_corner() {
    let mut game = TestMatch::at(-720, -632);
    assert_eq!(game.play([&[(1, "left grab"), (9, "")], &[]], 100), THROWN);
    assert_eq!(game.xs(), [-632, -720].map(Mpx::px));
}

#[test]
fn a_grab_within_14_ticks_escapes_and_leaves_both_level() {
    assert_eq!(TestMatch::close().play([GRAB, &[(21, "grab")]], 40), THROWN);
    let mut game = TestMatch::close();
    assert_eq!(game.play([GRAB, &[(20, "grab")]], 35), ["6: 0 grab Throw", "20: escape"]);
    assert_eq!(
        game.until(|game| game.state().fighters.iter().all(|it| it.action == Action::Free)),
        1
    );
    assert_eq!((game.health(), game.xs()), ([1000; 2], [-122, 122].map(Mpx::px)));
}

#[test]
fn a_throw_that_meets_a_throw_is_an_escape() {
    for tick in [1, 4] {
        assert_eq!(TestMatch::close().play([GRAB, &[(tick, "grab")]], 40), ["6: escape"]);
    }
}

#[test]
fn a_strike_on_the_same_tick_beats_a_throw() {
    assert_eq!(TestMatch::close().play([GRAB, &[(2, "light")]], 40), ["6: 1 hit StandLight 35"]);
}

#[test]
fn a_jump_or_a_back_dash_avoids_a_throw() {
    for dodge in [&[(6, "up")][..], &[(1, "right"), (2, ""), (6, "right")]] {
        assert_eq!(TestMatch::at(632, 720).play([GRAB, dodge], 40), NOTHING);
    }
}

#[test]
fn nobody_is_thrown_in_a_stun_or_for_6_ticks_after() {
    // The jab's stun ends on tick 29, and a throw is out for two ticks.
    let throw_on = |tick| {
        let script = [(1, "light"), (24, "right"), (tick, "grab")];
        TestMatch::close().play([&script, &[]], 40).split_off(1)
    };
    assert_eq!(throw_on(28), NOTHING);
    assert_eq!(throw_on(29), ["35: 0 grab Throw"]);
}

#[test]
fn the_handshake_cannot_be_escaped() {
    let mut game = TestMatch::touching([Boss, Intern]);
    assert_eq!(
        game.play([&[(1, "left special")], &[(12, "grab")]], 60),
        ["8: 0 grab BackSpecial", "52: 0 hit BackSpecial 175"]
    );
}

#[test]
fn a_throw_beats_armour() {
    let mut game = TestMatch::touching([Intern, Boss]);
    assert_eq!(game.play([GRAB, &[(1, "special")]], 40), THROWN);
}

#[test]
fn the_bosss_super_ends_a_combo() {
    let mut game = TestMatch::touching([Boss, Intern]).charged();
    assert_eq!(
        game.play([&[(1, "heavy"), (16, "finisher")], &[]], 130),
        ["14: 0 hit StandHeavy 105", "60: 0 grab Super", "124: 0 hit Super 297"]
    );
}

#[test]
fn a_projectile_cannot_break_a_throw() {
    let mut game = TestMatch::between([Intern, Auditor], -500, 200);
    game.play([&[], &[(1, "special")]], 14);
    // The plane leaves from behind the Auditor's new place, and flies through both.
    game.place(-200, -112);
    assert_eq!(game.play([GRAB, &[]], 30), THROWN);
}

#[test]
fn a_throw_still_held_at_time_out_does_nothing() {
    let mut game = TestMatch::close();
    game.edit().clock_ticks = 29;
    assert_eq!(game.play([GRAB, &[]], 100), ["6: 0 grab Throw", "29: escape"]);
    assert_eq!(game.health(), [1000; 2]);
}

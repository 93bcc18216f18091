use super::*;
use crate::fighter::Combo;

#[test]
fn a_jab_links_into_another_if_pressed_up_to_5_ticks_early() {
    let second_jab = |tick| {
        let scripts = [&[(1, "light"), (2, ""), (tick, "light")], &[(6, "right")][..]];
        TestMatch::close().play(scripts, 40).split_off(1)
    };
    assert_eq!(second_jab(18), NOTHING);
    assert_eq!(second_jab(19), ["28: 0 hit StandLight 31"]);
    assert_eq!(second_jab(24), ["28: 0 hit StandLight 31"]);
    assert_eq!(second_jab(25), ["29: 0 blocked StandLight 0"]);
}

#[test]
fn light_cancels_into_heavy_into_special_into_super_with_each_hit_scaled() {
    let chain = [(1, "light"), (7, "heavy"), (25, "special"), (46, "finisher")];
    assert_eq!(
        TestMatch::close().charged().play([&chain, &[(6, "right")]], 200),
        [
            "5: 0 hit StandLight 35",
            "22: 0 hit StandHeavy 72",
            "44: 0 hit Special 68",
            "92: 0 hit Super 49",
            "103: 0 hit Super 42",
            "114: 0 hit Super 35",
            "125: 0 hit Super 28",
            "136: 0 hit Super 28",
        ]
    );
}

#[test]
fn every_fighter_has_a_combo_of_light_heavy_and_special_on_every_other() {
    for fighters in pairings() {
        let mut game = TestMatch::touching(fighters);
        for button in ["light", "heavy", "special"] {
            game.hold(0, button);
            game.until(|game| game.state().hitstop_ticks == 0);
            game.until_contact();
        }
        assert_eq!(game.fighter(1).suffered.hits, 3, "{fighters:?}");
    }
}

#[test]
fn a_cancel_needs_a_touch_a_heavier_move_and_to_come_in_time() {
    let cancels = |mut game: TestMatch, first, tick, second| {
        let script = [(1, first), (2, ""), (tick, second)];
        let tell = |event| matches!(event, Event::Swing { .. }).then(String::new);
        game.play_and_log([&script, &[]], tick + 10, tell).len() == 2
    };
    assert!(cancels(TestMatch::close(), "heavy", 26, "special"));
    assert!(!cancels(TestMatch::close(), "heavy", 27, "special"), "too late");
    assert!(!cancels(TestMatch::at(-200, 200), "heavy", 11, "special"), "a miss");
    assert!(!cancels(TestMatch::close(), "heavy", 15, "light"), "lighter");
    assert!(!cancels(TestMatch::close(), "light", 8, "grab"), "a throw");
}

#[test]
fn a_blocked_move_cancels_too() {
    assert_eq!(
        TestMatch::at(632, 720).play([&[(1, "light"), (7, "heavy")], &[(1, "right")]], 40),
        ["5: 0 blocked StandLight 0", "22: 0 blocked StandHeavy 0"]
    );
}

#[test]
fn scaling_takes_a_tenth_off_each_hit_down_to_four_tenths() {
    let mut combo = Combo::NONE;
    assert_eq!([100; 9].map(|damage| combo.add(damage)), [100, 90, 80, 70, 60, 50, 40, 40, 40]);
    assert_eq!(combo, Combo { hits: 9, damage: 570 });
}

#[test]
fn scaling_starts_again_once_the_victim_could_have_acted() {
    assert_eq!(
        TestMatch::close().play([&[(1, "light"), (2, ""), (25, "light")], &[]], 40),
        ["5: 0 hit StandLight 35", "29: 0 hit StandLight 35"]
    );
}

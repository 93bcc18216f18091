use super::*;
use crate::{Button, Contact, MoveId};

/// Seat 0 is on its way down from a jump straight up, right beside seat 1.
fn descending() -> Bout {
    let mut bout = Bout::close();
    bout.hold(0, "up");
    bout.run(34);
    bout
}

/// What seat 1's first contact does to it.
fn reaction(mut bout: Bout, attack: &str, defence: &str) -> Action {
    bout.hold(1, defence);
    bout.hold(0, attack);
    bout.until_contact();
    bout.fighter(1).action
}

#[test]
fn each_move_has_its_startup_damage_hitstop_stun_and_pushback() {
    let moves = [
        (Bout::close(), "light", 4, 40, 6, 17, 36),
        (Bout::close(), "heavy", 11, 120, 10, 23, 105),
        (Bout::close(), "down light", 6, 45, 6, 16, 45),
        (Bout::close(), "down heavy", 8, 110, 10, 24, 78),
        (descending(), "light", 4, 50, 6, 16, 28),
        (descending(), "heavy", 8, 100, 10, 22, 45),
    ];
    for (mut bout, buttons, startup, damage, hitstop, stun, slide) in moves {
        bout.hold(0, buttons);
        assert_eq!(bout.until_contact(), 1 + startup, "{buttons}");
        assert_eq!(bout.until_free(1), hitstop + stun, "{buttons}");
        assert_eq!(bout.health(), [1000, 1000 - damage], "{buttons}");
        assert_eq!(bout.fighter(1).x, Mpx::px(55 + slide), "{buttons}");
    }
}

#[test]
fn a_block_costs_no_health_and_less_time() {
    let moves = [
        (Bout::close(), "light", "right down", 5, 12),
        (Bout::close(), "heavy", "right down", 8, 16),
        (Bout::close(), "down light", "right down", 5, 11),
        (Bout::close(), "down heavy", "right down", 8, 15),
        (descending(), "light", "right", 5, 11),
        (descending(), "heavy", "right", 8, 15),
    ];
    for (mut bout, attack, defence, hitstop, stun) in moves {
        bout.hold(0, attack);
        bout.hold(1, defence);
        bout.until_contact();
        assert_eq!(bout.until_free(1), hitstop + stun, "{attack}");
        assert_eq!(bout.health(), [1000, 1000], "{attack}");
    }
}

#[test]
fn lows_are_blocked_crouching_jumps_standing_and_the_rest_either_way() {
    assert_eq!(reaction(Bout::close(), "down light", "right"), Action::HitStun);
    assert_eq!(reaction(Bout::close(), "down light", "right down"), Action::BlockStun);
    assert_eq!(reaction(descending(), "heavy", "right"), Action::BlockStun);
    assert_eq!(reaction(descending(), "heavy", "right down"), Action::HitStun);
    assert_eq!(reaction(Bout::close(), "light", "right"), Action::BlockStun);
    assert_eq!(reaction(Bout::close(), "light", "right down"), Action::BlockStun);
    assert_eq!(reaction(Bout::close(), "light", "left"), Action::HitStun);
}

#[test]
fn nobody_blocks_while_attacking_or_in_the_air() {
    assert_eq!(reaction(Bout::close(), "light", "right heavy"), Action::HitStun);
    assert_eq!(reaction(Bout::close(), "light", "right up"), Action::Tumble);
}

#[test]
fn a_hit_reports_who_with_what_and_where() {
    let mut bout = Bout::close();
    bout.hold(0, "light");
    let (attacker, id) = (Seat(0), MoveId::Jab);
    let contact = Contact { attacker, id, button: Button::Light, x: Mpx::px(51), y: Mpx::px(225) };
    assert_eq!(bout.run(60), [Event::Swing { seat: attacker, id }, Event::Hit(contact)]);
}

#[test]
fn a_move_reaches_as_far_as_its_box_and_no_further() {
    for (distance, health) in [(197, 960), (198, 1000)] {
        let mut bout = Bout::at(0, distance);
        bout.hold(0, "light");
        bout.run(30);
        assert_eq!(bout.fighter(1).health, health);
    }
}

#[test]
fn an_outstretched_limb_can_be_hit() {
    let mut bout = Bout::at(0, 280);
    bout.hold(1, "heavy");
    bout.run(15);
    bout.hold(0, "light");
    bout.run(5);
    assert_eq!(bout.health(), [1000, 960]);
}

#[test]
fn hitstop_freezes_both_fighters_and_the_clock() {
    let mut bout = Bout::close();
    bout.hold(0, "heavy");
    bout.until_contact();
    let frozen = Overtime { hitstop_ticks: 0, ..bout.state().clone() };
    bout.run(10);
    assert_eq!(*bout.state(), frozen);
    bout.run(1);
    assert_eq!(bout.state().clock_ticks, frozen.clock_ticks - 1);
}

#[test]
fn a_press_up_to_4_ticks_early_comes_out_when_the_fighter_is_free() {
    for (early, action) in [(4, Action::Attack), (5, Action::Free)] {
        let mut bout = Bout::at(-200, 200);
        bout.hold(0, "light");
        bout.run(16 - early);
        bout.hold(0, "heavy");
        bout.run(early + 1);
        assert_eq!((bout.fighter(0).action, bout.fighter(0).age), (action, 0));
    }
}

#[test]
fn an_uppercut_stops_a_jump_and_the_fall_cannot_be_hit_again() {
    let mut bout = Bout::at(-130, 130);
    bout.hold(1, "up left");
    bout.run(20);
    bout.hold(1, "");
    bout.hold(0, "down heavy");
    bout.until_contact();
    assert_eq!((bout.fighter(1).action, bout.health()), (Action::Tumble, [1000, 890]));
    assert_eq!(bout.fighter(1).hurt_boxes().count(), 0);
    bout.until_free(1);
    assert_eq!(bout.fighter(1).y, Mpx::ZERO);
}

#[test]
fn jabs_link_until_pushback_ends_them_in_the_corner_too() {
    for start in [0, 460] {
        let mut bout = Bout::at(start, start + 100);
        for tick in 0..600 {
            bout.hold(0, if tick % 2 == 0 { "light" } else { "" });
            bout.run(1);
            bout.hold(1, if bout.fighter(1).health < 1000 { "right down" } else { "" });
        }
        assert_eq!(bout.health(), [1000, 1000 - 3 * 40], "from {start}");
    }
}

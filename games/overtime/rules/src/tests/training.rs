use serde_json::json;
use tickwright::{Blend, Tick};

use super::*;
use crate::moves::Stance;
use crate::{Dummy, Spot, TrainingCommand};

impl TestMatch {
    /// Toe to toe with a dummy, one tick in.
    fn training(id: FighterId, dummy: Dummy) -> TestMatch {
        let mut game =
            TestMatch::with(Settings { training: true, ..Settings::default() }, [id, Boss]);
        game.place(-id.spec().half_width.0 / 1000, 60);
        game.order(TrainingCommand::Dummy(dummy));
        game
    }

    pub(super) fn order(&mut self, command: TrainingCommand) {
        self.0.command(Seat(0), &command);
        self.run(1);
    }

    fn exchange(&self) -> serde_json::Value {
        self.picture()["training"]["exchange"].clone()
    }
}

#[test]
fn training_has_no_intro_no_clock_and_no_end() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    assert_eq!(game.run(4000), []);
    let picture = game.picture();
    assert_eq!([&picture["phase"], &picture["secondsLeft"]], [&json!("fight"), &json!(null)]);
}

#[test]
fn nobody_is_knocked_out_and_health_comes_back_45_ticks_after_a_combo() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    game.play([&[(1, "light"), (7, "heavy")], &[]], 21);
    game.set_health(1000, 5);
    game.until_contact();
    assert_eq!((game.health(), game.until_free(1)), ([1000, 1], 10 + 22));
    assert_eq!(game.until(|game| game.health() == [1000; 2]), 45);
}

#[test]
fn meter_comes_back_45_ticks_after_a_super() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    game.place(-700, 700);
    game.hold(0, "finisher");
    assert_eq!((game.until_free(0), game.fighter(0).meter), (1 + 30 + 57, 0));
    assert_eq!(game.until(|game| game.fighter(0).meter == MAX_METER), 45);
}

#[test]
fn the_dummy_does_as_it_is_told_and_follows_its_input_only_when_told_to() {
    for (dummy, stance, action) in [
        (Dummy::Stand, Stance::Standing, Action::Free),
        (Dummy::Block, Stance::Standing, Action::Free),
        (Dummy::Crouch, Stance::Crouching, Action::Free),
        (Dummy::Jump, Stance::Airborne, Action::Free),
        (Dummy::Input, Stance::Standing, Action::Attack),
    ] {
        let mut game = TestMatch::training(Intern, dummy);
        game.play([&[], &[(1, "heavy")]], 8);
        assert_eq!((game.fighter(1).stance, game.fighter(1).action), (stance, action), "{dummy:?}");
    }
}

#[test]
fn an_exchange_keeps_the_name_of_its_move_through_a_later_miss() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    game.play([&[(1, "left special"), (2, "left"), (120, "heavy")], &[]], 180);
    assert_eq!(game.fighter(0).move_id, MoveId::StandHeavy);
    let splash =
        json!({ "moves": 1, "lastMove": "backSpecial", "hits": 1, "blocked": 0, "damage": 55 });
    assert_eq!(game.exchange(), json!([splash, null]));
}

#[test]
fn a_combo_is_added_up_and_the_next_hit_starts_again() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    game.play([&[(1, "light"), (7, "heavy")], &[]], 90);
    let combo =
        json!({ "moves": 2, "lastMove": "standHeavy", "hits": 2, "blocked": 0, "damage": 107 });
    assert_eq!(game.exchange(), json!([combo, null]));

    game.place(-44, 60);
    game.play([&[(1, "light")], &[]], 10);
    assert_eq!(game.exchange()[0]["damage"], 35);
}

#[test]
fn every_hit_of_a_blocked_super_is_counted() {
    let mut game = TestMatch::training(Intern, Dummy::Block);
    game.hold(0, "finisher");
    game.until_free(0);
    let chip = json!({ "moves": 1, "lastMove": "super", "hits": 0, "blocked": 5, "damage": 50 });
    assert_eq!((game.exchange(), game.health()), (json!([chip, null]), [1000, 950]));
}

#[test]
fn damage_is_put_down_to_whoever_did_it() {
    let damage = |scripts| {
        let mut game = TestMatch::training(Intern, Dummy::Input);
        game.play(scripts, 60);
        [0, 1].map(|seat| game.exchange()[seat]["damage"].as_u64())
    };
    assert_eq!(damage([&[], &[(1, "light")]]), [None, Some(45)]);
    assert_eq!(damage([&[(3, "light")], &[(1, "light")]]), [Some(35), Some(45)], "a trade");
}

#[test]
fn advantage_is_shown_once_both_can_act() {
    let mut game = TestMatch::training(Intern, Dummy::Stand);
    assert_eq!(game.picture()["training"]["advantage"], json!(null));
    game.hold(0, "light");
    assert_eq!(game.until(|game| game.picture()["training"]["advantage"] == 5), 5 + 7 + 17);
}

#[test]
fn a_reset_puts_fresh_fighters_in_place_without_sliding() {
    for (spot, xs) in
        [(Spot::Left, [-480, -720]), (Spot::Middle, [-200, 200]), (Spot::Right, [480, 720])]
    {
        let mut game = TestMatch::training(Auditor, Dummy::Crouch);
        game.play([&[(1, "finisher")], &[]], 41);
        let before = game.state().clone();
        assert!(before.projectiles[0].is_flying() && before.fighters[1].health < 1000);
        game.order(TrainingCommand::Reset(spot));
        assert_eq!((game.xs(), game.health()), (xs.map(Mpx::px), [1000; 2]));
        assert_eq!(game.fighter(0).meter, MAX_METER);
        assert_eq!(game.picture()["training"]["dummy"], "crouch");
        assert_eq!(game.run(60), []);
        assert_eq!(before.blend(game.state(), Blend::sideways(Tick(0), 0.5)), before);
    }
}

#[test]
fn outside_training_commands_do_nothing() {
    let mut ordered = TestMatch::close();
    let mut plain = TestMatch::close();
    TrainingCommand::ALL.into_iter().for_each(|command| ordered.order(command));
    plain.run(8);
    assert_eq!((ordered.state(), &ordered.picture()["training"]), (plain.state(), &json!(null)));
}

use serde_json::json;
use tickwright::{Blend, Tick};

use super::*;
use crate::bot::pad_for_move;
use crate::geometry::Direction;
use crate::moves::Stance;
use crate::tables::MoveCard;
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

    fn order(&mut self, command: TrainingCommand) {
        self.0.command(Seat(0), &command);
        self.run(1);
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
fn what_training_measures_is_what_the_move_list_says() {
    for spec in &ROSTER {
        // A lob needs room to come down, and a jump's figures depend on its height.
        let is_point_blank = |id: MoveId| {
            id.stance() != Stance::Airborne && (spec.id, id) != (Auditor, MoveId::BackSpecial)
        };
        for move_data in spec.moves.iter().filter(|move_data| is_point_blank(move_data.id)) {
            let measure_advantage = |dummy| {
                let mut game = TestMatch::training(spec.id, dummy);
                game.0.hold(Seat(0), pad_for_move(move_data.id, Direction::Right));
                game.run(300);
                game.picture()["training"].clone()
            };
            let card = MoveCard::of(move_data);
            let hit = measure_advantage(Dummy::Stand);
            let block = measure_advantage(Dummy::Block);
            assert_eq!(
                hit["exchange"],
                json!({ "hits": move_data.hits, "damage": card.damage }),
                "{}",
                move_data.name
            );
            assert_eq!(
                block["exchange"]["hits"],
                u8::from(move_data.is_throw()),
                "{}",
                move_data.name
            );
            for (listed, measured) in [(card.on_hit, hit), (card.on_block, block)] {
                assert!(
                    listed.is_none_or(|it| measured["advantage"] == it),
                    "{} {measured}",
                    move_data.name
                );
            }
        }
    }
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

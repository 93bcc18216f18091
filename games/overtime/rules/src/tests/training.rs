use serde_json::json;
use tickwright::{Blend, Tick};

use super::*;
use crate::bot::shortcut;
use crate::geometry::Direction;
use crate::moves::Stance;
use crate::tables::MoveCard;
use crate::{Dummy, Spot, TrainingCommand};

impl Bout {
    /// Toe to toe with a dummy, one tick in.
    fn training(id: FighterId, dummy: Dummy) -> Bout {
        let mut bout = Bout::with(Settings { training: true, ..Settings::default() }, [id, Boss]);
        bout.place(-id.spec().half_width.0 / 1000, 60);
        bout.order(TrainingCommand::Dummy(dummy));
        bout
    }

    fn order(&mut self, command: TrainingCommand) {
        self.0.command(Seat(0), &command);
        self.run(1);
    }
}

#[test]
fn training_has_no_intro_no_clock_and_no_end() {
    let mut bout = Bout::training(Intern, Dummy::Stand);
    assert_eq!(bout.run(4000), []);
    let picture = bout.picture();
    assert_eq!([&picture["phase"], &picture["secondsLeft"]], [&json!("fight"), &json!(null)]);
}

#[test]
fn nobody_is_knocked_out_and_health_comes_back_45_ticks_after_a_combo() {
    let mut bout = Bout::training(Intern, Dummy::Stand);
    bout.play([&[(1, "light"), (7, "heavy")], &[]], 21);
    bout.set_health(1000, 5);
    bout.until_contact();
    assert_eq!((bout.health(), bout.until_free(1)), ([1000, 1], 10 + 22));
    assert_eq!(bout.until(|bout| bout.health() == [1000; 2]), 45);
}

#[test]
fn meter_comes_back_45_ticks_after_a_super() {
    let mut bout = Bout::training(Intern, Dummy::Stand);
    bout.place(-700, 700);
    bout.hold(0, "finisher");
    assert_eq!((bout.until_free(0), bout.fighter(0).meter), (1 + 30 + 57, 0));
    assert_eq!(bout.until(|bout| bout.fighter(0).meter == MAX_METER), 45);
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
        let mut bout = Bout::training(Intern, dummy);
        bout.play([&[], &[(1, "heavy")]], 8);
        assert_eq!((bout.fighter(1).stance, bout.fighter(1).action), (stance, action), "{dummy:?}");
    }
}

#[test]
fn what_training_measures_is_what_the_move_list_says() {
    for spec in &ROSTER {
        // A lob needs room to come down, and a jump's figures depend on its height.
        let is_point_blank = |id: MoveId| {
            id.stance() != Stance::Airborne && (spec.id, id) != (Auditor, MoveId::BackSpecial)
        };
        for row in spec.moves.iter().filter(|row| is_point_blank(row.id)) {
            let measure = |dummy| {
                let mut bout = Bout::training(spec.id, dummy);
                bout.0.hold(Seat(0), shortcut(row.id, Direction::Right));
                bout.run(300);
                bout.picture()["training"].clone()
            };
            let (card, hit, block) =
                (MoveCard::of(row), measure(Dummy::Stand), measure(Dummy::Block));
            assert_eq!(
                hit["exchange"],
                json!({ "hits": row.hits, "damage": card.damage }),
                "{}",
                row.name
            );
            assert_eq!(block["exchange"]["hits"], u8::from(row.is_throw()), "{}", row.name);
            for (listed, measured) in [(card.on_hit, hit), (card.on_block, block)] {
                assert!(
                    listed.is_none_or(|it| measured["advantage"] == it),
                    "{} {measured}",
                    row.name
                );
            }
        }
    }
}

#[test]
fn advantage_is_shown_once_both_can_act() {
    let mut bout = Bout::training(Intern, Dummy::Stand);
    assert_eq!(bout.picture()["training"]["advantage"], json!(null));
    bout.hold(0, "light");
    assert_eq!(bout.until(|bout| bout.picture()["training"]["advantage"] == 5), 5 + 7 + 17);
}

#[test]
fn a_reset_puts_fresh_fighters_in_place_without_sliding() {
    for (spot, xs) in
        [(Spot::Left, [-480, -720]), (Spot::Middle, [-200, 200]), (Spot::Right, [480, 720])]
    {
        let mut bout = Bout::training(Auditor, Dummy::Crouch);
        bout.play([&[(1, "finisher")], &[]], 41);
        let before = bout.state().clone();
        assert!(before.projectiles[0].is_flying() && before.fighters[1].health < 1000);
        bout.order(TrainingCommand::Reset(spot));
        assert_eq!((bout.xs(), bout.health()), (xs.map(Mpx::px), [1000; 2]));
        assert_eq!(bout.fighter(0).meter, MAX_METER);
        assert_eq!(bout.picture()["training"]["dummy"], "crouch");
        assert_eq!(bout.run(60), []);
        assert_eq!(before.blend(bout.state(), Blend::sideways(Tick(0), 0.5)), before);
    }
}

#[test]
fn outside_training_commands_do_nothing() {
    let (mut ordered, mut plain) = (Bout::close(), Bout::close());
    TrainingCommand::ALL.into_iter().for_each(|command| ordered.order(command));
    plain.run(8);
    assert_eq!((ordered.state(), &ordered.picture()["training"]), (plain.state(), &json!(null)));
}

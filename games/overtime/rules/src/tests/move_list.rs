//! Each figure of the move list, against what the move does in play.

use super::*;
use crate::bot::pad_for_move;
use crate::geometry::Direction;
use crate::moves::{Effect, Height, Move, MovePart, Stance};
use crate::stage::WALL;
use crate::tables::MoveCard;
use crate::{Dummy, TrainingCommand};

/// Every move is tried with each multiple of this many pixels between the two bodies.
const GAP_STEP: usize = 20;
const MAX_GAP: i32 = 560;
/// Every move, and the fall after it, is over in this many ticks.
const ATTEMPT_TICKS: u32 = 260;

/// One move to try, from one place.
#[derive(Clone, Copy, Debug)]
struct Attempt {
    fighters: [FighterId; 2],
    id: MoveId,
    /// The pixels between the two bodies.
    gap: i32,
    is_cornered: bool,
}

/// What came of an attempt.
#[derive(Debug, Default)]
struct Measured {
    /// For each touch, the ticks since the move began, leaving out those of a freeze.
    touch_ticks: Vec<i32>,
    hits: u8,
    blocks: u8,
    damage: u16,
    knocked_down: bool,
    advantage: Option<i8>,
}

/// Every move of every pairing, from every distance, in the open and in the corner.
fn attempts() -> Vec<Attempt> {
    let mut attempts = Vec::new();
    for fighters in pairings() {
        for id in fighters[0].spec().moves.map(|move_data| move_data.id) {
            for gap in (0..=MAX_GAP).step_by(GAP_STEP) {
                attempts.push(Attempt { fighters, id, gap, is_cornered: false });
                attempts.push(Attempt { fighters, id, gap, is_cornered: true });
            }
        }
    }
    attempts
}

impl Attempt {
    fn move_data(self) -> &'static Move {
        self.fighters[0].spec().move_data(self.id)
    }

    fn card(self) -> MoveCard {
        MoveCard::of(self.move_data())
    }

    fn is_in_the_air(self) -> bool {
        self.id.stance() == Stance::Airborne
    }

    /// Whether the move goes to its victim, and so touches later from further away.
    fn closes_in(self) -> bool {
        self.move_data().travel.is_some() || matches!(self.move_data().effect, Effect::Toss(_))
    }

    /// Starts training against `dummy`, and runs it to the tick that begins the move.
    fn begin(self, dummy: Dummy) -> TestMatch {
        let settings = Settings { training: true, ..Settings::default() };
        let mut game = TestMatch::with(settings, self.fighters);
        game.order(TrainingCommand::Dummy(dummy));
        if self.is_in_the_air() {
            game.hold(0, "up");
            game.until(|game| game.fighter(0).vy < Mpx::px(-3));
        }
        let [attacker, victim] = &mut game.edit().fighters;
        let widths = attacker.spec().half_width + victim.spec().half_width;
        victim.x = if self.is_cornered { WALL } else { Mpx::ZERO };
        attacker.x = victim.x - widths - Mpx::px(self.gap);
        game.0.hold(Seat(0), pad_for_move(self.id, Direction::Right));
        game.run(1);
        game.hold(0, "");
        assert_eq!(game.fighter(0).current_move().map(|it| it.id), Some(self.id), "{self:?}");
        game
    }

    fn against(self, dummy: Dummy) -> Measured {
        measure(self.begin(dummy))
    }
}

/// Plays a move that has just begun to its end.
fn measure(mut game: TestMatch) -> Measured {
    let mut measured = Measured::default();
    let mut live_ticks = 0;
    for _ in 0..ATTEMPT_TICKS {
        if game.state().frozen_ticks() == 0 {
            live_ticks += 1;
        }
        let health = game.fighter(1).health;
        for event in game.run(1) {
            match event {
                Event::Hit(_) => measured.hits += 1,
                Event::Block(_) => measured.blocks += 1,
                Event::Knockdown { .. } => measured.knocked_down = true,
                _ => {}
            }
            if matches!(event, Event::Hit(_) | Event::Block(_) | Event::Grab { .. }) {
                measured.touch_ticks.push(live_ticks);
            }
        }
        measured.damage += health.saturating_sub(game.fighter(1).health);
    }
    measured.advantage = game.state().training.advantage();
    measured
}

#[test]
fn every_move_hits_a_fighter_who_is_touching_and_is_first_able_to_when_its_start_up_ends() {
    for attempt in attempts().into_iter().filter(|attempt| attempt.gap == 0) {
        let measured = attempt.against(Dummy::Stand);
        assert_eq!(measured.hits, attempt.move_data().hits, "{attempt:?}");
        // A jump attack may start above its victim's head.
        if !attempt.is_in_the_air() {
            let listed = i32::from(attempt.card().startup_ticks);
            assert_eq!(measured.touch_ticks[0], listed, "{attempt:?}");
        }
    }
}

#[test]
fn a_move_that_hits_does_its_listed_damage_and_knocks_down_if_listed_from_any_distance() {
    for attempt in attempts() {
        let measured = attempt.against(Dummy::Stand);
        let Some(&first_touch) = measured.touch_ticks.first() else { continue };
        let card = attempt.card();
        assert_eq!(measured.knocked_down, card.knocks_down, "{attempt:?} {measured:?}");

        // The punches of a run that are thrown before it arrives miss, as its description says.
        let move_data = attempt.move_data();
        let missed = match move_data.effect {
            Effect::Strike => move_data.hit_at(first_touch as u8) - 1,
            _ => 0,
        };
        assert_eq!(measured.hits, move_data.hits - missed, "{attempt:?} {measured:?}");
        if missed == 0 {
            assert_eq!(measured.damage, card.damage, "{attempt:?}");
        }
    }
}

#[test]
fn advantage_is_as_listed_at_point_blank_and_better_only_for_a_move_that_closes_in() {
    for attempt in attempts() {
        let card = attempt.card();
        for (dummy, listed) in [(Dummy::Stand, card.on_hit), (Dummy::Block, card.on_block)] {
            let Some(listed) = listed else { continue };
            let Some(measured) = attempt.against(dummy).advantage else {
                assert_ne!(attempt.gap, 0, "{attempt:?} missed {dummy:?}");
                continue;
            };
            if attempt.gap > 0 && attempt.closes_in() {
                assert!(measured >= listed, "{attempt:?} {dummy:?}: {measured} for {listed}");
            } else {
                assert_eq!(measured, listed, "{attempt:?} {dummy:?}");
            }
        }
    }
}

#[test]
fn a_move_is_blocked_only_as_listed() {
    // In the corner, holding away does not walk out of reach.
    for attempt in attempts().into_iter().filter(|attempt| attempt.is_cornered) {
        let height = attempt.card().height;
        for (guard, beaten_by) in [("right", Height::Low), ("down right", Height::High)] {
            let mut game = attempt.begin(Dummy::Input);
            game.hold(1, guard);
            let measured = measure(game);
            let is_blockable = height.is_some_and(|height| height != beaten_by);
            let unlisted = if is_blockable { measured.hits } else { measured.blocks };
            assert_eq!(unlisted, 0, "{attempt:?} against {guard}");
        }
    }
}

#[test]
fn a_move_that_misses_spends_its_listed_ticks_in_each_part() {
    for spec in &ROSTER {
        for id in spec.moves.map(|move_data| move_data.id) {
            let attempt = Attempt { fighters: [spec.id; 2], id, gap: 1300, is_cornered: true };
            let mut game = attempt.begin(Dummy::Stand);
            if attempt.is_in_the_air() {
                // Landing would cut the move short.
                game.edit().fighters[0].y = Mpx::px(2000);
            }
            let mut parts = Vec::new();
            while let Some(move_data) = game.fighter(0).current_move() {
                if game.state().frozen_ticks() == 0 {
                    parts.push(game.fighter(0).part(move_data).0);
                }
                game.run(1);
            }
            let measured = [MovePart::Startup, MovePart::Active, MovePart::Recovery]
                .map(|part| parts.iter().filter(|&&it| it == part).count() as u8);
            let card = attempt.card();
            let listed = [card.startup_ticks, card.active_ticks, card.recovery_ticks];
            assert_eq!(measured, listed, "{attempt:?}");
        }
    }
}

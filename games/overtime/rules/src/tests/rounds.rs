use super::*;
use crate::Finish;
use crate::round::Phase;

impl TestMatch {
    /// Waits for the fight, and has `winner` end it with a jab.
    pub(super) fn knock_out(&mut self, winner: u8) -> Vec<Event> {
        self.until(|game| game.state().phase == Phase::Fight);
        self.place(-55, 55);
        self.edit().fighters[usize::from(1 - winner)].health = 35;
        self.hold(winner, "light");
        let events = self.run(5);
        self.hold(winner, "");
        events
    }
}

#[test]
fn nobody_moves_during_the_75_ticks_of_the_intro() {
    let mut game = TestMatch::new();
    game.hold(0, "right");
    assert_eq!(game.run(74), [Event::RoundStart { round: 1 }]);
    assert_eq!(game.run(1), [Event::Fight { round: 1 }]);
    assert_eq!((game.fighter(0).x, game.state().clock_ticks), (Mpx::px(-200), 3600));
    game.run(1);
    assert_eq!(game.fighter(0).x, Mpx::px(-194));
}

#[test]
fn a_knockout_freezes_winds_down_and_resets_all_but_the_score_and_meter() {
    let mut game = TestMatch::new();
    let end = Event::RoundEnd { round: 1, finish: Finish::Knockout, winner: Some(Seat(1)) };
    assert_eq!(game.knock_out(1).last(), Some(&end));
    game.run(24 + 169);
    let poses = game.state().fighters.map(|fighter| (fighter.action, fighter.y));
    assert_eq!(poses, [(Action::KnockedOut, Mpx::ZERO), (Action::Cheer, Mpx::ZERO)]);
    game.run(1);
    let mut fresh =
        Overtime { round: 2, line_ups: 1, wins: [0, 1], ..TestMatch::new().state().clone() };
    fresh.fighters[0].meter = 17;
    fresh.fighters[1].meter = 30;
    assert_eq!(*game.state(), fresh);
}

#[test]
fn two_rounds_of_three_win_the_match() {
    let mut game = TestMatch::new();
    game.knock_out(0);
    game.knock_out(1);
    assert_eq!(game.picture()["finalRound"], false);
    game.run(24 + 170);
    assert_eq!(game.picture()["finalRound"], true);
    game.knock_out(1);
    assert_eq!(game.until(|game| game.result().is_some()), 24 + 170);
    assert_eq!(game.result().unwrap(), [(2, 1), (1, 2)]);
}

#[test]
fn two_drawn_rounds_draw_the_match() {
    let mut game = TestMatch::new();
    assert_eq!(game.until(|game| game.result().is_some()), 2 * (75 + 3600 + 170));
    assert_eq!(game.result().unwrap(), [(1, 2), (1, 2)]);
}

#[test]
fn settings_choose_the_length_and_number_of_rounds() {
    let settings = Settings { round_seconds: 5, rounds_to_win: 3, ..Settings::default() };
    let mut game = TestMatch::with(settings, [Intern; 2]);
    assert_eq!(game.until(|game| game.result().is_some()), 3 * (75 + 300 + 170));
}

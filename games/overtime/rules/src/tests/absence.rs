use serde_json::json;
use tickwright::Presence;

use super::*;

#[test]
fn the_fight_pauses_while_a_player_is_absent_and_resumes_where_it_was() {
    let mut game = TestMatch::close();
    game.hold(0, "heavy");
    game.run(5);
    let before = game.state().clone();
    game.0.set_presence(Seat(1), Presence::Absent);
    assert_eq!(game.run(600), []);
    assert_eq!(Overtime { attendance: before.attendance, ..game.state().clone() }, before);
    assert_eq!(game.picture()["pause"], json!({ "seat": 1, "secondsLeft": 20 }));

    game.0.set_presence(Seat(1), Presence::Present);
    assert_eq!(game.until_contact(), 10 - 5);
    assert_eq!(game.picture()["pause"], json!(null));
}

#[test]
fn thirty_seconds_of_absence_in_all_forfeit_whatever_the_score() {
    let mut game = TestMatch::new();
    game.0.set_presence(Seat(0), Presence::Absent);
    game.run(1000);
    game.0.set_presence(Seat(0), Presence::Present);
    game.knock_out(0);
    game.0.set_presence(Seat(0), Presence::Absent);
    assert_eq!(game.run(799), []);
    assert_eq!(game.run(1), [Event::Forfeit { seat: Seat(0) }]);
    assert_eq!(game.result().unwrap(), [(2, 1), (1, 0)]);
    assert_eq!(game.picture()["pause"], json!(null));
}

#[test]
fn each_player_has_their_own_thirty_seconds() {
    let mut game = TestMatch::close();
    game.0.set_presence(Seat(1), Presence::Absent);
    game.run(1);
    game.0.set_presence(Seat(0), Presence::Absent);
    assert_eq!(game.run(1799), [Event::Forfeit { seat: Seat(1) }]);
    assert_eq!(game.result().unwrap(), [(1, 0), (2, 0)]);
}

#[test]
fn leaving_forfeits_at_once() {
    let mut game = TestMatch::new();
    game.0.set_presence(Seat(1), Presence::Left);
    assert_eq!(game.run(1), [Event::Forfeit { seat: Seat(1) }]);
    assert_eq!(game.result().unwrap(), [(1, 0), (2, 0)]);
}

#[test]
fn both_leaving_on_one_tick_is_a_draw() {
    let mut game = TestMatch::new();
    game.knock_out(0);
    game.0.set_presence(Seat(0), Presence::Left);
    game.0.set_presence(Seat(1), Presence::Left);
    game.run(1);
    assert_eq!(game.result().unwrap(), [(1, 1), (1, 0)]);
}

#[test]
fn a_winner_who_leaves_during_the_last_knockout_has_still_won() {
    let mut game = TestMatch::new();
    game.knock_out(0);
    game.knock_out(0);
    game.0.set_presence(Seat(0), Presence::Left);
    game.run(24 + 170);
    assert_eq!(game.result().unwrap(), [(1, 2), (2, 0)]);
}

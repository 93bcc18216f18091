use serde_json::json;
use tickwright::Presence;

use super::*;

#[test]
fn the_fight_pauses_while_a_player_is_absent_and_resumes_where_it_was() {
    let mut bout = Bout::close();
    bout.hold(0, "heavy");
    bout.run(5);
    let before = bout.state().clone();
    bout.0.set_presence(Seat(1), Presence::Absent);
    assert_eq!(bout.run(600), []);
    assert_eq!(Overtime { attendance: before.attendance, ..bout.state().clone() }, before);
    assert_eq!(bout.picture()["pause"], json!({ "seat": 1, "secondsLeft": 20 }));

    bout.0.set_presence(Seat(1), Presence::Present);
    assert_eq!(bout.until_contact(), 10 - 5);
    assert_eq!(bout.picture()["pause"], json!(null));
}

#[test]
fn thirty_seconds_of_absence_in_all_forfeit_whatever_the_score() {
    let mut bout = Bout::new();
    bout.0.set_presence(Seat(0), Presence::Absent);
    bout.run(1000);
    bout.0.set_presence(Seat(0), Presence::Present);
    bout.knock_out(0);
    bout.0.set_presence(Seat(0), Presence::Absent);
    assert_eq!(bout.run(799), []);
    assert_eq!(bout.run(1), [Event::Forfeit { seat: Seat(0) }]);
    assert_eq!(bout.result().unwrap(), [(2, 1), (1, 0)]);
    assert_eq!(bout.picture()["pause"], json!(null));
}

#[test]
fn each_player_has_their_own_thirty_seconds() {
    let mut bout = Bout::close();
    bout.0.set_presence(Seat(1), Presence::Absent);
    bout.run(1);
    bout.0.set_presence(Seat(0), Presence::Absent);
    assert_eq!(bout.run(1799), [Event::Forfeit { seat: Seat(1) }]);
    assert_eq!(bout.result().unwrap(), [(1, 0), (2, 0)]);
}

#[test]
fn leaving_forfeits_at_once() {
    let mut bout = Bout::new();
    bout.0.set_presence(Seat(1), Presence::Left);
    assert_eq!(bout.run(1), [Event::Forfeit { seat: Seat(1) }]);
    assert_eq!(bout.result().unwrap(), [(1, 0), (2, 0)]);
}

#[test]
fn both_leaving_on_one_tick_is_a_draw() {
    let mut bout = Bout::new();
    bout.knock_out(0);
    bout.0.set_presence(Seat(0), Presence::Left);
    bout.0.set_presence(Seat(1), Presence::Left);
    bout.run(1);
    assert_eq!(bout.result().unwrap(), [(1, 1), (1, 0)]);
}

#[test]
fn a_winner_who_leaves_during_the_last_knockout_has_still_won() {
    let mut bout = Bout::new();
    bout.knock_out(0);
    bout.knock_out(0);
    bout.0.set_presence(Seat(0), Presence::Left);
    bout.run(24 + 170);
    assert_eq!(bout.result().unwrap(), [(1, 2), (2, 0)]);
}

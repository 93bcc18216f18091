use tickwright_core::{Seat, Setup};

use crate::race::Race;

fn refusal(setup: Setup<Race>) -> String {
    setup.check().unwrap_err().to_string()
}

fn with_seats(seats: &[Option<&str>]) -> Setup<Race> {
    let mut setup = Setup::with_players(0);
    setup.seats = seats.iter().map(|name| name.map(String::from)).collect();
    setup
}

#[test]
fn players_and_seats_must_both_be_in_the_games_range() {
    let accepted = (0..20).filter(|&count| Setup::<Race>::with_players(count).check().is_ok());
    assert_eq!(Vec::from_iter(accepted), [2, 3, 4]);
    assert_eq!(with_seats(&[None, Some("a"), None, Some("b")]).check(), Ok(()));
    assert_eq!(refusal(with_seats(&[Some("a"), None])), "this game is for 2 to 4 players, not 1");
    let five_seats = with_seats(&[Some("a"), Some("b"), None, None, None]);
    assert_eq!(refusal(five_seats), "this game is for 2 to 4 players, not 5");
}

#[test]
fn the_games_own_reasons_are_passed_on() {
    let behind = Setup::new(-1, [String::new(), String::new()]);
    assert_eq!(refusal(behind), "bad settings: a head start cannot be negative");
    assert_eq!(refusal(with_seats(&[Some("a"), Some("b\nc")])), "bad options: a name is one line");
}

#[test]
fn options_too_large_to_record_are_refused() {
    let setup = with_seats(&[Some("a"), Some(&"n".repeat(200))]);
    assert_eq!(refusal(setup), "bad options: it packs to 402 bytes; the limit is 255");
}

#[test]
fn only_a_taken_seat_has_options() {
    let setup = with_seats(&[Some("a"), None]);
    let options = [0, 1, 9].map(|seat| setup.options(Seat(seat)).map(String::as_str));
    assert_eq!(options, [Some("a"), None, None]);
}

#[test]
fn json_may_leave_out_the_settings_but_not_misspell_them() {
    let read = serde_json::from_str::<Setup<Race>>;
    assert_eq!(read(r#"{"seats":["a",null]}"#).unwrap().seats, [Some("a".into()), None]);
    let error = read(r#"{"seats":[],"setings":5}"#).err().unwrap();
    assert!(error.to_string().starts_with("unknown field `setings`"));
}

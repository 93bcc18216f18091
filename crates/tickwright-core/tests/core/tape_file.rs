//! The tape's JSON: its fixed form, the forms it may be saved in, and what is refused.

use proptest::prelude::*;
use tickwright_core::{InputFrame, InputTape, InputTapePlayer};

use crate::tape::record;

const GOLDEN: &str = include_str!("golden.tape");

fn golden_frames() -> [InputFrame; 6] {
    let frame = |name, down, x| InputFrame::default().with_button(name, down).with_axis("x", x);
    [
        frame("jump", false, 0.0),
        frame("jump", true, 0.1 + 0.2),
        frame("jump", true, 0.1 + 0.2),
        frame("fire", true, -0.0),
        frame("fire", true, -1.0),
        frame("fire", true, -1.0),
    ]
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    InputTape::from_json(file).unwrap_err().to_string()
}

#[test]
fn the_golden_tape_is_what_is_written_and_plays_back() {
    assert_eq!(record(100, &golden_frames()).to_json(), GOLDEN);
    let player = InputTapePlayer::new(InputTape::from_json(GOLDEN).unwrap());
    assert!(player.map(|tick| (tick.index, tick.frame)).eq((100..).zip(golden_frames())));
}

#[test]
fn a_tape_opens_however_an_editor_saved_it() {
    let marked = format!("\u{feff}{GOLDEN}");
    let sorted_and_indented = format!("{:#}", GOLDEN.parse::<serde_json::Value>().unwrap());
    assert!(sorted_and_indented.starts_with("{\n  \"changes\""));
    let files: [Vec<u8>; 7] = [
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        GOLDEN.replace('\n', "\r\n").into(),
        GOLDEN.replace(":60,", ":6e1,").replace(":101,", ":101.0,").replace("-1.0", "-1").into(),
        sorted_and_indented.replace("  ", "\t").into(),
        sorted_and_indented.into(),
    ];
    for file in files {
        assert_eq!(InputTape::from_json(file).unwrap().to_json(), GOLDEN);
    }
}

#[test]
fn utf_16_keeps_every_character_and_half_of_one_is_refused() {
    let json = GOLDEN.replace("fire", "f跳ｆ🎮");
    let mut units: Vec<u16> = format!("\u{feff}{json}").encode_utf16().collect();
    let file =
        |units: &[u16]| -> Vec<u8> { units.iter().flat_map(|it| it.to_le_bytes()).collect() };
    assert_eq!(InputTape::from_json(file(&units)).unwrap().to_json(), json);

    let trailing_surrogates = 0xdc00..=0xdfff;
    units.retain(|unit| !trailing_surrogates.contains(unit));
    assert_eq!(refusal(file(&units)), "the tape: it is not valid UTF-16");
}

#[test]
fn a_malformed_tape_is_refused_naming_the_place() {
    let whole = "expected a whole number from 0 to 2^53 - 1";
    for (from, to, expected) in [
        ("\"version\":1", "\"version\":2", "version: 2 is unknown; this release reads version 1"),
        ("\"version\":1,", "", "version: missing"),
        (":60,", ":\"60\",", "tickRate: expected a number, found \"60\""),
        (":60,", ":0,", "tickRate: expected a positive, finite number, found 0"),
        (":6,", ":-6,", &format!("tickCount: {whole}, found -6")),
        (":6,", ":9007199254740991,", "tickCount: ticks must be below 9007199254740991"),
        (":6,", ":4,", "changes[3].tick: 104 is past the end, tick 104"),
        (":101,", ":101.5,", &format!("changes[1].tick: {whole}, found 101.5")),
        (":103,", ":101,", "changes[2].tick: 101 is not after tick 101"),
        (":104,", ":102,", "changes[3].tick: 102 is not after tick 103"),
        ("\"tick\":100", "\"tick\":99", "changes[0].tick: 99 is before the first tick, 100"),
        ("\"tick\":104,", "", "changes[3].tick: missing"),
        ("false", "0", "changes[0].buttons.jump: expected true or false, found 0"),
        ("-1.0", "-1.5", "changes[3].axes.x: expected a number from -1 to 1, found -1.5"),
        ("{\"x\":-1.0}", "[-1]", "changes[3].axes: expected an object, found a list"),
        ("104,\"axes\"", "104,\"axis\"", "changes[3]: unknown key \"axis\""),
        ("firstTick", "firsttick", "the tape: unknown key \"firsttick\""),
        ("fire", &"n".repeat(257), "changes[2].buttons: a name is longer than 256 bytes"),
    ] {
        assert_eq!(refusal(GOLDEN.replacen(from, to, 1)), expected);
    }
    assert_eq!(refusal("[]"), "the tape: expected an object, found a list");
    assert_eq!(refusal([0xff, 0xfe, b'{']), "the tape: it is not valid UTF-16");
}

#[test]
fn a_tape_cut_short_anywhere_is_refused() {
    for length in 0..GOLDEN.trim_end().len() {
        assert!(refusal(&GOLDEN[..length]).starts_with("the tape: it is not JSON"));
    }
}

#[test]
fn a_claimed_tick_count_costs_nothing_to_open() {
    let tape = InputTape::from_json(GOLDEN.replace(":6,", ":9000000000000000,")).unwrap();
    assert_eq!(tape.tick_count(), 9_000_000_000_000_000);
    assert_eq!(InputTapePlayer::new(tape).nth(10).unwrap().frame, golden_frames()[5]);
}

#[test]
fn size_depth_and_names_are_bounded() {
    let large = vec![b' '; InputTape::MAX_BYTES + 1];
    assert_eq!(refusal(large), "the tape: it is larger than the limit of 32 MiB");
    assert!(refusal("[".repeat(100_000)).contains("it is not JSON"));
    let with_change = |change: String| {
        refusal(format!(r#"{{"version":1,"tickRate":60,"tickCount":1,"changes":[{change}]}}"#))
    };
    assert!(with_change("[".repeat(100_000) + &"]".repeat(100_000)).contains("recursion limit"));
    let padded = format!(r#"{{"tick":0{}}}"#, " ".repeat(2 << 20));
    assert_eq!(with_change(padded), "changes[0]: it is larger than the limit of 2 MiB");

    let changes =
        (0..300).map(|n| serde_json::json!({ "tick": n, "buttons": { n.to_string(): true } }));
    let changes = Vec::from_iter(changes);
    let tape =
        serde_json::json!({ "version": 1, "tickRate": 60, "tickCount": 300, "changes": changes });
    let expected = "changes[256]: there are more than 256 names of buttons or of axes";
    assert_eq!(refusal(tape.to_string()), expected);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn arbitrary_bytes_are_refused(
        mark in prop::sample::select(vec![&b""[..], b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf"]),
        bytes: Vec<u8>,
    ) {
        prop_assert!(InputTape::from_json([mark, &bytes].concat()).is_err());
    }

    #[test]
    fn a_damaged_tape_is_refused_or_is_still_a_tape(
        at in 0..GOLDEN.len(),
        byte in prop_oneof![any::<u8>(), b'0'..=b'9'],
    ) {
        let mut file = GOLDEN.as_bytes().to_vec();
        file[at] = byte;
        if let Ok(tape) = InputTape::from_json(file) {
            prop_assert_eq!(&InputTape::from_json(tape.to_json())?, &tape);
            prop_assert_eq!(tape.tick_count(), InputTapePlayer::new(tape).count() as u64);
        }
    }
}

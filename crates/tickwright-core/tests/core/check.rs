//! The determinism check, proven on games broken on purpose.

use std::cell::Cell;
use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tickwright_core::*;

controls! { struct Pad { buttons: [go], axes: [x] } }

/// Declares a game from its fields and its step.
macro_rules! game {
    ($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),* } |$state:ident, $context:ident| $step:expr) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        struct $name { $($(#[$attribute])* $field: $type),* }

        impl Game for $name {
            const NAME: &'static str = "broken";
            const VERSION: u32 = 1;
            type Controls = Pad;
            type Settings = ();
            type Options = ();
            type Command = ();
            type Event = u32;

            fn new(_: u64, _: &Setup<Self>) -> Self {
                Self::default()
            }

            fn step(&mut self, $context: &mut Context<'_, Self>) {
                let $state = self;
                $step;
            }

            fn outcome(&self) -> Option<Outcome> {
                None
            }
        }
    };
}

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

fn global() -> u32 {
    CALLS.replace(CALLS.get() + 1)
}

game!(Sound { x: i32 } | it, context | it.x += i32::from(context.held(Seat(1)).x.get()));

game!(
    Skips {
        #[serde(skip)]
        charge: u32,
        shots: u32
    } | it,
    _context | {
        it.charge += 1;
        it.shots += u32::from(it.charge == 30);
    }
);

game!(Unordered { cells: HashMap<u32, u32> } |it, context| if context.tick() == Tick(12) {
    it.cells.extend((0..64).map(|cell| (cell, 0)));
});

game!(
    Global { id: u32 } | it,
    context
        | if context.pressed(Seat(0)).go {
            it.id = global()
        }
);

game!(GlobalEvent { unused: u8 } | _it, context | context.emit((), global()));

game!(Floats { speed: Option<f32> } |it, context| if context.tick() == Tick(3) { it.speed = Some(0.5) });

/// Reads a global when someone with options of their own takes the last seat after another left it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Party {
    was_left: bool,
    id: u32,
}

impl Game for Party {
    const NAME: &'static str = "party";
    const VERSION: u32 = 1;
    const SEATS: std::ops::RangeInclusive<u8> = 2..=8;
    const DROP_IN: bool = true;
    type Controls = Pad;
    type Settings = ();
    type Options = bool;
    type Command = ();
    type Event = ();

    fn new(_: u64, _: &Setup<Self>) -> Self {
        Self::default()
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        if self.was_left && context.joined(Seat(7)) == Some(true) {
            self.id = global();
        }
        self.was_left = context.presence(Seat(7)) == Presence::Left;
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn random_setup(_: &mut Rng) -> Setup<Self> {
        Setup::new((), [true; 2])
    }
}

fn tape(tick_rate: f64, frames: impl IntoIterator<Item = InputFrame>) -> InputTape {
    let mut recorder = InputTapeRecorder::new(tick_rate).unwrap();
    for (frame, index) in frames.into_iter().zip(0..) {
        recorder.record(index, &frame).unwrap();
    }
    recorder.snapshot().clone()
}

fn presses_on(tick: u32) -> InputTape {
    tape(60.0, (0..100).map(|index| InputFrame::default().with_button("go", index == tick)))
}

#[test]
fn a_sound_game_passes() {
    assert_eq!(check_determinism::<Sound>(1, 1000), Ok(()));
    assert_eq!(check_determinism_on::<Sound>(1, &[presses_on(5)]), Ok(100));
}

#[test]
fn a_skipped_field_is_found_on_the_tick_that_it_first_matters() {
    let mismatch = check_determinism::<Skips>(1, 1000).unwrap_err();
    assert_eq!(mismatch.to_string(), "not deterministic at tick 29: shots: 1 != 0");
}

#[test]
fn hash_map_order_is_found() {
    let mismatch = check_determinism::<Unordered>(1, 1000).unwrap_err();
    assert_eq!(mismatch.tick, Tick(12));
    assert!(mismatch.fields[0].starts_with("cells["), "{mismatch}");
}

#[test]
fn a_global_is_found_on_the_tick_of_the_press_that_reads_it() {
    let error = check_determinism_on::<Global>(1, &[presses_on(41)]).unwrap_err();
    assert_eq!(error.to_string(), "not deterministic at tick 41: id: 0 != 1");
    assert!(check_determinism::<Global>(1, 1000).is_err());
}

#[test]
fn a_global_that_reaches_only_an_event_is_found() {
    let mismatch = check_determinism::<GlobalEvent>(1, 10).unwrap_err();
    assert_eq!(mismatch.fields, ["events[0]: 0 != 1"]);
}

#[test]
fn a_fault_that_needs_a_full_room_and_a_seat_changing_hands_is_found() {
    let mismatch = check_determinism::<Party>(1, 20_000).unwrap_err();
    assert!(mismatch.fields[0].starts_with("id: "), "{mismatch}");
}

#[test]
fn there_are_as_many_players_as_tapes() {
    assert_eq!(check_determinism_on::<Party>(1, &vec![presses_on(1); 8]), Ok(100));
}

#[test]
fn a_float_is_named() {
    let mismatch = check_determinism::<Floats>(1, 10).unwrap_err();
    assert_eq!(mismatch.tick, Tick(3));
    assert!(mismatch.fields[0].contains("speed: it holds a float"), "{mismatch}");
}

#[test]
fn a_tape_that_does_not_fit_the_game_is_refused_with_the_reason() {
    let refusal = |tapes: &[InputTape]| match check_determinism_on::<Sound>(1, tapes) {
        Err(TapeCheckError::Unsuitable(index, why)) => (index, why),
        other => panic!("{other:?}"),
    };
    let jump = tape(60.0, [InputFrame::default().with_button("jump", true)]);
    assert_eq!(
        refusal(&[presses_on(1), jump]),
        (1, r#"the game has no button "jump"; it has ["go"]"#.into())
    );
    assert_eq!(refusal(&[tape(30.0, [])]), (0, "it has 30 ticks a second and the game 60".into()));
    assert_eq!(refusal(&vec![presses_on(1); 3]), (2, "the match has only 2 seats".into()));
}

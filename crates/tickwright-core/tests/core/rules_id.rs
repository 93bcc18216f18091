use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, RulesId, Setup, controls};

/// The id of a game that does nothing, with these parts.
macro_rules! id {
    ($name:literal, $version:literal, $data:expr, $controls:tt $(, $constant:item)?) => {{
        controls! { struct Pad $controls }

        #[derive(Clone, Serialize, Deserialize)]
        struct Idle;

        impl Game for Idle {
            const NAME: &'static str = $name;
            const VERSION: u32 = $version;
            $($constant)?

            type Controls = Pad;
            type Settings = ();
            type Options = ();
            type Command = ();
            type Event = ();

            fn new(_: u64, _: &Setup<Self>) -> Self {
                Idle
            }

            fn step(&mut self, _: &mut Context<'_, Self>) {}

            fn outcome(&self) -> Option<Outcome> {
                None
            }

            fn data() -> impl Serialize {
                $data
            }
        }

        RulesId::of::<Idle>()
    }};
}

#[test]
fn an_id_is_the_name_the_version_and_a_fixed_hash() {
    assert_eq!(id!("pong", 2, [3, 4], { buttons: [a, b] }).as_str(), "pong-2-3d821dfdd52c9458");
}

#[test]
fn an_id_changes_with_anything_that_changes_play() {
    let ids = [
        id!("pong", 2, [3, 4], { buttons: [a, b] }),
        id!("ping", 2, [3, 4], { buttons: [a, b] }),
        id!("pong", 3, [3, 4], { buttons: [a, b] }),
        id!("pong", 2, [3, 5], { buttons: [a, b] }),
        id!("pong", 2, [3, 4], { buttons: [b, a] }),
        id!("pong", 2, [3, 4], { buttons: [a, c] }),
        id!("pong", 2, [3, 4], { buttons: [a], axes: [b] }),
        id!("pong", 2, [3, 4], { buttons: [a, b] }, const TICK_RATE: u32 = 30;),
        id!("pong", 2, [3, 4], { buttons: [a, b] }, const SEATS: RangeInclusive<u8> = 2..=3;),
    ];
    assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{ids:#?}");
}

#[test]
#[should_panic(expected = "the fixed data of pong is unusable: it holds a float")]
fn fixed_data_with_a_float_is_refused() {
    id!("pong", 2, [0.5], { buttons: [a] });
}

#[test]
fn text_from_outside_is_an_id_only_if_it_is_safe_in_a_path() {
    let read = |text: &str| serde_json::from_value::<RulesId>(text.into());
    assert_eq!(read("pong-2-00ff").unwrap().to_string(), "pong-2-00ff");
    for text in ["", "../pong", "pong/2", "Pong", "pong 2", &"a".repeat(69)] {
        assert_eq!(read(text).unwrap_err().to_string(), "not a rules id");
    }
}

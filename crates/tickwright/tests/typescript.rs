//! The TypeScript that is generated from a game's types.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::num::NonZeroU8;
use std::panic::catch_unwind;

use serde::{Deserialize, Serialize};
use tickwright::{Context, Data, Game, Mpx, Outcome, Rng, Seat, Setup};
use tickwright::{assert_typescript, typescript};

tickwright::controls! {
    struct Pad { buttons: [fire, boost] }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Settings {
    lap_count: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Options {
    team: Team,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Team {
    #[default]
    Red,
    SkyBlue,
}

#[derive(Serialize)]
struct Track {
    name: &'static str,
    home: Option<Team>,
    bends: &'static [Mpx],
}

/// A game that is its own picture, and whose events are `E`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(bound = "")]
struct Race<E> {
    leader: Option<Seat>,
    rng: Rng,
    #[serde(skip)]
    event: PhantomData<E>,
}

impl<E: Data> Game for Race<E> {
    const NAME: &'static str = "race";
    const VERSION: u32 = 1;
    type Controls = Pad;
    type Settings = Settings;
    type Options = Options;
    type Command = ();
    type Event = E;

    fn new(seed: u64, _: &Setup<Self>) -> Self {
        Race { leader: None, rng: Rng::new(seed), event: PhantomData }
    }

    fn step(&mut self, _: &mut Context<'_, Self>) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn data() -> impl Serialize {
        vec![
            Track { name: "Strip", home: None, bends: &[] },
            Track { name: "Oval", home: Some(Team::Red), bends: &[Mpx(1)] },
        ]
    }
}

/// What follows `start` in the module of a game whose events are `E`, on one line.
fn after<E: Data>(start: &str) -> String {
    let module = typescript::<Race<E>>().unwrap();
    let rest = module.split_once(start).unwrap_or_else(|| panic!("no {start} in {module}")).1;
    let end = if start.starts_with("type") { ";\n\n" } else { ";\n" };
    rest.split(end).next().unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn refusal<E: Data>() -> String {
    typescript::<Race<E>>().unwrap_err().to_string()
}

#[test]
fn a_game_gives_one_module_with_all_that_its_page_handles() {
    assert_typescript::<Race<Team>>("tests/golden/race.ts");
}

#[test]
fn collections_have_the_types_of_their_json() {
    assert_eq!(after::<Vec<Option<Mpx>>>("event:"), "(number | null)[]");
    assert_eq!(after::<(bool, String, f32, ())>("event:"), "[boolean, string, number, null]");
    assert_eq!(after::<[Option<Team>; 2]>("event:"), "[Team | null, Team | null]");
    assert_eq!(after::<[[u64; 8]; 8]>("event:"), "number[][]");
    assert_eq!(after::<BTreeMap<Seat, char>>("event:"), "{ [key: string]: string }");
    assert_eq!(after::<BTreeMap<Team, Vec<u8>>>("event:"), "{ [key in Team]?: number[] }");
    assert_eq!(after::<Option<Vec<Option<Vec<bool>>>>>("event:"), "(boolean[] | null)[] | null");
}

#[test]
fn every_variant_is_found_however_deep_it_lies() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Outer {
        Unit,
        Pair(u8, bool),
        #[serde(rename = "two words", alias = "other")]
        Fields {
            first: Option<Vec<Inner>>,
            second: Option<Vec<Inner>>,
        },
    }
    #[derive(Clone, Serialize, Deserialize)]
    enum Inner {
        Near,
        Far(Option<Health>),
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Health(u16);

    let fields = r#"{ "two words": { first: Inner[] | null; second: Inner[] | null } }"#;
    let outer = format!(r#"| "Unit" | {{ Pair: [number, boolean] }} | {fields}"#);
    assert_eq!(after::<Outer>("type Outer ="), outer);
    assert_eq!(after::<Outer>("type Inner ="), r#"| "Near" | { Far: Health | null }"#);
    assert_eq!(after::<Outer>("type Health ="), "number");
}

#[test]
fn a_type_may_hold_itself() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Combo {
        Both(Box<Combo>, Box<Combo>),
        Any(Vec<Combo>),
    }
    assert_eq!(after::<Combo>("type Combo ="), "| { Both: [Combo, Combo] } | { Any: Combo[] }");
}

#[test]
fn a_field_has_the_type_that_it_is_written_as() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Lap {
        #[serde(serialize_with = "as_text")]
        time: u32,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        faults: Vec<NonZeroU8>,
    }
    fn as_text<S: serde::Serializer>(time: &u32, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(time)
    }
    assert_eq!(after::<Lap>("type Lap ="), "{ time: string; faults?: number[]; }");
}

#[test]
fn two_types_of_one_name_are_refused() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(rename = "Team")]
    enum Side {
        Left,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Track {
        length: Mpx,
    }
    assert!(refusal::<Side>().contains("two different types are called `Team`"));
    assert!(refusal::<Track>().contains("two different types are called `Track`"));
}

#[test]
fn what_cannot_be_followed_is_refused_by_name() {
    #[derive(Clone, Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Only,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Holder<T> {
        held: T,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Flat {
        #[serde(flatten)]
        options: Options,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Endless(Box<Endless>);

    assert!(refusal::<Holder<Tagged>>().contains("Tagged>.held`, serde's `tag`"));
    assert!(refusal::<Flat>().contains("Flat`, serde's `tag`"));
    assert!(refusal::<Endless>().contains("Endless.0`, types nest more than 64 deep"));
}

#[test]
fn a_stale_file_fails_once_and_is_rewritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("generated/race.ts");
    assert!(catch_unwind(|| assert_typescript::<Race<u8>>(&file)).is_err());
    assert_typescript::<Race<u8>>(&file);

    let stale = catch_unwind(|| assert_typescript::<Race<bool>>(&file)).unwrap_err();
    assert!(stale.downcast_ref::<String>().unwrap().contains("race.ts was stale"));
    assert_typescript::<Race<bool>>(&file);
}

//! Whole-match tests, played through the engine's `Simulation`.

mod absence;
mod bots;
mod combos;
mod drawing;
mod endless;
mod fairness;
mod golden;
mod inputs;
mod move_list;
mod movement;
mod projectiles;
mod rounds;
mod strikes;
mod throws;
mod training;

use std::cell::{Cell, RefCell};

use tickwright::{Game, Mpx, Rng, Seat, Setup, Simulation};

use crate::FighterId::{self, Auditor, Boss, Intern};
use crate::fighter::{Action, Fighter, MAX_METER};
use crate::roster::{FighterSpec, ROSTER};
use crate::round::INTRO_TICKS;
use crate::{Event, MoveId, Options, Overtime, Pad, Settings};

thread_local! {
    /// Tables that take the place of the roster, in this test alone.
    pub(crate) static ROSTER_OVERRIDE: Cell<Option<&'static [FighterSpec]>> = const { Cell::new(None) };
    /// What every random setup comes out as, in this test alone.
    pub(crate) static PINNED_SETUP: RefCell<Option<Setup<Overtime>>> = const { RefCell::new(None) };
}

/// From which tick, counted from 1, a seat holds which buttons.
type Script<'a> = &'a [(u32, &'a str)];

const NOTHING: [&str; 0] = [];

/// A match to script. Seat 0 starts on the left.
#[derive(Clone)]
struct TestMatch(Simulation<Overtime>);

#[test]
fn the_generated_typescript_is_up_to_date() {
    tickwright::assert_typescript::<Overtime>("../web/src/generated/overtime.ts");
}

fn pairings() -> impl Iterator<Item = [FighterId; 2]> {
    ROSTER.iter().flat_map(|a| ROSTER.iter().map(|b| [a.id, b.id]))
}

impl TestMatch {
    fn new() -> TestMatch {
        TestMatch::with(Settings::default(), [Intern; 2])
    }

    fn with(settings: Settings, fighters: [FighterId; 2]) -> TestMatch {
        TestMatch(Simulation::new(
            0,
            &Setup::new(settings, fighters.map(|fighter| Options { fighter })),
        ))
    }

    /// Starts a match whose next tick is the first of the fight, with the fighters at these pixels.
    fn between(fighters: [FighterId; 2], a: i32, b: i32) -> TestMatch {
        let mut game = TestMatch::with(Settings::default(), fighters);
        game.run(INTRO_TICKS.into());
        game.place(a, b);
        game
    }

    fn at(a: i32, b: i32) -> TestMatch {
        TestMatch::between([Intern; 2], a, b)
    }

    /// Starts a fight with the fighters toe to toe in the middle.
    fn touching(fighters: [FighterId; 2]) -> TestMatch {
        let [a, b] = fighters.map(|id| id.spec().half_width.0 / 1000);
        TestMatch::between(fighters, -a, b)
    }

    fn close() -> TestMatch {
        TestMatch::touching([Intern; 2])
    }

    /// Fills both meters.
    fn charged(mut self) -> TestMatch {
        for fighter in &mut self.edit().fighters {
            fighter.meter = MAX_METER;
        }
        self
    }

    /// Plays a script for each seat for `ticks`, and tells what touched on which of them, as in
    /// `"5: 0 hit StandLight 35"`: tick, attacker, what happened, move and damage.
    fn play(&mut self, scripts: [Script<'_>; 2], ticks: u32) -> Vec<String> {
        let describe = |event| {
            let (verb, it) = match event {
                Event::Hit(it) if it.counter => ("counter", it),
                Event::Hit(it) => ("hit", it),
                Event::Block(it) => ("blocked", it),
                Event::Absorb(it) => ("absorbed", it),
                Event::Grab { seat, id } => return Some(format!("{} grab {id:?}", seat.0)),
                Event::Escape { .. } => return Some("escape".into()),
                Event::Clash { .. } => return Some("clash".into()),
                _ => return None,
            };
            Some(format!("{} {verb} {:?} {}", it.attacker.0, it.id, it.damage))
        };
        self.play_and_log(scripts, ticks, describe)
    }

    fn play_and_log(
        &mut self,
        scripts: [Script<'_>; 2],
        ticks: u32,
        describe: impl Fn(Event) -> Option<String>,
    ) -> Vec<String> {
        let mut log = Vec::new();
        for tick in 1..=ticks {
            for (seat, script) in (0..).zip(scripts) {
                if let Some((_, names)) = script.iter().find(|(from, _)| *from == tick) {
                    self.hold(seat, names);
                }
            }
            log.extend(
                self.run(1).into_iter().filter_map(&describe).map(|it| format!("{tick}: {it}")),
            );
        }
        log
    }

    fn place(&mut self, a: i32, b: i32) {
        self.edit().fighters[0].x = Mpx::px(a);
        self.edit().fighters[1].x = Mpx::px(b);
    }

    fn set_health(&mut self, a: u16, b: u16) {
        self.edit().fighters[0].health = a;
        self.edit().fighters[1].health = b;
    }

    fn state(&self) -> &Overtime {
        self.0.state()
    }

    fn edit(&mut self) -> &mut Overtime {
        self.0.state_mut()
    }

    fn fighter(&self, seat: usize) -> &Fighter {
        &self.state().fighters[seat]
    }

    fn health(&self) -> [u16; 2] {
        self.state().fighters.map(|fighter| fighter.health)
    }

    fn xs(&self) -> [Mpx; 2] {
        self.state().fighters.map(|fighter| fighter.x)
    }

    /// Each seat's placing and score, once the match is over.
    fn result(&self) -> Option<Vec<(u8, i32)>> {
        let outcome = self.state().outcome()?;
        Some(outcome.standings().iter().map(|seat| (seat.placing, seat.score)).collect())
    }

    fn picture(&self) -> serde_json::Value {
        serde_json::to_value(self.state().picture()).unwrap()
    }

    /// Holds the named buttons, such as `"down light"`, and no others.
    fn hold(&mut self, seat: u8, names: &str) {
        let mut pad = Pad::default();
        for name in names.split_whitespace() {
            *match name {
                "left" => &mut pad.left,
                "right" => &mut pad.right,
                "up" => &mut pad.up,
                "down" => &mut pad.down,
                "light" => &mut pad.light,
                "heavy" => &mut pad.heavy,
                "special" => &mut pad.special,
                "grab" => &mut pad.grab,
                "finisher" => &mut pad.finisher,
                _ => panic!("no button is called {name}"),
            } = true;
        }
        self.0.hold(Seat(seat), pad);
    }

    fn run(&mut self, ticks: u32) -> Vec<Event> {
        (0..ticks).flat_map(|_| self.0.step()).collect()
    }

    /// Runs until `done`, and returns how many ticks that took.
    fn until(&mut self, done: impl Fn(&TestMatch) -> bool) -> u32 {
        let ticks = (1..=20_000).find(|_| {
            self.0.step();
            done(self)
        });
        ticks.expect("it never happened")
    }

    fn until_contact(&mut self) -> u32 {
        self.until(|game| game.state().hitstop_ticks > 0)
    }

    fn until_free(&mut self, seat: usize) -> u32 {
        self.until(|game| game.fighter(seat).action == Action::Free)
    }
}

/// A player who changes one button at random about eight times a second.
fn masher(seed: u64) -> impl FnMut(&Overtime, Seat) -> Pad + Send {
    let mut rng = Rng::new(seed);
    let mut pad = Pad::default();
    move |_, _| {
        if rng.below(15) < 2 {
            let Pad { left, right, up, down, light, heavy, special, grab, finisher } = &mut pad;
            let buttons = [left, right, up, down, light, heavy, special, grab, finisher];
            *buttons[rng.below(9) as usize] ^= true;
        }
        pad
    }
}

//! Whole-match tests, played through the engine's `Simulation`.

mod absence;
mod bots;
mod combos;
mod drawing;
mod endless;
mod fairness;
mod golden;
mod inputs;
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
    pub(crate) static STAND_INS: Cell<Option<&'static [FighterSpec]>> = const { Cell::new(None) };
    /// What every random setup comes out as, in this test alone.
    pub(crate) static PINNED_SETUP: RefCell<Option<Setup<Overtime>>> = const { RefCell::new(None) };
}

/// From which tick, counted from 1, a seat holds which buttons.
type Script<'a> = &'a [(u32, &'a str)];

const NOTHING: [&str; 0] = [];

/// A match to script. Seat 0 starts on the left.
#[derive(Clone)]
struct Bout(Simulation<Overtime>);

#[test]
fn the_generated_typescript_is_up_to_date() {
    tickwright::assert_typescript::<Overtime>("../web/src/generated/overtime.ts");
}

fn pairings() -> impl Iterator<Item = [FighterId; 2]> {
    ROSTER.iter().flat_map(|a| ROSTER.iter().map(|b| [a.id, b.id]))
}

impl Bout {
    fn new() -> Bout {
        Bout::with(Settings::default(), [Intern; 2])
    }

    fn with(settings: Settings, fighters: [FighterId; 2]) -> Bout {
        Bout(Simulation::new(0, &Setup::new(settings, fighters.map(|fighter| Options { fighter }))))
    }

    /// The first tick of the fight is next, with the fighters at these pixels.
    fn between(fighters: [FighterId; 2], a: i32, b: i32) -> Bout {
        let mut bout = Bout::with(Settings::default(), fighters);
        bout.run(INTRO_TICKS.into());
        bout.place(a, b);
        bout
    }

    fn at(a: i32, b: i32) -> Bout {
        Bout::between([Intern; 2], a, b)
    }

    /// Toe to toe, in the middle.
    fn touching(fighters: [FighterId; 2]) -> Bout {
        let [a, b] = fighters.map(|id| id.spec().half_width.0 / 1000);
        Bout::between(fighters, -a, b)
    }

    fn close() -> Bout {
        Bout::touching([Intern; 2])
    }

    /// With both meters full.
    fn charged(mut self) -> Bout {
        self.edit().fighters.iter_mut().for_each(|fighter| fighter.meter = MAX_METER);
        self
    }

    /// Plays a script for each seat for `ticks`, and tells what touched on which of them, as in
    /// `"5: 0 hit StandLight 35"`: tick, attacker, what happened, move and damage.
    fn play(&mut self, scripts: [Script<'_>; 2], ticks: u32) -> Vec<String> {
        let tell = |event| {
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
        self.narrate(scripts, ticks, tell)
    }

    fn narrate(
        &mut self,
        scripts: [Script<'_>; 2],
        ticks: u32,
        tell: impl Fn(Event) -> Option<String>,
    ) -> Vec<String> {
        let mut story = Vec::new();
        for tick in 1..=ticks {
            for (seat, script) in (0..).zip(scripts) {
                if let Some((_, names)) = script.iter().find(|(from, _)| *from == tick) {
                    self.hold(seat, names);
                }
            }
            story.extend(
                self.run(1).into_iter().filter_map(&tell).map(|it| format!("{tick}: {it}")),
            );
        }
        story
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
    fn until(&mut self, done: impl Fn(&Bout) -> bool) -> u32 {
        let ticks = (1..=20_000).find(|_| {
            self.0.step();
            done(self)
        });
        ticks.expect("it never happened")
    }

    fn until_contact(&mut self) -> u32 {
        self.until(|bout| bout.state().hitstop_ticks > 0)
    }

    fn until_free(&mut self, seat: usize) -> u32 {
        self.until(|bout| bout.fighter(seat).action == Action::Free)
    }
}

/// A player who changes one button at random about eight times a second.
fn masher(seed: u64) -> impl FnMut(&Overtime, Seat) -> Pad + Send {
    let (mut rng, mut pad) = (Rng::new(seed), Pad::default());
    move |_, _| {
        if rng.below(15) < 2 {
            let Pad { left, right, up, down, light, heavy, special, grab, finisher } = &mut pad;
            let buttons = [left, right, up, down, light, heavy, special, grab, finisher];
            *buttons[rng.below(9) as usize] ^= true;
        }
        pad
    }
}

//! Whole-match tests, played through the engine's `Simulation`.

mod absence;
mod bots;
mod drawing;
mod fairness;
mod golden;
mod movement;
mod rounds;
mod strikes;
mod typescript;

use tickwright::{Game, Mpx, Rng, Seat, Setup, Simulation};

use crate::fighter::{Action, Fighter};
use crate::round::INTRO_TICKS;
use crate::{Event, Overtime, Pad};

/// A match to script. Seat 0 starts on the left.
struct Bout(Simulation<Overtime>);

impl Bout {
    fn new() -> Bout {
        Bout(Simulation::new(0, &Setup::with_players(2)))
    }

    /// The first tick of the fight is next, with the fighters at these pixels.
    fn at(a: i32, b: i32) -> Bout {
        let mut bout = Bout::new();
        bout.run(INTRO_TICKS.into());
        bout.place(a, b);
        bout
    }

    /// Near enough for every move to reach.
    fn close() -> Bout {
        Bout::at(-55, 55)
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
            let Pad { left, right, up, down, light, heavy } = &mut pad;
            *[left, right, up, down, light, heavy][rng.below(6) as usize] ^= true;
        }
        pad
    }
}

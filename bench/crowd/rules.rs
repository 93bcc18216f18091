//! The game of the benchmark's large room: 64 walkers on a field, who see those near them.
//! `../colyseus/crowd-rules.ts` has the same rules.

use serde::{Deserialize, Serialize};
use tickwright_core::{Context, Game, Outcome, Seat, Setup, Viewer};

const FIELD: i16 = 2000;
const SIGHT: i32 = 400;
/// The walkers start in rows of this many, evenly spread.
const ROW: i16 = 8;

tickwright_core::controls! {
    pub(crate) struct Stick { buttons: [], axes: [x, y] }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Crowd {
    walkers: Vec<Walker>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Walker {
    seat: Seat,
    x: i16,
    y: i16,
}

impl Crowd {
    fn view(&self, viewer: Viewer) -> Crowd {
        let Viewer::Seat(Seat(seat)) = viewer else { return self.clone() };
        let own = self.walkers[usize::from(seat)];
        let is_in_sight = |other: &Walker| {
            i32::from(other.x - own.x).pow(2) + i32::from(other.y - own.y).pow(2) <= SIGHT * SIGHT
        };
        Crowd { walkers: self.walkers.iter().copied().filter(is_in_sight).collect() }
    }
}

impl Game for Crowd {
    const NAME: &'static str = "crowd";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = 30;
    const SEATS: std::ops::RangeInclusive<u8> = 2..=64;
    const VIEW: Option<fn(&Self, Viewer) -> Self> = Some(Crowd::view);

    type Controls = Stick;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        let place = |index: i16| (2 * index + 1) * (FIELD / ROW / 2);
        let start = |seat: Seat| {
            let index = i16::from(seat.0);
            Walker { seat, x: place(index % ROW), y: place(index / ROW) }
        };
        Crowd { walkers: Seat::all(setup.seats.len()).map(start).collect() }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        for walker in &mut self.walkers {
            let stick = context.held(walker.seat);
            walker.x = (walker.x + i16::from(stick.x.get() / 16)).clamp(0, FIELD);
            walker.y = (walker.y + i16::from(stick.y.get() / 16)).clamp(0, FIELD);
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        None
    }
}

//! A shooting gallery on a line, with fog, teams and up to 64 seats.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright_core::*;
use tickwright_net::RoomSpec;

pub(crate) const SPEED: Mpx = Mpx::px(4);
pub(crate) const SHOVE: Mpx = Mpx::px(60);
pub(crate) const SIGHT: Mpx = Mpx::px(300);
/// An aim of all the way is at this place.
pub(crate) const REACH: Mpx = Mpx::px(2000);
const HALF_WIDTH: Mpx = Mpx::px(6);
const RELOAD_TICKS: u8 = 8;

thread_local! {
    pub(crate) static VIEWS_BUILT: Cell<u32> = const { Cell::new(0) };
    pub(crate) static TREES_COPIED: Cell<u32> = const { Cell::new(0) };
}

controls! {
    pub(crate) struct Gun { buttons: [fire], axes: [run], fine_axes: [aim] }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Gallery<const LAG: u8 = 24, const DELAY: u32 = 0> {
    pub(crate) ticks: u32,
    pub(crate) players: BTreeMap<Seat, Shooter>,
    /// The seat whose view each seat has, if not its own.
    follows: BTreeMap<Seat, Seat>,
    length: Option<u32>,
    seats: u8,
    history: History<Vec<(Seat, Mpx)>>,
    forest: Vec<Tree>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shooter {
    pub(crate) x: Mpx,
    reload: u8,
    pub(crate) shots: u32,
    pub(crate) hits: u32,
    pub(crate) greatest_lag: u32,
    pub(crate) presence: Presence,
}

/// Something that nobody sees.
#[derive(Debug, Serialize, Deserialize)]
struct Tree(u32);

impl Clone for Tree {
    fn clone(&self) -> Tree {
        TREES_COPIED.set(TREES_COPIED.get() + 1);
        Tree(self.0)
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub(crate) is_open: bool,
    pub(crate) has_fixed_seats: bool,
    pub(crate) length: Option<u32>,
    pub(crate) trees: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Order {
    Shove(Seat),
    Follow(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Noise {
    /// The trigger has been pulled, whether or not the gun was loaded.
    Click,
    Flash,
    Bang(Seat),
}

/// A room of this many seats.
pub(crate) fn gallery<G: Game<Settings = Rules>>(seats: u8, rules: Rules) -> RoomSpec<G> {
    let mut spec = RoomSpec::default();
    spec.seats = seats;
    spec.settings = rules;
    spec
}

pub(crate) fn running(run: i8) -> Gun {
    Gun { run: Axis::new(run), ..Gun::default() }
}

impl<const LAG: u8, const DELAY: u32> Gallery<LAG, DELAY> {
    fn step_own(&mut self, seat: Seat, context: &mut Context<'_, Self>) {
        let Some(player) = self.players.get_mut(&seat) else { return };
        player.x += context.held(seat).run.of(SPEED);
        player.reload = player.reload.saturating_sub(1);
        if context.pressed(seat).fire {
            context.emit_to(seat, "click", Noise::Click);
        }
        if context.pressed(seat).fire && player.reload == 0 {
            player.reload = RELOAD_TICKS;
            player.shots += 1;
            context.emit_to(seat, "flash", Noise::Flash);
            let x = player.x;
            let near = self.players.iter().filter(|(_, other)| (other.x - x).abs() <= SIGHT);
            let hearers = near.map(|(&seat, _)| Viewer::Seat(seat)).chain([Viewer::Spectator]);
            context.emit_among(hearers, ("bang", seat), Noise::Bang(seat));
        }
    }

    fn copy_own(&mut self, seat: Seat, from: &Self) {
        self.players.extend(from.players.get_key_value(&seat));
    }

    fn seen_by(&self, viewer: Viewer) -> Self {
        VIEWS_BUILT.set(VIEWS_BUILT.get() + 1);
        let mut players = self.players.clone();
        if let Viewer::Seat(seat) = viewer {
            let own = self.players.get(&seat);
            players.retain(|_, other| own.is_some_and(|own| (other.x - own.x).abs() <= SIGHT));
        }
        Gallery { ticks: self.ticks, players, ..Gallery::default() }
    }

    fn enter(&mut self, seat: Seat, x: i32) {
        self.players.insert(seat, Shooter { x: Mpx::px(x), ..Shooter::default() });
    }
}

impl<const LAG: u8, const DELAY: u32> Game for Gallery<LAG, DELAY> {
    const NAME: &'static str = "gallery";
    const VERSION: u32 = 1;
    const SEATS: RangeInclusive<u8> = 1..=64;
    const VIEW: Option<fn(&Self, Viewer) -> Self> = Some(Self::seen_by);
    const PREDICT: Option<Prediction<Self>> = Some(Prediction::new(Self::step_own, Self::copy_own));
    const MAX_LAG_TICKS: u8 = LAG;
    const SPECTATOR_DELAY_SECONDS: u32 = DELAY;

    type Controls = Gun;
    type Settings = Rules;
    /// Where the player starts, in pixels.
    type Options = i32;
    type Command = Order;
    type Event = Noise;

    fn new(_: u64, setup: &Setup<Self>) -> Self {
        let Rules { length, trees, .. } = setup.settings;
        let forest = (0..trees).map(Tree).collect();
        let seats = setup.seats.len() as u8;
        let mut gallery = Gallery { length, seats, forest, ..Gallery::default() };
        for (seat, x) in Seat::all(setup.seats.len()).zip(&setup.seats) {
            if let Some(x) = x {
                gallery.enter(seat, *x);
            }
        }
        gallery
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        self.ticks += 1;
        self.history.record(context, self.players.iter().map(|(&seat, it)| (seat, it.x)).collect());
        for seat in context.seats() {
            if let Some(x) = context.joined(seat) {
                self.enter(seat, x);
            }
            self.step_own(seat, context);
            let Some(player) = self.players.get_mut(&seat) else { continue };
            player.presence = context.presence(seat);
            if player.reload == RELOAD_TICKS {
                let aim = context.held(seat).aim.of(REACH);
                let mut seen = self.history.seen_by(context, seat).unwrap().iter();
                let is_hit = seen.any(|&(other, x)| other != seat && (x - aim).abs() <= HALF_WIDTH);
                player.hits += u32::from(is_hit);
                let lag = context.tick().since(context.seen_tick(seat));
                player.greatest_lag = player.greatest_lag.max(lag);
            }
            match context.command(seat) {
                Some(Order::Shove(other)) => {
                    self.players.entry(other).and_modify(|it| it.x += SHOVE);
                }
                Some(Order::Follow(other)) => drop(self.follows.insert(seat, other)),
                None => {}
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let hits = |seat| self.players.get(&seat).map(|player| player.hits as i32);
        (Some(self.ticks) == self.length)
            .then(|| Outcome::by_score(Seat::all(self.seats.into()).map(hits)))
    }

    fn is_drop_in(rules: &Rules) -> bool {
        !rules.has_fixed_seats
    }

    fn has_secrets(rules: &Rules) -> bool {
        !rules.is_open
    }

    fn shared_view(&self, seat: Seat) -> Seat {
        self.follows.get(&seat).copied().unwrap_or(seat)
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        let mut players = self.players.clone();
        for (seat, player) in &mut players {
            player.x = blend.mpx(player.x, other.players.get(seat).unwrap_or(player).x);
        }
        Gallery { ticks: self.ticks, players, ..Gallery::default() }
    }

    fn random_setup(rng: &mut Rng) -> Setup<Self> {
        Setup::new(Rules { is_open: rng.chance(30), ..Rules::default() }, [0, 100, 1000])
    }
}

//! Jetsam: gather pearls, and shoot them out of the other boats. The fullest boat at the bell wins.

mod boat;
mod bot;
mod pond;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use tickwright::{
    Angle, Blend, Bot, Context, Game, Mpx, Outcome, Presence, Rng, Seat, Setup, Tick, Vec2,
};

use boat::Boat;
use pond::{POND, Pearl, Shot};

tickwright::export_game!(Jetsam);

tickwright::controls! {
    /// The controls. One stick steers, and the other aims and fires.
    pub struct Sticks { buttons: [dash], axes: [x, y, aim_x, aim_y] }
}

const PEARL_EVERY_TICKS: u32 = 10;
/// No pearl surfaces while this many are afloat.
const MAX_PEARLS: usize = 24;
const MAX_SPILT_PEARLS: i32 = 12;
const BUMP_SPEED: Mpx = Mpx::px(3);
const SHIELD_TICKS: u8 = 30;

/// The state of a match of Jetsam.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Jetsam {
    ticks_left: u32,
    /// A boat for each seat, taken or not.
    boats: Vec<Boat>,
    shots: Vec<Shot>,
    pearls: Vec<Pearl>,
    rng: Rng,
}

/// What a match is set up with.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    seconds: u32,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { seconds: 90 }
    }
}

/// An event, which the page shows and sounds once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splash {
    cause: Cause,
    seat: Seat,
    at: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Cause {
    Launch,
    Hit,
    Pearl,
}

impl Game for Jetsam {
    const NAME: &'static str = "jetsam";
    const VERSION: u32 = 1;
    const TICK_RATE: u32 = 30;
    const SEATS: RangeInclusive<u8> = 2..=8;
    const DROP_IN: bool = true;

    type Controls = Sticks;
    type Settings = Settings;
    type Options = ();
    type Command = ();
    type Event = Splash;

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        let boat = |seat| setup.options(seat).map_or(Boat::default(), |()| Boat::launch(seat));
        Jetsam {
            ticks_left: setup.settings.seconds * Self::TICK_RATE,
            boats: Seat::all(setup.seats.len()).map(boat).collect(),
            shots: Vec::new(),
            pearls: Vec::new(),
            rng: Rng::new(seed),
        }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        self.ticks_left -= 1;
        for seat in context.seats() {
            self.update_presence(seat, context);
            let boat = &mut self.boats[seat.index()];
            let sticks = context.held(seat);
            if boat.is_in_play() {
                boat.sail(sticks, context.pressed(seat).dash);
                self.shots.extend(boat.fire(sticks, seat, context.tick()));
            }
        }
        self.bump_boats();
        self.fly_shots(context);
        // Drawn whether it is needed or not, so that a wrong guess cannot move later pearls.
        let spot = POND.random_point(&mut self.rng);
        if context.tick().0.is_multiple_of(PEARL_EVERY_TICKS) && self.pearls.len() < MAX_PEARLS {
            // An id's low byte is 255 here. A spilt pearl has its seat and index there.
            let id = context.tick().0 << 8 | 255;
            self.pearls.push(Pearl::new(id, spot, Vec2::ZERO));
        }
        self.gather_pearls(context);
    }

    fn outcome(&self) -> Option<Outcome> {
        let score = |boat: &Boat| (boat.presence != Presence::Empty).then_some(boat.pearls);
        (self.ticks_left == 0).then(|| Outcome::by_score(self.boats.iter().map(score)))
    }

    fn data() -> impl Serialize {
        POND
    }

    fn check_settings(settings: &Settings) -> Result<(), String> {
        let fits = (5..=600).contains(&settings.seconds);
        if fits { Ok(()) } else { Err("a match lasts from 5 to 600 seconds".into()) }
    }

    fn blend(&self, other: &Self, blend: Blend) -> Self {
        let mut view = self.clone();
        for (boat, other) in view.boats.iter_mut().zip(&other.boats) {
            if boat.presence == other.presence {
                boat.hull.centre = blend.vec2(boat.hull.centre, other.hull.centre);
                boat.heading = blend.angle(boat.heading, other.heading);
                boat.aim = blend.angle(boat.aim, other.aim);
            }
        }
        for shot in &mut view.shots {
            let is_same =
                |candidate: &&Shot| (candidate.owner, candidate.sinks) == (shot.owner, shot.sinks);
            if let Some(other) = other.shots.iter().find(is_same) {
                shot.body.centre = blend.vec2(shot.body.centre, other.body.centre);
            }
        }
        for pearl in &mut view.pearls {
            if let Some(other) = other.pearls.iter().find(|candidate| candidate.id == pearl.id) {
                pearl.body.centre = blend.vec2(pearl.body.centre, other.body.centre);
            }
        }
        view
    }

    fn bot(level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        match level {
            0 => Some(Box::new(bot::PearlHunter(Rng::new(seed)))),
            _ => None,
        }
    }
}

impl Jetsam {
    /// Launches a newcomer's boat, and spills the pearls of a player who has left for good.
    fn update_presence(&mut self, seat: Seat, context: &mut Context<'_, Self>) {
        let is_new = context.joined(seat).is_some();
        let presence = context.presence(seat);
        if is_new || presence == Presence::Left {
            self.spill(seat, self.boats[seat.index()].pearls, context.tick());
        }
        let boat = &mut self.boats[seat.index()];
        if is_new {
            *boat = Boat::launch(seat);
            context.emit(
                ("launch", seat),
                Splash { cause: Cause::Launch, seat, at: boat.hull.centre },
            );
        }
        boat.presence = presence;
    }

    /// Shoves overlapping boats apart.
    fn bump_boats(&mut self) {
        let mut boats: Vec<&mut Boat> =
            self.boats.iter_mut().filter(|boat| boat.is_in_play()).collect();
        while let Some(boat) = boats.pop() {
            for other in boats.iter_mut().filter(|other| other.hull.overlaps(boat.hull)) {
                let shove = Vec2::polar((other.hull.centre - boat.hull.centre).angle(), BUMP_SPEED);
                boat.velocity -= shove;
                other.velocity += shove;
            }
        }
    }

    fn fly_shots(&mut self, context: &mut Context<'_, Self>) {
        for mut shot in std::mem::take(&mut self.shots) {
            shot.body.centre += shot.velocity;
            let struck = context.seats().zip(&mut self.boats).find(|(seat, boat)| {
                *seat != shot.owner && boat.is_in_play() && boat.hull.overlaps(shot.body)
            });
            match struck {
                Some((seat, boat)) if boat.shield == 0 => {
                    boat.velocity += shot.velocity.pct(70);
                    boat.shield = SHIELD_TICKS;
                    let quarter = (boat.pearls + 3) / 4;
                    self.spill(seat, quarter.min(MAX_SPILT_PEARLS), context.tick());
                    context.emit(
                        ("hit", seat),
                        Splash { cause: Cause::Hit, seat, at: shot.body.centre },
                    );
                }
                None if context.tick().0 < shot.sinks && !POND.blocks(shot.body) => {
                    self.shots.push(shot)
                }
                _ => {}
            }
        }
    }

    /// Takes `count` pearls from a boat, and throws up to a dozen of them out in a ring.
    fn spill(&mut self, seat: Seat, count: i32, now: Tick) {
        let boat = &mut self.boats[seat.index()];
        let thrown = count.min(MAX_SPILT_PEARLS);
        boat.pearls -= count;
        self.pearls.extend((0..thrown).map(|index| {
            let way = boat.heading + Angle::degrees(150 + 360 * index / thrown);
            let id = now.0 << 8 | u32::from(seat.0) << 4 | index as u32;
            Pearl::new(id, boat.hull.centre, Vec2::polar(way, Mpx::px(15 + index % 3)))
        }));
    }

    /// Moves the pearls, and gives each to the nearest boat that touches it, so no seat is
    /// favoured.
    fn gather_pearls(&mut self, context: &mut Context<'_, Self>) {
        self.pearls.retain_mut(|pearl| {
            pearl.drift();
            let at = pearl.body.centre;
            let touching = context.seats().zip(&mut self.boats).filter(|(_, boat)| {
                boat.is_in_play() && pearl.can_be_taken() && boat.hull.overlaps(pearl.body)
            });
            let Some((seat, boat)) = touching.min_by_key(|(_, boat)| boat.hull.centre.distance(at))
            else {
                return true;
            };
            boat.pearls += 1;
            context.emit(("pearl", pearl.id, seat), Splash { cause: Cause::Pearl, seat, at });
            false
        });
    }
}

//! A computer hunter. It roams, and circles whoever it sees. Like a person, it has only its own view.

use tickwright::{Angle, Axis, Mpx, Rng, Seat, Vec2};

use super::Hunt;
use super::hunter::SPEED;
use crate::Pad;

/// It makes up its mind this often.
const REACTION_TICKS: u32 = 12;
/// How far its aim may be off, in 65,536ths of a turn.
const SHAKE: i32 = 1400;
/// It holds its fire for this many decisions after someone comes into sight.
const SURPRISE: u32 = 3;
const QUARTER_TURN: Angle = Angle::degrees(90);

pub(crate) struct Stalker {
    rng: Rng,
    pad: Pad,
    ticks: u32,
    course: Angle,
    last_at: Vec2,
    /// For how many decisions in a row it has had someone in sight.
    sightings: u32,
}

impl Stalker {
    pub(crate) fn new(seed: u64) -> Stalker {
        let mut rng = Rng::new(seed);
        Stalker {
            ticks: rng.below(REACTION_TICKS),
            course: Angle(rng.next_u64() as i16),
            rng,
            pad: Pad::default(),
            last_at: Vec2::ZERO,
            sightings: 0,
        }
    }

    pub(crate) fn play(&mut self, hunt: &Hunt, seat: Seat) -> Pad {
        self.ticks += 1;
        if self.ticks.is_multiple_of(REACTION_TICKS)
            && let Some(own) = hunt.hunters.get(&seat)
        {
            let others = hunt.hunters.iter().filter(|(other, _)| **other != seat);
            let offsets = others.map(|(_, other)| other.at - own.at);
            self.decide(own.at, offsets.min_by_key(|offset| offset.length()));
        }
        self.pad
    }

    fn decide(&mut self, at: Vec2, prey: Option<Vec2>) {
        let is_stuck = at.distance(self.last_at) < SPEED * (REACTION_TICKS as i32 / 2);
        self.last_at = at;
        self.sightings = if prey.is_some() { self.sightings + 1 } else { 0 };
        if is_stuck || self.rng.chance(5) {
            self.course = Angle(self.rng.next_u64() as i16);
        } else if let Some(prey) = prey
            && self.rng.chance(25)
        {
            self.course = prey.angle() + QUARTER_TURN;
        }
        let shake = Angle(self.rng.range(-SHAKE..=SHAKE) as i16);
        let aim = prey.map_or(self.course, |prey| prey.angle() + shake);
        let [x, y] = stick(self.course);
        let [aim_x, aim_y] = stick(aim);
        self.pad = Pad { strike: self.sightings > SURPRISE, x, y, aim_x, aim_y };
    }
}

/// A stick that is pushed all the way in this direction.
pub(super) fn stick(direction: Angle) -> [Axis; 2] {
    let Vec2 { x, y } = Vec2::polar(direction, Mpx(Axis::MAX.get().into()));
    [x, y].map(|part| Axis::new(part.0 as i8))
}

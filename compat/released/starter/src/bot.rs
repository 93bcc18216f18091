//! The computer player. It is not part of the rules, so changing it breaks no replay.

use tickwright::{Axis, Bot, Mpx, Rng, Seat, Vec2};

use crate::{Pad, Rink};

/// Heads for the spot, and boosts into whoever has it.
pub struct Chaser {
    rng: Rng,
    pad: Pad,
}

impl Chaser {
    pub fn new(seed: u64) -> Chaser {
        let (rng, pad) = (Rng::new(seed), Pad::default());
        Chaser { rng, pad }
    }
}

impl Bot<Rink> for Chaser {
    fn play(&mut self, rink: &Rink, seat: Seat) -> Pad {
        // Like a person, it changes its mind only a few times a second.
        if self.rng.chance(8) {
            let me = &rink.pucks[seat.index()];
            let on_spot = |at: Vec2| at.distance(rink.spot) < Mpx::px(50);
            let holder = rink.pucks.iter().find(|puck| on_spot(puck.at));
            let rival = holder.filter(|_| !on_spot(me.at));
            let way = rival.map_or(rink.spot, |puck| puck.at) - me.at - me.speed * 10;
            let tilt = |length: Mpx| Axis::new((length.0 / 500).clamp(-127, 127) as i8);
            self.pad.boost = rival.is_some() && self.rng.chance(50);
            (self.pad.x, self.pad.y) = (tilt(way.x), tilt(way.y));
        }
        self.pad
    }
}

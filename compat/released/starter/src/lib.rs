//! The rules: hold the spot for ten seconds in all, and barge the others off it.

mod bot;

use serde::{Deserialize, Serialize};
use tickwright::{Angle, Bot, Context, Game, Mpx, Outcome, Rng, Setup, Vec2};

tickwright::controls! { pub struct Pad { buttons: [boost], axes: [x, y] } }
tickwright::export_game!(Rink);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Puck {
    at: Vec2,
    speed: Vec2,
    score: i32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rink {
    pucks: Vec<Puck>,
    spot: Vec2,
    rng: Rng,
}

impl Game for Rink {
    const NAME: &'static str = "released-starter";
    const VERSION: u32 = 1;
    const SEATS: std::ops::RangeInclusive<u8> = 2..=4;
    type Controls = Pad;
    type Settings = ();
    type Options = ();
    type Command = ();
    type Event = ();

    fn new(seed: u64, setup: &Setup<Self>) -> Self {
        let mut pucks = vec![Puck::default(); setup.seats.len()];
        for (puck, degrees) in pucks.iter_mut().zip([180, 0, 90, 270]) {
            puck.at = Vec2::polar(Angle::degrees(degrees), Mpx::px(240));
        }
        let (spot, rng) = (Vec2::ZERO, Rng::new(seed));
        Rink { pucks, spot, rng }
    }

    fn step(&mut self, context: &mut Context<'_, Self>) {
        if context.tick().0 % 300 == 299 {
            self.spot = Vec2::polar(Angle::degrees(self.rng.range(0..=359)), Mpx::px(160));
        }
        let places: Vec<Vec2> = self.pucks.iter().map(|puck| puck.at).collect();
        for (seat, puck) in context.seats().zip(&mut self.pucks) {
            let pad = context.held(seat);
            let thrust = if pad.boost { Mpx(600) } else { Mpx(250) };
            puck.speed = puck.speed.pct(96) + Vec2::from_stick(pad.x, pad.y, thrust);
            for gap in places.iter().map(|&other| puck.at - other) {
                if gap != Vec2::ZERO && gap.length() < Mpx::px(48) {
                    puck.speed += gap.with_length(Mpx::px(52)) - gap; // Bounce apart.
                }
            }
            puck.at = (puck.at + puck.speed).clamp_length(Mpx::px(256));
            puck.score += i32::from(!pad.boost && puck.at.distance(self.spot) < Mpx::px(50));
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let scores = self.pucks.iter().map(|puck| puck.score);
        (scores.clone().max()? >= 600).then(|| Outcome::by_score(scores))
    }

    fn bot(_level: u8, seed: u64) -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(bot::Chaser::new(seed)))
    }
}

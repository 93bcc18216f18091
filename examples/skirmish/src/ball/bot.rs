//! A computer player. Whoever of a team is nearer to the ball goes for it, and the other stays back.

use tickwright::physics::rapier2d::prelude::*;
use tickwright::{Axis, Rng, Seat};

use super::level::LEVEL;
use super::{Ball, KICK_REACH};
use crate::Pad;

/// It makes up its mind this often, which is as quick as a good player and keeps its input quiet.
const REACTION_TICKS: u32 = 6;

pub(crate) struct Footballer {
    rng: Rng,
    pad: Pad,
    ticks: u32,
}

impl Footballer {
    pub(crate) fn new(seed: u64) -> Footballer {
        let mut rng = Rng::new(seed);
        Footballer { ticks: rng.below(REACTION_TICKS), rng, pad: Pad::default() }
    }

    pub(crate) fn play(&mut self, game: &Ball, seat: Seat) -> Pad {
        self.ticks += 1;
        if !self.ticks.is_multiple_of(REACTION_TICKS) {
            return self.pad;
        }
        let here = game.position(game.players[seat.index()].body);
        let ball = game.position(game.ball);
        let to_ball = (ball - here).normalize_or_zero();
        let to_goal = (LEVEL.goals[1 - game.team_of(seat)] - ball).normalize_or_zero();
        let is_lined_up = to_ball.dot(to_goal) > 0.75;

        let target = if !is_nearest(game, seat) {
            LEVEL.goals[game.team_of(seat)].lerp(ball, 0.5)
        } else if is_lined_up {
            ball + game.world.bodies[game.ball].linvel() * 0.15
        } else {
            // It goes round the ball, on the side that it is on already.
            let side = to_goal.perp() * -to_goal.perp().dot(to_ball).signum();
            ball - to_goal * 1.5 + side * (0.8 - 0.8 * to_ball.dot(to_goal))
        };
        // Now and then it kicks from any side, which frees a ball that is wedged.
        let may_kick = here.distance(ball) < KICK_REACH && !self.pad.strike;
        let kick = may_kick && (to_ball.dot(to_goal) > 0.3 || self.rng.chance(10));
        let course = match kick {
            true => (to_goal * 2.0 - to_ball).normalize_or_zero(),
            false => along_walls(game, here, (target - here).clamp_length_max(1.0)),
        };
        let wobble = Vector::from_angle(self.rng.range(-25..=25) as f32 / 100.0);
        let [x, y] = course.rotate(wobble).to_array().map(Axis::from_fraction);
        self.pad = Pad { strike: kick, x, y, ..Pad::default() };
        self.pad
    }
}

fn is_nearest(game: &Ball, seat: Seat) -> bool {
    let ball = game.position(game.ball);
    let distance = |seat: Seat| game.position(game.players[seat.index()].body).distance(ball);
    let mut team =
        Seat::all(game.players.len()).filter(|other| game.team_of(*other) == game.team_of(seat));
    team.all(|other| distance(seat) <= distance(other))
}

/// `course`, or a way along the wall that it leads into.
fn along_walls(game: &Ball, here: Vector, course: Vector) -> Vector {
    let walls = QueryFilter::only_fixed().exclude_sensors();
    match game.world.cast_ray_and_get_normal(&Ray::new(here, course), 1.2, true, walls) {
        Some((_, hit)) => hit.normal.perp() * hit.normal.perp().dot(course).signum(),
        None => course,
    }
}

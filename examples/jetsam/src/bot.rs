//! A computer player: it makes for the nearest pearl, and shoots at the richest boat in range.

use tickwright::{Angle, Axis, Bot, Circle, Mpx, Rng, Seat, Vec2};

use crate::boat::{Boat, SHOT_SPEED, SHOT_TICKS};
use crate::pond::POND;
use crate::{Jetsam, Sticks};

pub(crate) struct PearlHunter(pub(crate) Rng);

impl Bot<Jetsam> for PearlHunter {
    fn play(&mut self, game: &Jetsam, seat: Seat) -> Sticks {
        let boat = &game.boats[seat.index()];
        let here = boat.hull.centre;
        let pearls = game.pearls.iter().map(|pearl| pearl.body.centre - here);
        // It leaves alone a pearl that another boat is nearer to, if it can.
        let is_contested = |to: &Vec2| {
            let distance_of = |rival: &Boat| rival.hull.centre.distance(here + *to);
            game.boats.iter().any(|rival| rival.is_in_play() && distance_of(rival) < to.length())
        };
        let course = pearls.min_by_key(|to| (is_contested(to), to.length())).unwrap_or_default();

        let rivals = Seat::all(game.boats.len()).zip(&game.boats).filter(|(other, rival)| {
            let in_range = rival.hull.centre.distance(here) < SHOT_SPEED * SHOT_TICKS as i32;
            *other != seat && rival.is_in_play() && rival.pearls > 0 && in_range
        });
        let target = rivals.map(|(_, rival)| rival).max_by_key(|rival| rival.pearls);
        let wobble = Angle::degrees(self.0.range(-14..=14));
        let aim = target
            .filter(|_| self.0.chance(8))
            .map(|rival| lead_target(here, rival).rotated(wobble));

        let (x, y) = stick_toward(steer_around_rocks(boat, course));
        let (aim_x, aim_y) = stick_toward(aim.unwrap_or_default());
        Sticks { x, y, aim_x, aim_y, dash: course.length() > Mpx::px(200) && self.0.chance(3) }
    }
}

/// Where to shoot from `here` to meet a boat that keeps going.
fn lead_target(here: Vec2, target: &Boat) -> Vec2 {
    let to = target.hull.centre - here;
    to + target.velocity * (to.length().0 / SHOT_SPEED.0)
}

/// `course`, or a way along the side of a rock that lies on it.
fn steer_around_rocks(boat: &Boat, course: Vec2) -> Vec2 {
    let ahead = boat.hull.centre + course.clamp_length(Mpx::px(30));
    let in_the_way = |rock: &&Circle| rock.overlaps(Circle::new(ahead, boat.hull.radius / 2));
    POND.rocks.iter().find(in_the_way).map_or(course, |rock| {
        let to_rock = rock.centre - boat.hull.centre;
        to_rock.rotated(Angle::degrees(if to_rock.cross(course) < 0 { -80 } else { 80 }))
    })
}

fn stick_toward(direction: Vec2) -> (Axis, Axis) {
    let Vec2 { x, y } = direction.with_length(Mpx(127));
    (Axis::new(x.0 as i8), Axis::new(y.0 as i8))
}

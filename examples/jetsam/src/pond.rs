//! The water, and what floats on it besides boats.

use serde::{Deserialize, Serialize};
use tickwright::{Circle, Mpx, Rect, Rng, Seat, Vec2};

#[derive(Serialize)]
pub(crate) struct Pond {
    pub(crate) shore: Rect,
    pub(crate) rocks: [Circle; 5],
}

pub(crate) const MIDDLE: Vec2 = Vec2::px(480, 320);

pub(crate) const POND: Pond = Pond {
    shore: Rect::new(Vec2::px(14, 54), Vec2::px(946, 586)),
    rocks: [
        Circle::new(MIDDLE, Mpx::px(46)),
        Circle::new(Vec2::px(250, 200), Mpx::px(32)),
        Circle::new(Vec2::px(710, 200), Mpx::px(32)),
        Circle::new(Vec2::px(250, 440), Mpx::px(32)),
        Circle::new(Vec2::px(710, 440), Mpx::px(32)),
    ],
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pearl {
    /// Identifies the pearl in another state, so that the two can be blended.
    pub(crate) id: u32,
    pub(crate) body: Circle,
    pub(crate) velocity: Vec2,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shot {
    pub(crate) owner: Seat,
    /// The tick on which the shot sinks. Together with `owner`, this identifies the shot.
    pub(crate) sinks: u32,
    pub(crate) body: Circle,
    pub(crate) velocity: Vec2,
}

impl Pond {
    /// The nearest position at which `body` is clear of the rocks and the shore.
    pub(crate) fn clear_position(&self, mut body: Circle) -> Vec2 {
        for rock in self.rocks {
            if rock.overlaps(body) {
                let away = (body.centre - rock.centre).angle();
                body.centre = rock.centre + Vec2::polar(away, rock.radius + body.radius);
            }
        }
        let margin = Vec2::new(body.radius, body.radius);
        Rect::new(self.shore.min + margin, self.shore.max - margin).nearest(body.centre)
    }

    pub(crate) fn blocks(&self, body: Circle) -> bool {
        !self.shore.contains(body.centre) || self.rocks.iter().any(|rock| rock.overlaps(body))
    }

    pub(crate) fn random_point(&self, rng: &mut Rng) -> Vec2 {
        let Rect { min, max } = self.shore;
        Vec2::new(Mpx(rng.range(min.x.0..=max.x.0)), Mpx(rng.range(min.y.0..=max.y.0)))
    }
}

impl Pearl {
    pub(crate) fn new(id: u32, at: Vec2, velocity: Vec2) -> Pearl {
        let mut pearl = Pearl { id, body: Circle::new(at, Mpx::px(7)), velocity };
        pearl.body.centre = POND.clear_position(pearl.body);
        pearl
    }

    pub(crate) fn drift(&mut self) {
        self.body.centre += self.velocity;
        self.body.centre = POND.clear_position(self.body);
        self.velocity = self.velocity.pct(88);
    }

    /// Whether the pearl has slowed enough to be taken, so that a spilt one gets clear of its boat.
    pub(crate) fn can_be_taken(&self) -> bool {
        self.velocity.length() < Mpx::px(4)
    }
}

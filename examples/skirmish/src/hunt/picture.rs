//! What the page is handed to draw, in pixels and radians.

use std::f32::consts::PI;

use serde::{Deserialize, Serialize};
use tickwright::{Game, Seat, Vec2};

use super::Hunt;
use crate::{Look, Skirmish};

/// A place in the maze, in whole pixels.
pub(crate) type Point = (i32, i32);

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct HuntPicture {
    hunters: Vec<HunterFigure>,
    leaders: Vec<(Seat, i32)>,
    seconds_left: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct HunterFigure {
    seat: Seat,
    x: f32,
    y: f32,
    aim: f32,
    health: u8,
    score: i32,
    look: Option<Look>,
}

impl HuntPicture {
    pub(crate) fn of(hunt: &Hunt) -> HuntPicture {
        let hunters = hunt.hunters.iter().map(|(&seat, hunter)| HunterFigure {
            seat,
            x: hunter.at.x.0 as f32 / 1000.0,
            y: hunter.at.y.0 as f32 / 1000.0,
            aim: f32::from(hunter.aim.0) / 32_768.0 * PI,
            health: hunter.health,
            score: hunter.score,
            look: hunter.look,
        });
        HuntPicture {
            hunters: hunters.collect(),
            leaders: hunt.leaders.clone(),
            seconds_left: hunt.ticks_left.div_ceil(Skirmish::TICK_RATE),
        }
    }
}

pub(super) fn point(at: Vec2) -> Point {
    (at.x.0 / 1000, at.y.0 / 1000)
}

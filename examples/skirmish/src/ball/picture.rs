//! What the page is handed to draw: poses, and not the world.

use serde::{Deserialize, Serialize};
use tickwright::Game;
use tickwright::physics::BodyPose;
use tickwright::physics::rapier2d::prelude::Vector;

use super::{Ball, KICK_TICKS};
use crate::{Look, Skirmish};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct BallPicture {
    players: Vec<Figure>,
    ball: BodyPose,
    crates: Vec<BodyPose>,
    score: [i32; 2],
    /// The team that is celebrating a goal.
    scorers: Option<u8>,
    seconds_left: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Figure {
    team: u8,
    look: Option<Look>,
    pose: BodyPose,
    facing: Vector,
    /// How much of a kick is left, from 1 down to 0.
    kick: f32,
}

impl BallPicture {
    pub(crate) fn of(game: &Ball) -> BallPicture {
        let pose = |body| game.world.pose(body).expect("no body is ever removed");
        let players = game.players.iter().map(|player| Figure {
            team: player.team,
            look: player.look,
            pose: pose(player.body),
            facing: player.facing,
            kick: f32::from(player.kicking) / f32::from(KICK_TICKS),
        });
        BallPicture {
            players: players.collect(),
            ball: pose(game.ball),
            crates: game.crates.iter().copied().map(pose).collect(),
            score: game.score,
            scorers: game.celebration.map(|celebration| celebration.team),
            seconds_left: game.ticks_left.div_ceil(Skirmish::TICK_RATE),
        }
    }
}

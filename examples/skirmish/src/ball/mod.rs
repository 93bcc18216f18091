//! The mode `ball`: two teams kick a ball, and any crate that is in the way, at each other's goal.

mod bodies;
mod bot;
mod level;
mod picture;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use tickwright::physics::World;
use tickwright::physics::rapier2d::prelude::*;
use tickwright::{Blend, Context, Game, Outcome, Rng, Seat, Setup};

pub(crate) use bot::Footballer;
pub(crate) use level::{LEVEL, Level, SIZES, Sizes};
pub(crate) use picture::BallPicture;

use crate::{Burst, Look, Pad, Skirmish};

/// In metres a second, each second.
const ACCELERATION: f32 = 36.0;
/// How far from a player's middle a kick reaches the middle of a thing.
const KICK_REACH: f32 = 1.9;
const KICK_IMPULSE: f32 = 12.0;
/// How much a kick follows the way that a player faces, beside the way from them to the ball.
const KICK_AIM: f32 = 0.9;
const KICK_TICKS: u8 = 20;
const CELEBRATION_TICKS: u8 = 100;

/// The state of a match of `ball`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ball {
    world: World,
    /// A player for each seat.
    players: Vec<Player>,
    ball: RigidBodyHandle,
    crates: Vec<RigidBodyHandle>,
    /// The sensor in each team's own goal.
    goals: [ColliderHandle; 2],
    score: [i32; 2],
    celebration: Option<Celebration>,
    ticks_left: u32,
    swell: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Player {
    team: u8,
    look: Option<Look>,
    body: RigidBodyHandle,
    facing: Vector,
    /// The ticks until they can kick again.
    kicking: u8,
    /// How often they have struck the ball.
    kicks: i32,
}

/// The pause between a goal and the next kick-off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Celebration {
    team: u8,
    ticks_left: u8,
}

impl Ball {
    pub(crate) fn new(seed: u64, setup: &Setup<Skirmish>) -> Self {
        let mut world = World::new::<Skirmish>(Vector::ZERO);
        let goals = LEVEL.build(&mut world);
        let ball = bodies::add_ball(&mut world);
        let mut players = Vec::new();
        for (seat, at) in Seat::all(setup.seats.len()).zip(LEVEL.starts) {
            players.push(Player {
                team: setup.team(seat).expect("ball has teams"),
                look: setup.options(seat).and_then(|options| options.look),
                body: bodies::add_player(&mut world, at),
                facing: -at.normalize(),
                kicking: 0,
                kicks: 0,
            });
        }
        let mut rng = Rng::new(seed);
        let mut crates = Vec::new();
        for index in 0..usize::from(setup.settings.crates) {
            // Those that the level has no place for are scattered.
            let anywhere =
                Vector::new(rng.range(-22..=22) as f32, rng.range(-13..=13) as f32) / 2.0;
            let at = LEVEL.crates.get(index).copied().unwrap_or(anywhere);
            crates.push(bodies::add_crate(&mut world, at));
        }
        Ball {
            world,
            players,
            ball,
            crates,
            goals,
            score: [0, 0],
            celebration: None,
            ticks_left: setup.settings.seconds * Skirmish::TICK_RATE,
            swell: setup.settings.swell,
        }
    }

    pub(crate) fn step(&mut self, context: &mut Context<'_, Skirmish>) {
        self.ticks_left -= 1;
        for seat in context.seats() {
            self.run(seat, context.held(seat));
            if context.pressed(seat).strike {
                self.kick(seat, context);
            }
        }
        if self.swell > 0.0 {
            // Rapier's vectors take their sines from `libm`, so every machine agrees on them.
            self.world.gravity = Vector::from_angle(context.tick().0 as f32 / 100.0) * self.swell;
            self.world.wake_up_all(true);
        }
        for contact in self.world.step() {
            if contact.started() {
                self.handle_ball_contact(contact, context);
            }
        }
        self.celebrate();
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let scores = self.players.iter().map(|player| self.score[usize::from(player.team)]);
        (self.ticks_left == 0).then(|| Outcome::by_score(scores))
    }

    pub(crate) fn kicks(&self, seat: Seat) -> i32 {
        self.players[seat.index()].kicks
    }

    pub(crate) fn blend(&self, other: &Self, blend: Blend) -> Self {
        // A kick-off puts everyone back at once, and they must not be drawn sliding there.
        let kick_offs =
            |game: &Self| game.score[0] + game.score[1] - game.celebration.iter().len() as i32;
        if kick_offs(self) != kick_offs(other) {
            return self.clone();
        }
        Ball { world: self.world.blend(&other.world, blend), ..self.clone() }
    }

    fn run(&mut self, seat: Seat, pad: Pad) {
        let player = &mut self.players[seat.index()];
        player.kicking = player.kicking.saturating_sub(1);
        let stick = Vector::new(pad.x.fraction(), pad.y.fraction()).clamp_length_max(1.0);
        if let Some(direction) = stick.try_normalize() {
            player.facing = direction;
            let body = &mut self.world.bodies[player.body];
            let speed_gained = stick * ACCELERATION / Skirmish::TICK_RATE as f32;
            body.apply_impulse(speed_gained * body.mass(), true);
        }
    }

    /// Sends the ball and the crates that are within reach away from the player, and partly the way that
    /// they face.
    fn kick(&mut self, seat: Seat, context: &mut Context<'_, Skirmish>) {
        let player = &mut self.players[seat.index()];
        if player.kicking > 0 {
            return;
        }
        player.kicking = KICK_TICKS;
        let from = self.world.bodies[player.body].translation();
        for &target in self.crates.iter().chain([&self.ball]) {
            let at = self.world.bodies[target].translation();
            if at.distance(from) <= KICK_REACH {
                let direction = (at - from).normalize_or_zero() + player.facing * KICK_AIM;
                let impulse = direction.normalize_or_zero() * KICK_IMPULSE;
                self.world.bodies[target].apply_impulse(impulse, true);
                player.kicks += i32::from(target == self.ball);
                context.emit(("kick", seat, target), Burst::Kick(at));
            }
        }
    }

    /// Only the ball reports its contacts, so it is one of the two.
    fn handle_ball_contact(
        &mut self,
        contact: CollisionEvent,
        context: &mut Context<'_, Skirmish>,
    ) {
        let pair = [contact.collider1(), contact.collider2()];
        let at = self.position(self.ball);
        match self.goals.iter().position(|goal| pair.contains(goal)) {
            None => context.emit(("bounce", pair), Burst::Bounce(at)),
            Some(_) if self.celebration.is_some() => {}
            Some(defenders) => {
                let team = 1 - defenders;
                self.score[team] += 1;
                let ticks_left = CELEBRATION_TICKS;
                self.celebration = Some(Celebration { team: team as u8, ticks_left });
                context.emit("goal", Burst::Goal(at));
            }
        }
    }

    /// Counts down to the kick-off that follows a goal.
    fn celebrate(&mut self) {
        let Some(celebration) = &mut self.celebration else { return };
        celebration.ticks_left -= 1;
        if celebration.ticks_left == 0 {
            self.celebration = None;
            bodies::place(&mut self.world.bodies[self.ball], Vector::ZERO);
            for (player, at) in self.players.iter().zip(LEVEL.starts) {
                bodies::place(&mut self.world.bodies[player.body], at);
            }
        }
    }

    fn team_of(&self, seat: Seat) -> usize {
        self.players[seat.index()].team.into()
    }

    fn position(&self, body: RigidBodyHandle) -> Vector {
        self.world.bodies[body].translation()
    }
}

//! The things that move. The pitch is seen from above, so damping stands in for the ground's friction.

use tickwright::physics::World;
use tickwright::physics::rapier2d::prelude::*;

use super::level::SIZES;

pub(crate) fn add_player(world: &mut World, at: Vector) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(at).linear_damping(4.0).lock_rotations();
    world.insert(body, ColliderBuilder::ball(SIZES.player).mass(3.0).friction(0.1)).0
}

pub(crate) fn add_ball(world: &mut World) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().linear_damping(0.7).angular_damping(1.0);
    let collider = ColliderBuilder::ball(SIZES.ball)
        .mass(0.6)
        .restitution(0.8)
        .active_events(ActiveEvents::COLLISION_EVENTS);
    world.insert(body, collider).0
}

pub(crate) fn add_crate(world: &mut World, at: Vector) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(at).linear_damping(2.0).angular_damping(2.0);
    world.insert(body, ColliderBuilder::cuboid(SIZES.crate_half, SIZES.crate_half).mass(1.5)).0
}

/// Puts a body down at rest.
pub(crate) fn place(body: &mut RigidBody, at: Vector) {
    body.set_translation(at, true);
    body.set_linvel(Vector::ZERO, true);
    body.set_angvel(0.0, true);
}

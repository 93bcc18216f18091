import type { AttackPicture, FighterPicture } from '../generated/overtime.ts';
import { px } from './look.ts';
import * as poses from './poses.ts';
import { mix, type Pose } from './skeleton.ts';
import { add, easeOut, type Point, ramp } from './vector.ts';

/** From a wrist or an ankle to the surface that strikes. */
const STRIKE_INSET = 20;
/** The ground covered by two steps. */
const STRIDE = 130;

/** How a fighter looks at `tick`. It depends on nothing else, so a rollback needs no undoing. */
export function poseOf(fighter: FighterPicture, tick: number): Pose {
  const rest = restingPose(fighter, tick);
  const crouching = fighter.stance === 'crouching';
  switch (fighter.action) {
    case 'free':
      if (fighter.stance === 'standing' && fighter.vx !== 0) return walking(rest, fighter);
      return crouching && fighter.guarding ? mix(poses.LOW_GUARD, rest, 0.4) : rest;
    case 'attack':
      return fighter.attack ? attacking(rest, fighter.attack) : rest;
    case 'takeOff':
    case 'landing':
      return mix(rest, poses.CROUCH, 0.55);
    case 'blockStun':
      return crouching ? poses.LOW_GUARD : poses.GUARD;
    case 'hitStun':
      return mix(rest, crouching ? poses.LOW_REEL : poses.REEL, ramp(fighter.progress, 1, 0.4));
    case 'tumble':
      return mix(poses.REEL, poses.FLUNG, ramp(px(fighter.y), 0, 90));
    case 'knockedOut':
      return falling(fighter);
    case 'cheer':
      return breathing(poses.CHEER, tick * 2.5, 5);
    case 'slump':
      return breathing(poses.SLUMP, tick / 2, 2);
  }
}

/** Where the striking hand or foot goes: just inside the far edge of the move's hit box. */
export function strikePoint({ id, hitBox }: AttackPicture): Point {
  const { left, right, bottom, top } = hitBox;
  return poses.ROUTINES[id].edge === 'top'
    ? [px(left + right) / 2, px(top) - STRIKE_INSET]
    : [px(right) - STRIKE_INSET, px(bottom + top) / 2];
}

function restingPose(fighter: FighterPicture, tick: number): Pose {
  switch (fighter.stance) {
    case 'standing':
      return breathing(poses.STAND, tick, 3);
    case 'crouching':
      return breathing(poses.CROUCH, tick, 1.5);
    case 'airborne':
      return mix(poses.RISE, poses.TUCK, ramp(px(fighter.y), 30, 190));
  }
}

function breathing(pose: Pose, tick: number, depth: number): Pose {
  const bob = (lag: number): Point => [0, Math.sin(tick / 8 - lag) * depth];
  return {
    ...pose,
    hip: add(pose.hip, bob(0)),
    leadHand: add(pose.leadHand, bob(0.9)),
    rearHand: add(pose.rearHand, bob(0.5)),
  };
}

/** Steps follow the ground covered, so they match any speed and run backwards in retreat. */
function walking(rest: Pose, fighter: FighterPicture): Pose {
  const cycle = ((px(fighter.x) * fighter.facing) / STRIDE) * 2 * Math.PI;
  const step = (foot: Point, angle: number): Point =>
    add(foot, [Math.sin(angle) * 26, Math.max(0, Math.cos(angle)) * 16]);
  const upper = fighter.guarding ? mix(poses.GUARD, rest, 0.5) : rest;
  return {
    ...upper,
    leadFoot: step(rest.leadFoot, cycle),
    rearFoot: step(rest.rearFoot, cycle + Math.PI),
  };
}

function attacking(rest: Pose, attack: AttackPicture): Pose {
  const { windUp, strike, limb } = poses.ROUTINES[attack.id];
  const extended: Pose = { ...strike, [limb]: strikePoint(attack) };
  const t = attack.progress;
  switch (attack.part) {
    case 'startup':
      return mix(mix(rest, windUp, easeOut(ramp(t, -0.15, 0.6))), extended, ramp(t, 0.7, 1.2));
    case 'active':
      return extended;
    case 'recovery': {
      const retracted = mix(extended, mix(rest, windUp, 0.5), ramp(t, 0.25, 0.7));
      return t < 0.7 ? retracted : mix(retracted, rest, ramp(t, 0.7, 1));
    }
  }
}

function falling(fighter: FighterPicture): Pose {
  const thrown = mix(poses.REEL, poses.FLUNG, ramp(fighter.progress, 0, 0.35));
  return fighter.progress < 0.5 ? thrown : mix(thrown, poses.FLAT, ramp(fighter.progress, 0.5, 1));
}

import { add, between, distance, heading, lerp, type Point, rotate } from './vector.ts';

export type Face = 'calm' | 'fierce' | 'braced' | 'hurt' | 'out' | 'happy' | 'glum';

/**
 * Where a figure's ends are; the joints between follow. Pixels from the feet of a figure that faces
 * right, with y up, and angles in radians anticlockwise. The lead side is nearer the opponent.
 */
export interface Pose {
  hip: Point;
  /** Of the spine from upright, so leaning forward is negative. */
  lean: number;
  /** Of the head from upright. */
  tilt: number;
  leadHand: Point;
  rearHand: Point;
  leadFoot: Point;
  rearFoot: Point;
  /** Of each shoe from flat. */
  leadToe: number;
  rearToe: number;
  face: Face;
}

export type Limb = readonly [root: Point, joint: Point, end: Point];

export interface Skeleton {
  head: Point;
  leadArm: Limb;
  rearArm: Limb;
  leadLeg: Limb;
  rearLeg: Limb;
}

const ARM_BONE = 50;
const LEG_BONE = 66;

export function skeleton(pose: Pose): Skeleton {
  const onSpine = (point: Point): Point => add(pose.hip, rotate(point, pose.lean));
  return {
    head: add(onSpine([2, 104]), rotate([3, 30], pose.tilt)),
    leadArm: limb(onSpine([20, 86]), pose.leadHand, ARM_BONE, -1),
    rearArm: limb(onSpine([-22, 85]), pose.rearHand, ARM_BONE, -1),
    leadLeg: limb(onSpine([10, 0]), pose.leadFoot, LEG_BONE, 1),
    rearLeg: limb(onSpine([-10, 0]), pose.rearFoot, LEG_BONE, 1),
  };
}

/** The pose `t` of the way from `a` to `b`, wearing `b`'s face. */
export function mix(a: Pose, b: Pose, t: number): Pose {
  return {
    hip: between(a.hip, b.hip, t),
    lean: lerp(a.lean, b.lean, t),
    tilt: lerp(a.tilt, b.tilt, t),
    leadHand: between(a.leadHand, b.leadHand, t),
    rearHand: between(a.rearHand, b.rearHand, t),
    leadFoot: between(a.leadFoot, b.leadFoot, t),
    rearFoot: between(a.rearFoot, b.rearFoot, t),
    leadToe: lerp(a.leadToe, b.leadToe, t),
    rearToe: lerp(a.rearToe, b.rearToe, t),
    face: b.face,
  };
}

/** Two equal bones. They stretch to an end that is out of reach, so a strike always meets its box. */
function limb(root: Point, end: Point, bone: number, bend: 1 | -1): Limb {
  const half = distance(root, end) / 2;
  const bulge = Math.sqrt(Math.max(0, bone ** 2 - half ** 2));
  return [root, add(root, rotate([half, bulge * bend], heading(root, end))), end];
}

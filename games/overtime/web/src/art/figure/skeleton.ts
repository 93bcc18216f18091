import type { Pose } from '../poses/pose.ts';
import { add, between, distance, heading, lerp, type Point, ramp, rotate } from '../vector.ts';

/** A fighter's proportions, in pixels with y up. */
export interface Build {
  /** The height of the hip with the leg straight, and of the ankle. */
  leg: number;
  ankle: number;
  arm: number;
  /** The distance from the middle of the hips to either one. */
  hips: number;
  /** These three are from the middle of the hips, with the spine upright. */
  neck: Point;
  leadShoulder: Point;
  rearShoulder: Point;
  /** The middle of the head, from the neck. */
  head: Point;
}

export type Limb = readonly [root: Point, joint: Point, end: Point];

/** Joints in pixels from the feet, with y up, before the pose's `shift` and `spin`. */
export interface Skeleton {
  hip: Point;
  chest: Point;
  neck: Point;
  head: Point;
  lead: Limb;
  rear: Limb;
  leadFoot: Limb;
  rearFoot: Limb;
}

type End = 'lead' | 'rear' | 'leadFoot' | 'rearFoot';

export const DEGREE = Math.PI / 180;
/** The distance from the ankle to the ball of the foot. */
const SHOE = 30;

export function skeleton(build: Build, pose: Pose): Skeleton {
  const hip = scaled(pose.hip, build.leg);
  const onSpine = ([x, y]: Point): Point =>
    add(hip, rotate([x, y * pose.spine], -pose.lean * DEGREE));
  const shoulder = ([x, y]: Point): Point => onSpine(between([x, y], [0, y * 0.88], pose.twist));
  const arm = (root: Point, hand: Point, bend: number): Limb => {
    // An arm that is swung back points partly at the viewer, which hides some of its bend.
    const seen = bend > 0 ? lerp(1, 0.45, ramp(hand[0], -15, -45)) : 1;
    return limb(root, add(root, scaled(hand, build.arm)), build.arm / 2, -bend * seen);
  };
  const leg = (side: number, foot: Point, toe: number, bend: number): Limb => {
    const [x, y] = add([side * build.hips, build.ankle], scaled(foot, build.leg));
    // Neither a pointed toe nor a knee goes through the floor.
    const ankle: Point = [x, Math.max(y, -rotate([SHOE, -build.ankle], toe * DEGREE)[1])];
    const [root, knee] = limb(
      onSpine([side * build.hips, 0]),
      ankle,
      (build.leg - build.ankle) / 2,
      bend,
    );
    return [root, [knee[0], Math.max(knee[1], build.ankle)], ankle];
  };
  const { leadShoulder, rearShoulder } = build;
  const neck = onSpine(build.neck);
  return {
    hip,
    chest: onSpine([0, build.neck[1] / 2]),
    neck,
    head: add(neck, rotate(build.head, -pose.tilt * DEGREE)),
    lead: arm(shoulder(leadShoulder), pose.lead, pose.leadElbow),
    rear: arm(shoulder(rearShoulder), pose.rear, pose.rearElbow),
    leadFoot: leg(1, pose.leadFoot, pose.leadToe, pose.leadKnee),
    rearFoot: leg(-1, pose.rearFoot, pose.rearToe, pose.rearKnee),
  };
}

/** Returns the pose with one hand or foot moved to `target`, in pixels. */
export function reaching(build: Build, pose: Pose, end: End, target: Point): Pose {
  const [x, y] = skeleton(build, pose)[end][2];
  const length = end === 'lead' || end === 'rear' ? build.arm : build.leg;
  const [dx, dy] = [target[0] - x, target[1] - y];
  return { ...pose, [end]: add(pose[end], [(dx * 100) / length, (dy * 100) / length]) };
}

function scaled([x, y]: Point, length: number): Point {
  return [(x * length) / 100, (y * length) / 100];
}

/** Two equal bones. They stretch to an end that is out of reach, so a strike always meets its box. */
function limb(root: Point, end: Point, bone: number, bend: number): Limb {
  const half = distance(root, end) / 2;
  const bulge = Math.sqrt(Math.max(0, bone ** 2 - half ** 2));
  return [root, add(root, rotate([half, bulge * bend], heading(root, end))), end];
}

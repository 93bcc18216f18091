import { between, lerp, type Point } from '../vector.ts';

export type Face =
  'calm' | 'keen' | 'fierce' | 'braced' | 'hurt' | 'shocked' | 'out' | 'happy' | 'glum';

export type Item = 'cup' | 'ruler' | 'ledger' | 'book' | 'stamp' | 'calculator' | 'plane' | 'mug';

/** The shape of a hand, or what it holds. */
export type Grip = 'fist' | 'open' | 'point' | Item;

/**
 * Where the ends of a figure that faces right are, with y up; the joints between follow. Lengths are
 * percentages of a limb, so one pose suits every build. The lead side is nearer the opponent.
 */
export interface Pose {
  /** Where the hip is, from the floor. At a height of 100 the legs are straight. */
  hip: Point;
  /** The lean of the spine and of the head, in degrees forward of upright. */
  lean: number;
  tilt: number;
  /** Each hand, from its own shoulder. */
  lead: Point;
  rear: Point;
  /** Each foot, from the floor below its own hip at rest. */
  leadFoot: Point;
  rearFoot: Point;
  /** The angle of each shoe and of what each hand holds, in degrees up from level. */
  leadToe: number;
  rearToe: number;
  leadTurn: number;
  rearTurn: number;
  /** How each joint bends: 1 the usual way, 0 not at all, and -1 outward. */
  leadElbow: number;
  leadKnee: number;
  rearElbow: number;
  rearKnee: number;
  /** How far the shoulders have turned: at 1 the rear one has come round to the front. */
  twist: number;
  /** The length of the spine, which is 1 unless it is squashed or stretched. */
  spine: number;
  /** Moves the whole figure, in pixels, and turns it forward about its chest, in degrees. */
  shift: Point;
  spin: number;
  face: Face;
  leadGrip: Grip;
  rearGrip: Grip;
}

/** A pose, told by how it differs from the fighter's own stance. */
export type Change = Partial<Pose>;

export const UPRIGHT: Pose = {
  hip: [0, 98],
  lean: 0,
  tilt: 0,
  lead: [15, -90],
  rear: [-10, -90],
  leadFoot: [10, 0],
  rearFoot: [-10, 0],
  leadToe: 0,
  rearToe: 0,
  leadTurn: 0,
  rearTurn: 0,
  leadElbow: 1,
  leadKnee: 1,
  rearElbow: 1,
  rearKnee: 1,
  twist: 0,
  spine: 1,
  shift: [0, 0],
  spin: 0,
  face: 'calm',
  leadGrip: 'fist',
  rearGrip: 'fist',
};

const POINTS = ['hip', 'lead', 'rear', 'leadFoot', 'rearFoot', 'shift'] as const;
const ANGLES = ['lean', 'tilt', 'leadToe', 'rearToe', 'leadTurn', 'rearTurn', 'spin'] as const;
const BENDS = ['leadElbow', 'leadKnee', 'rearElbow', 'rearKnee', 'twist', 'spine'] as const;

/** The pose `t` of the way from `a` to `b`. The face and hands change over at `switchAt`. */
export function mix(a: Pose, b: Pose, t: number, switchAt = 0.3): Pose {
  const mixed = { ...(t < switchAt ? a : b) };
  for (const key of POINTS) mixed[key] = between(a[key], b[key], t);
  for (const key of [...ANGLES, ...BENDS]) mixed[key] = lerp(a[key], b[key], t);
  return mixed;
}

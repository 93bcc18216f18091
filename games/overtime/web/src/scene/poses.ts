import type { MoveId } from '../generated/overtime.ts';
import type { Pose } from './skeleton.ts';

/** How one move is performed. */
export interface Routine {
  windUp: Pose;
  /** The striking limb's place here is replaced by one inside the move's hit box. */
  strike: Pose;
  limb: 'leadHand' | 'leadFoot';
  /** The edge of the hit box that the limb reaches for. */
  edge: 'front' | 'top';
}

export const STAND: Pose = {
  hip: [-4, 133],
  lean: -0.08,
  tilt: 0,
  leadHand: [74, 214],
  rearHand: [26, 192],
  leadFoot: [40, 16],
  rearFoot: [-58, 16],
  leadToe: 0,
  rearToe: 0,
  face: 'calm',
};

export const CROUCH: Pose = {
  hip: [-20, 56],
  lean: -0.45,
  tilt: -0.05,
  leadHand: [84, 128],
  rearHand: [44, 108],
  leadFoot: [42, 16],
  rearFoot: [-40, 20],
  leadToe: 0,
  rearToe: -0.4,
  face: 'calm',
};

export const RISE: Pose = {
  hip: [0, 140],
  lean: -0.05,
  tilt: 0.1,
  leadHand: [64, 246],
  rearHand: [10, 200],
  leadFoot: [24, 72],
  rearFoot: [-26, 22],
  leadToe: -0.5,
  rearToe: -0.9,
  face: 'calm',
};

export const TUCK: Pose = {
  hip: [-8, 116],
  lean: -0.25,
  tilt: -0.1,
  leadHand: [76, 196],
  rearHand: [34, 176],
  leadFoot: [36, 66],
  rearFoot: [-14, 56],
  leadToe: -0.3,
  rearToe: -0.6,
  face: 'calm',
};

export const GUARD: Pose = {
  ...STAND,
  hip: [-10, 124],
  lean: -0.04,
  tilt: -0.18,
  leadHand: [52, 262],
  rearHand: [44, 226],
  face: 'braced',
};

export const LOW_GUARD: Pose = {
  ...CROUCH,
  lean: -0.3,
  tilt: -0.2,
  leadHand: [68, 176],
  rearHand: [62, 136],
  face: 'braced',
};

export const REEL: Pose = {
  hip: [-8, 126],
  lean: 0.42,
  tilt: 0.7,
  leadHand: [44, 196],
  rearHand: [-10, 140],
  leadFoot: [48, 22],
  rearFoot: [-52, 16],
  leadToe: 0.5,
  rearToe: 0,
  face: 'hurt',
};

export const LOW_REEL: Pose = {
  ...CROUCH,
  hip: [-22, 54],
  lean: 0.22,
  tilt: 0.55,
  leadHand: [48, 140],
  rearHand: [6, 76],
  face: 'hurt',
};

export const FLUNG: Pose = {
  hip: [6, 120],
  lean: 0.85,
  tilt: 1.1,
  leadHand: [10, 240],
  rearHand: [-10, 130],
  leadFoot: [104, 110],
  rearFoot: [70, 44],
  leadToe: 0.7,
  rearToe: 0.2,
  face: 'hurt',
};

export const FLAT: Pose = {
  hip: [22, 26],
  lean: 1.53,
  tilt: 1.45,
  leadHand: [-20, 96],
  rearHand: [22, 14],
  leadFoot: [122, 20],
  rearFoot: [148, 20],
  leadToe: 0.5,
  rearToe: 1.2,
  face: 'out',
};

export const CHEER: Pose = {
  hip: [0, 142],
  lean: 0.06,
  tilt: 0.2,
  leadHand: [66, 322],
  rearHand: [-22, 160],
  leadFoot: [32, 16],
  rearFoot: [-32, 16],
  leadToe: 0,
  rearToe: 0,
  face: 'happy',
};

export const SLUMP: Pose = {
  hip: [-12, 136],
  lean: -0.36,
  tilt: -0.7,
  leadHand: [48, 112],
  rearHand: [8, 122],
  leadFoot: [16, 16],
  rearFoot: [-26, 16],
  leadToe: 0,
  rearToe: 0,
  face: 'glum',
};

export const ROUTINES: Record<MoveId, Routine> = {
  jab: {
    windUp: { ...STAND, hip: [-8, 126], lean: 0, leadHand: [44, 210], face: 'fierce' },
    strike: {
      ...STAND,
      hip: [8, 130],
      lean: -0.2,
      tilt: -0.08,
      rearHand: [36, 200],
      leadFoot: [48, 16],
      rearFoot: [-46, 22],
      rearToe: -0.4,
      face: 'fierce',
    },
    limb: 'leadHand',
    edge: 'front',
  },
  sideKick: {
    windUp: {
      ...STAND,
      hip: [-14, 138],
      lean: 0.2,
      tilt: -0.05,
      leadHand: [40, 236],
      rearHand: [-14, 200],
      leadFoot: [34, 104],
      rearFoot: [-22, 16],
      leadToe: -0.2,
      face: 'fierce',
    },
    strike: {
      hip: [28, 142],
      lean: 0.55,
      tilt: 0.1,
      leadHand: [52, 236],
      rearHand: [-84, 160],
      leadFoot: [170, 180],
      rearFoot: [-6, 16],
      leadToe: 1.45,
      rearToe: 0,
      face: 'fierce',
    },
    limb: 'leadFoot',
    edge: 'front',
  },
  shinKick: {
    windUp: {
      ...CROUCH,
      hip: [-24, 58],
      lean: -0.15,
      leadHand: [56, 140],
      rearHand: [14, 110],
      leadFoot: [22, 36],
      leadToe: 0.3,
      face: 'fierce',
    },
    strike: {
      hip: [8, 48],
      lean: 0.3,
      tilt: 0,
      leadHand: [52, 142],
      rearHand: [-70, 30],
      leadFoot: [150, 26],
      rearFoot: [-14, 16],
      leadToe: 1.1,
      rearToe: 0,
      face: 'fierce',
    },
    limb: 'leadFoot',
    edge: 'front',
  },
  uppercut: {
    windUp: {
      ...CROUCH,
      hip: [-22, 52],
      lean: -0.7,
      tilt: 0.05,
      leadHand: [62, 44],
      rearHand: [40, 98],
      face: 'fierce',
    },
    strike: {
      hip: [28, 146],
      lean: 0.1,
      tilt: 0.3,
      leadHand: [80, 330],
      rearHand: [-20, 170],
      leadFoot: [48, 16],
      rearFoot: [-34, 34],
      leadToe: 0,
      rearToe: -0.8,
      face: 'fierce',
    },
    limb: 'leadHand',
    edge: 'top',
  },
  airPunch: {
    windUp: { ...TUCK, lean: -0.1, leadHand: [50, 226], face: 'fierce' },
    strike: {
      hip: [-16, 134],
      lean: -0.7,
      tilt: -0.4,
      leadHand: [120, 130],
      rearHand: [26, 172],
      leadFoot: [-4, 68],
      rearFoot: [-80, 84],
      leadToe: -0.7,
      rearToe: -1.4,
      face: 'fierce',
    },
    limb: 'leadHand',
    edge: 'front',
  },
  flyingKick: {
    windUp: {
      ...TUCK,
      hip: [-6, 122],
      lean: 0.15,
      leadHand: [48, 222],
      rearHand: [-14, 188],
      leadFoot: [48, 112],
      leadToe: 0.3,
      face: 'fierce',
    },
    strike: {
      hip: [8, 122],
      lean: 0.4,
      tilt: -0.1,
      leadHand: [48, 206],
      rearHand: [-100, 170],
      leadFoot: [140, 58],
      rearFoot: [8, 72],
      leadToe: 0.9,
      rearToe: -0.7,
      face: 'fierce',
    },
    limb: 'leadFoot',
    edge: 'front',
  },
};

import type { Change } from './pose.ts';

// Poses that all fighters share. Those that leave out the legs suit standing and crouching alike.

const LIMP: Change = { leadGrip: 'open', rearGrip: 'open', rearKnee: 1 };

export const RISE: Change = {
  rearKnee: 1,
  hip: [0, 104],
  lean: 0,
  tilt: -8,
  spine: 1.04,
  lead: [44, 40],
  rear: [-30, -60],
  leadFoot: [14, 40],
  rearFoot: [-12, 6],
  leadToe: -30,
  rearToe: -65,
};

export const DASH: Change = {
  rearKnee: 1,
  hip: [2, 78],
  lean: 28,
  tilt: 6,
  lead: [44, -16],
  rear: [-74, -6],
  leadFoot: [40, 14],
  rearFoot: [-70, 16],
  leadToe: 10,
  rearToe: -70,
  face: 'keen',
};

export const BACK_DASH: Change = {
  hip: [-12, 96],
  lean: -10,
  tilt: 6,
  lead: [56, 6],
  rear: [30, -26],
  leadFoot: [46, 18],
  rearFoot: [-18, 18],
  leadToe: 30,
  rearToe: -25,
  face: 'keen',
};

export const GUARD: Change = {
  tilt: 14,
  twist: 0.6,
  spine: 0.94,
  lead: [62, 34],
  rear: [62, 6],
  leadTurn: 96,
  face: 'braced',
};

export const REEL: Change = {
  hip: [2, 90],
  lean: -24,
  tilt: -34,
  lead: [70, 22],
  rear: [-50, -26],
  leadTurn: 85,
  rearTurn: 40,
  leadFoot: [36, 10],
  leadToe: 35,
  face: 'hurt',
};

/** After a second hit, so that a combo rocks its victim back and forth. */
export const WINDED: Change = {
  hip: [-24, 86],
  lean: 28,
  tilt: 24,
  spine: 0.94,
  lead: [40, -64],
  rear: [34, -54],
  leadTurn: -30,
  rearTurn: -35,
  leadFoot: [18, 4],
  leadToe: -15,
  face: 'shocked',
};

export const LOW_REEL: Change = {
  lean: -10,
  tilt: -28,
  lead: [64, 26],
  rear: [-50, -10],
  leadTurn: 85,
  rearTurn: 40,
  face: 'hurt',
};

export const STAGGER: Change = {
  hip: [-10, 90],
  lean: -16,
  tilt: -4,
  lead: [56, 50],
  rear: [-56, 30],
  rearElbow: -1,
  leadTurn: 100,
  leadFoot: [34, 8],
  leadToe: 30,
  face: 'braced',
};

export const DANGLE: Change = {
  ...LIMP,
  hip: [0, 98],
  lean: 0,
  tilt: -14,
  lead: [62, -34],
  rear: [-62, 56],
  rearElbow: -1,
  leadFoot: [22, 16],
  rearFoot: [-24, 12],
  leadToe: -20,
  rearToe: -50,
  face: 'shocked',
};

export const FLUNG: Change = {
  ...LIMP,
  hip: [22, 74],
  lean: -58,
  tilt: -74,
  lead: [56, 72],
  rear: [-16, -84],
  leadFoot: [96, 84],
  rearFoot: [92, 38],
  leadToe: 70,
  rearToe: 20,
  face: 'hurt',
};

/** The hip's height is replaced by one that rests the back on the floor. */
export const FLAT: Change = {
  ...LIMP,
  hip: [20, 18],
  lean: -86,
  tilt: -72,
  lead: [30, 30],
  rear: [84, 14],
  rearElbow: 0.5,
  leadFoot: [76, 2],
  rearFoot: [122, 2],
  leadToe: 15,
  rearToe: 75,
  face: 'hurt',
};

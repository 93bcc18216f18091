import type { Pen } from '../pen.ts';
import type { Face } from '../poses/pose.ts';
import type { Bounds } from '../sprite-cache.ts';
import type { Build } from './skeleton.ts';

/** One of a character's sets of colours. */
export interface Outfit {
  /** What stands for the fighter on cards and bars. */
  accent: string;
  skin: string;
  hair: string;
  top: string;
  sleeves: string;
  trousers: string;
  shoes: string;
  trim: string;
}

/**
 * How one fighter is drawn. Each part faces right with y down: the head about its middle, the torso
 * from the hips and a shoe from the ankle. `sway` is how far loose things swing back, in radians.
 */
export interface Character {
  build: Build;
  /** The second is worn when both players choose the same fighter. */
  outfits: readonly [Outfit, Outfit];
  /** Each limb's radius at the places named. */
  arm: readonly [shoulder: number, elbow: number, forearm: number, wrist: number];
  leg: readonly [hip: number, knee: number, hem: number];
  /** All that `drawTorso` touches. */
  torso: Bounds;
  /** How far down the forearm the sleeve comes, from 0 to 1. */
  sleeve: number;
  /** The size of a hand; 1 is about 28 pixels across. */
  hand: number;
  hasPinstripes: boolean;
  drawHead(pen: Pen, outfit: Outfit, face: Face): void;
  drawTorso(pen: Pen, outfit: Outfit): void;
  drawNeckwear(pen: Pen, outfit: Outfit, sway: number): void;
  drawShoe(pen: Pen, outfit: Outfit): void;
  /** Whatever hangs behind the legs. */
  drawTails?(pen: Pen, outfit: Outfit, sway: number): void;
}

import type { Dressed } from '../art/figure/body.ts';
import type { SpriteCache } from '../art/sprite-cache.ts';
import type { Lens } from '../art/stages/lens.ts';
import type { Picture } from '../generated/overtime.ts';
import type { Announcement } from './announcer.ts';

export type Pair<T> = readonly [T, T];

export const SEATS = [0, 1] as const;

/** What every part of the picture draws one frame from. */
export interface FrameState {
  picture: Picture;
  /** The match's clock, which here runs on when the match is over, so that the winner keeps cheering. */
  tick: number;
  lens: Lens;
  sprites: SpriteCache;
  /** The players' names and their fighters' outfits, in seat order. */
  names: Pair<string>;
  cast: Pair<Dressed>;
  /** Their uploaded portraits, where there are any. */
  portraits: Pair<HTMLImageElement | undefined>;
  /** The local player's seat, if there is one. */
  you: number | null;
  announcement: Announcement | null;
  reducedMotion: boolean;
}

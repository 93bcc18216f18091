import type { Artwork } from '../art/artwork.ts';

/** What can change about a fight while it is shown. */
export interface FightOptions {
  /** Shows the rules' boxes, and a legend. */
  boxes: boolean;
  /** Takes away shake, flashes, sudden zooms and the scenery's own movement. */
  reducedMotion: boolean;
  /** How loud the sounds are, from 0 to 1. */
  volume: number;
  artwork: Artwork;
}

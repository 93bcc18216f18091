import type { MoveId } from '../../generated/overtime.ts';
import type { Point } from '../vector.ts';
import type { Change, Pose } from './pose.ts';

/** All the poses that are one fighter's own. */
export interface PoseSet {
  stance: Pose;
  crouch: Change;
  /** The pose at the top of a jump. */
  tuck: Change;
  /** The pose before a round. */
  entrance: Change;
  /** The two poses that alternate after winning a round. */
  win: readonly [Change, Change];
  /** The pose after losing a round on time. */
  loss: Change;
  moves: Record<MoveId, MoveAnimation>;
}

/** How one move is performed. Its poses are changes to the stance, crouch or tuck it starts from. */
export interface MoveAnimation {
  windUp: Change;
  strike: Change;
  /** A change to `strike`: how the fighter is left exposed afterwards. */
  follow: Change;
  /** What strikes. Whatever the pose says, it is put inside the move's hit box, unless it is `body`. */
  tool: 'lead' | 'rear' | 'leadFoot' | 'hands' | 'ruler' | 'body';
  /** Where in the hit box it strikes, as shares across it and up it. By default, the middle of its front. */
  aim?: Point;
  /** The trail that the strike leaves in the air. */
  smear?: Smear;
  /** For a throw, what happens while it holds someone. */
  hold?: readonly ThrowKeyframe[];
  /** Whether the victim is held by the hand. */
  isHandInHand?: boolean;
}

export type Smear = 'thrust' | 'rise' | 'chop' | 'sweep' | 'rush' | 'flurry';

/** One moment of a throw. */
export interface ThrowKeyframe {
  /** How far through the hold, from 0 to 1. */
  at: number;
  /** A change to the throw's `strike`. */
  pose: Change;
  /** Where the victim's chest is, in pixels from the thrower's feet, and their `spin`. */
  victim: readonly [x: number, y: number, spin: number];
}

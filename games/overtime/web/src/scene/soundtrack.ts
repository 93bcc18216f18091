import { clamp } from '../art/vector.ts';
import type { SoundName } from '../sound/recipes.ts';
import type { Cue } from './cues.ts';
import type { FrameState } from './frame-state.ts';
import { isHurried } from './hud.ts';

/** How far to the side a sound at the picture's edge is heard. */
const MAX_PAN = 0.6;
/** The same sound is not started again sooner than this, so a replay at speed does not roar. */
const MIN_GAP_MS = 50;

export interface SoundToPlay {
  name: SoundName;
  pan: number;
}

/** Decides what is heard with each frame. */
export class Soundtrack {
  /** The clock's lowest reading in this round, so that a rollback cannot make a second tick twice. */
  private lowestSeconds = Infinity;
  private hasCheered = false;
  private wasReset = true;
  private readonly startedMs = new Map<SoundName, number>();

  /** Has the next frame be silent about whatever is already going on in it. */
  reset(): void {
    this.wasReset = true;
  }

  advance(
    { picture, announcement, lens }: FrameState,
    cues: readonly Cue[],
    nowMs: number,
  ): SoundToPlay[] {
    const due = [...cues];
    const seconds = picture.secondsLeft ?? Infinity;
    const isVictory = announcement?.kind === 'victory';
    if (this.wasReset || picture.phase === 'intro') {
      this.lowestSeconds = seconds;
      this.hasCheered = isVictory;
      this.wasReset = false;
    }
    if (isHurried(picture) && seconds < this.lowestSeconds) due.push({ sound: 'hurry' });
    if (isVictory && !this.hasCheered) due.push({ sound: 'victory' });
    this.lowestSeconds = Math.min(this.lowestSeconds, seconds);
    this.hasCheered ||= isVictory;

    return due.flatMap(({ sound: name, at }) => {
      if (!name || nowMs - (this.startedMs.get(name) ?? -Infinity) < MIN_GAP_MS) return [];
      this.startedMs.set(name, nowMs);
      const across = at ? lens.project([...at, 0])[0] / (lens.width / 2) : 0;
      return [{ name, pan: clamp(across, -1, 1) * MAX_PAN }];
    });
  }
}

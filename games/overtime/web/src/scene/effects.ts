import type { Notice, TimedEvent } from '@tickwright/client';
import { type LiveSpark, SPARKS } from '../art/sparks.ts';
import { easeOut, type Point, ramp } from '../art/vector.ts';
import type { FightEvent, Picture } from '../generated/overtime.ts';
import { type Cue, cueOf } from './cues.ts';

/** Past this, as when a hidden tab catches up, the oldest effects make room. */
export const MAX_EFFECTS = 32;
/** An event that is heard of later than this is not played at all. */
const STALE_TICKS = 45;
const SHAKE_TICKS = 14;
const FLASH_TICKS = 2.5;
/** How long the onlookers stay up, which is the longest that any effect lasts. */
const THRILL_TICKS = 90;

interface Effect {
  /** The event's, if it can still be cancelled. */
  id?: number;
  cue: Cue;
  /** When the event happened, and when it began to be shown. */
  eventTick: number;
  startTick: number;
}

/**
 * What events leave behind: sparks, shake and a stir among the onlookers. Each follows from its age
 * on the match's clock, so frame rate changes nothing, and they slow down and stop with a replay.
 */
export class Effects {
  private effects: Effect[] = [];
  /** Events wait here for the picture that follows them. */
  private heard: Notice<FightEvent>[] = [];
  private past: readonly TimedEvent<FightEvent>[] = [];
  private tick = 0;

  /** Each event is played once however often it is simulated, and a round's end only when confirmed. */
  onEvent(notice: Notice<FightEvent>): void {
    if (notice.status === 'cancelled') {
      this.effects = this.effects.filter(({ id }) => id !== notice.id);
      this.heard = this.heard.filter(({ id }) => id !== notice.id);
    } else if ('roundEnd' in notice.event ? notice.status === 'confirmed' : notice.first) {
      this.heard = [...this.heard, notice].slice(-MAX_EFFECTS);
    }
  }

  /** Leaves only what would still be seen had the match been played up to here, and no sound. */
  jump(past: readonly TimedEvent<FightEvent>[]): void {
    // Dust is left out, as its events do not say where it rose.
    this.past = past.slice(-MAX_EFFECTS).filter(({ event }) => 'hit' in event || 'block' in event);
    this.effects = [];
    this.heard = [];
  }

  /** Moves on to a frame, and returns the cues that start with it, to be sounded. */
  advance(picture: Picture, tick: number): Cue[] {
    const recalled = this.past.map(({ event, tick: eventTick }) => ({
      cue: cueOf(event, picture),
      eventTick,
      startTick: eventTick + 1,
    }));
    const fresh = this.heard
      .filter((notice) => tick - notice.tick <= STALE_TICKS)
      .map(({ id, event, tick: eventTick }) => ({
        id,
        cue: cueOf(event, picture),
        eventTick,
        startTick: tick,
      }));
    // A match's clock can be set back, by a rematch or a restart of the server.
    this.effects = [...this.effects, ...recalled, ...fresh]
      .filter(({ startTick }) => startTick <= tick && tick < startTick + THRILL_TICKS)
      .slice(-MAX_EFFECTS);
    this.heard = [];
    this.past = [];
    this.tick = tick;
    return fresh.map(({ cue }) => cue);
  }

  get sparks(): LiveSpark[] {
    return this.effects.flatMap(({ cue: { at, spark }, eventTick, startTick }) => {
      if (!at || !spark) return [];
      const t = (this.tick - startTick) / SPARKS[spark.kind].ticks;
      return t < 1 ? [{ ...spark, at, seed: eventTick, t }] : [];
    });
  }

  /** How far the picture is knocked aside. */
  get shake(): Point {
    const strength = this.most(({ shake = 0 }, age) => shake * ramp(age, SHAKE_TICKS, 0));
    return [Math.sin(this.tick * 1.7) * strength, Math.cos(this.tick * 2.3) * strength * 0.6];
  }

  get excitement(): number {
    return this.most(({ isThrilling }, age) =>
      isThrilling
        ? Math.min(easeOut(ramp(age, 0, 14)), ramp(age, THRILL_TICKS, THRILL_TICKS - 20))
        : 0,
    );
  }

  isFlashing(seat: number): boolean {
    return this.most(({ struck }, age) => Number(struck === seat && age < FLASH_TICKS)) > 0;
  }

  private most(of: (cue: Cue, age: number) => number): number {
    return Math.max(0, ...this.effects.map(({ cue, startTick }) => of(cue, this.tick - startTick)));
  }
}

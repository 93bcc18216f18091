// How long after it was due each fixed step ran, over all rooms since the server started.

export const BUCKET_MS = 0.5;

/** Bucket `n` ends at `(n + 1) * BUCKET_MS`, except that the last has no end. */
export const counts = new Uint32Array(2001);

/** After this many steps in one timer callback, `setFixedTimestep` forgets its backlog. */
const MAX_CATCH_UP_STEPS = 5;

/** Follows the schedule of one room's `setFixedTimestep`, which Colyseus keeps to itself. */
export class Schedule {
  private readonly stepMs: number;
  private dueMs: number;
  private callbackMs = 0;
  private stepsInCallback = 0;

  constructor(startMs: number, tickRate: number) {
    this.stepMs = 1000 / tickRate;
    this.dueMs = startMs + this.stepMs;
  }

  /** Counts a step. `nowMs` is the room clock's own reading, so measuring reads no clock. */
  record(nowMs: number): void {
    const bucket = Math.floor(Math.max(0, nowMs - this.dueMs) / BUCKET_MS);
    counts[Math.min(bucket, counts.length - 1)]++;
    this.stepsInCallback = nowMs === this.callbackMs ? this.stepsInCallback + 1 : 1;
    this.callbackMs = nowMs;
    this.dueMs = (this.stepsInCallback === MAX_CATCH_UP_STEPS ? nowMs : this.dueMs) + this.stepMs;
  }
}

import type { Schemas } from '@tickwright/client';

/** How far back the charts go. */
export const SPAN_MS = 60_000;

type Reading = Pick<Schemas['Node'], 'read_at' | 'shards'>;

/** What a shard did between two readings. Null is what those do not tell. */
export interface Rates {
  rooms: number;
  iterationMs: number | null;
  latenessMs: number | null;
  droppedPerSecond: number | null;
}

export interface Sample {
  atMs: number;
  shards: Rates[];
}

/** One node's recent past, from the differences between its running totals. */
export class Samples {
  recent: Sample[] = [];
  #last: Reading | undefined;

  add(reading: Reading): void {
    const last = this.#last;
    const atMs = reading.read_at;
    // In a cluster, the same reading may be given twice.
    if (atMs === last?.read_at) return;
    const seconds = last ? (atMs - last.read_at) / 1000 : 0;
    const shards = reading.shards.map((shard, index) => rates(shard, last?.shards[index], seconds));
    const kept = this.recent.filter((it) => it.atMs >= atMs - SPAN_MS && it.atMs < atMs);
    this.recent = [...kept, { atMs, shards }];
    this.#last = reading;
  }
}

function rates(now: Schemas['Shard'], last: Schemas['Shard'] | undefined, seconds: number): Rates {
  // Totals that have fallen are those of a new process.
  const before = last && last.iterations <= now.iterations ? last : now;
  const gain = (total: keyof Schemas['Shard']): number => now[total] - before[total];
  const per = (sum: number, count: number): number | null =>
    before !== now && count > 0 && sum >= 0 ? sum / count : null;
  return {
    rooms: now.rooms,
    iterationMs: per(gain('iteration_micros') / 1000, gain('iterations')),
    latenessMs: per(gain('lateness_micros') / 1000, gain('updates')),
    droppedPerSecond: per(gain('dropped_ticks'), seconds),
  };
}

import { expect, test } from 'vitest';
import { Samples } from '../console/src/samples.ts';

/** A node whose totals are those of `seconds` of steady work. */
function reading(read_at: number, seconds: number) {
  const shard = {
    rooms: 3,
    connections: 6,
    busy_percent: 5,
    late_inputs: 0,
    ticks: 180 * seconds,
    dropped_ticks: 4 * seconds,
    iterations: 100 * seconds,
    iteration_micros: 50_000 * seconds,
    updates: 200 * seconds,
    lateness_micros: 400_000 * seconds,
  };
  return { read_at, shards: [shard] };
}

function ratesAfter(...readings: ReturnType<typeof reading>[]) {
  const samples = new Samples();
  for (const one of readings) samples.add(one);
  return samples.recent.map(({ shards }) => shards[0]);
}

const UNKNOWN = { rooms: 3, iterationMs: null, latenessMs: null, droppedPerSecond: null };
const STEADY = { rooms: 3, iterationMs: 0.5, latenessMs: 2, droppedPerSecond: 4 };

test('totals become means and rates, and a repeated reading adds nothing', () => {
  const rates = ratesAfter(reading(0, 10), reading(2000, 12), reading(2000, 12));
  expect(rates).toEqual([UNKNOWN, STEADY]);
});

test('a restart leaves a gap, and an idle shard has no mean', () => {
  const rates = ratesAfter(reading(0, 10), reading(1000, 1), reading(2000, 2), reading(3000, 2));
  expect(rates).toEqual([UNKNOWN, UNKNOWN, STEADY, { ...UNKNOWN, droppedPerSecond: 0 }]);
});

test('only the last minute is kept', () => {
  const readings = Array.from({ length: 200 }, (_, second) => reading(second * 1000, second));
  expect(ratesAfter(...readings)).toHaveLength(61);
});

// Makes and drops large objects, and prints what that cost. With `yielding` it lets the collector
// and finalisers run now and then; without, it is one synchronous loop.
import { setTimeout } from 'node:timers/promises';
import { InputTapePlayer, InputTapeRecorder, LogicalInputBuffer } from '@tickwright/core';

const [rounds, yielding] = [Number(process.argv[2]), process.argv[3] === 'yielding'];

let instances = 0;
WebAssembly.Instance = class extends WebAssembly.Instance {
  number = ++instances;
};

const names = Array.from({ length: 256 }, (_, n) => String(n).padEnd(256, '.'));
const frame = { buttons: Object.fromEntries(names.map((name) => [name, true])) };
const kept = new InputTapeRecorder({ tickRate: 60 });
kept.record(0, frame);
const file = new TextEncoder().encode(JSON.stringify(kept.snapshot));

const before = process.memoryUsage.rss();
for (let round = 1; round <= rounds; round++) {
  new InputTapePlayer(file).next();
  kept.record(round, {});
  if (!yielding) continue;
  new LogicalInputBuffer().sampleHostFrame(frame);
  new InputTapeRecorder({ tickRate: 60 }).record(0, frame);
  globalThis.gc();
  await setTimeout();
}
const grownMiB = (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20;
console.log(JSON.stringify({ instances, grownMiB, keptTicks: kept.snapshot.tickCount }));

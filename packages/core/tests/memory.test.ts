import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { InputTapeRecorder } from '@tickwright/core';
import { expect, it, vi } from 'vitest';

/** Each object that it drops holds from 64 to 140 KiB. */
function churn(...parameters: string[]) {
  const script = fileURLToPath(new URL('churn.js', import.meta.url));
  return JSON.parse(String(execFileSync(process.execPath, ['--expose-gc', script, ...parameters])));
}

it('frees dropped objects between tasks, so that one instance is enough', () => {
  expect(churn('100', 'yielding')).toMatchObject({ instances: 1, keptTicks: 101 });
}, 60_000);

it('gives memory back in a synchronous loop that drops over 500 MiB', () => {
  const { grownMiB, keptTicks } = churn('4000');
  expect(grownMiB).toBeLessThan(200);
  expect(keptTicks).toBe(4001);
}, 60_000);

it('grows its memory in a few large steps, as each can start a garbage collection', () => {
  const exported = vi.spyOn(WebAssembly.Instance.prototype, 'exports', 'get');
  const recorder = new InputTapeRecorder({ tickRate: 60 });
  const { memory } = exported.mock.results[0].value;
  exported.mockRestore();
  const sizes = new Set<number>();
  for (let tick = 0; memory.buffer.byteLength < 16 << 20; tick++) {
    recorder.record(tick, { axes: { x: tick % 2 } });
    sizes.add(memory.buffer.byteLength);
  }
  // In pages of 64 KiB it would take over 200.
  expect(sizes.size).toBeLessThan(50);
}, 60_000);

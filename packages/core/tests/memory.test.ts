import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';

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

import { expect, test } from 'vitest';
import type { GameButton } from '../controls/buttons.ts';
import { appendTick, MAX_STEPS, MAX_TICKS, type Step } from './history.ts';

const after = (ticks: GameButton[][]): readonly Step[] =>
  ticks.reduce<readonly Step[]>((steps, held, tick) => appendTick(steps, tick, held), []);

test('ticks with the same input are one step, and the newest is first', () => {
  expect(after([['down'], ['down'], ['down', 'light'], []])).toEqual([
    { from: 3, held: [], ticks: 1 },
    { from: 2, held: ['down', 'light'], ticks: 1 },
    { from: 0, held: ['down'], ticks: 2 },
  ]);
});

test('a history stops growing, in steps and in ticks', () => {
  const taps = Array.from({ length: 100 }, (_, tick): GameButton[] => (tick % 2 ? ['up'] : []));
  expect(after(taps)).toHaveLength(MAX_STEPS);
  const idle = after(Array.from({ length: MAX_TICKS }, () => []));
  expect(appendTick(idle, MAX_TICKS, [])).toBe(idle);
});

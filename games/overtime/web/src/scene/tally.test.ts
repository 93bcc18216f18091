import { expect, test } from 'vitest';
import { fighterAt } from './samples.ts';
import { Tally } from './tally.ts';

test('lost health stays on the bar for as long as a combo lasts, and then drains', () => {
  const tally = new Tally();
  const trail = (tick: number, health: number, action: 'free' | 'hitStun') => {
    tally.advance(fighterAt(0, { health, action }), tick);
    return tally.trail;
  };
  expect([trail(0, 1000, 'free'), trail(1, 800, 'hitStun'), trail(90, 600, 'hitStun')]).toEqual([
    1, 1, 1,
  ]);
  expect(trail(100, 600, 'free')).toBeCloseTo(0.92);
  expect(trail(200, 600, 'free')).toBe(0.6);
});

test('a combo is counted from its second hit, and lingers when it is over', () => {
  const tally = new Tally();
  const shown = (tick: number, hits?: number) => {
    tally.advance(fighterAt(0, { combo: hits ? { hits, damage: hits * 30 } : null }), tick);
    return tally.combo;
  };
  expect(shown(0, 1)).toBeNull();
  expect(shown(10, 2)).toEqual({ hits: 2, damage: 60, age: 0 });
  expect(shown(15, 2)?.age).toBe(5);
  expect(shown(20, 3)).toEqual({ hits: 3, damage: 90, age: 0 });
  expect(shown(60)?.hits).toBe(3);
  expect(shown(90)).toBeNull();
});

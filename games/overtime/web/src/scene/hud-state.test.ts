import { expect, test } from 'vitest';
import { HudState } from './hud-state.ts';
import { fighterAt } from './samples.ts';

test('lost health stays on the bar for as long as a combo lasts, and then drains', () => {
  const hudState = new HudState();
  const trail = (tick: number, health: number, action: 'free' | 'hitStun') => {
    hudState.advance(fighterAt(0, { health, action }), tick);
    return hudState.trail;
  };
  expect([trail(0, 1000, 'free'), trail(1, 800, 'hitStun'), trail(90, 600, 'hitStun')]).toEqual([
    1, 1, 1,
  ]);
  expect(trail(100, 600, 'free')).toBeCloseTo(0.92);
  expect(trail(200, 600, 'free')).toBe(0.6);
});

test('a combo is counted from its second hit, and lingers when it is over', () => {
  const hudState = new HudState();
  const shown = (tick: number, hits?: number) => {
    hudState.advance(fighterAt(0, { combo: hits ? { hits, damage: hits * 30 } : null }), tick);
    return hudState.combo;
  };
  expect(shown(0, 1)).toBeNull();
  expect(shown(10, 2)).toEqual({ hits: 2, damage: 60, age: 0 });
  expect(shown(15, 2)?.age).toBe(5);
  expect(shown(20, 3)).toEqual({ hits: 3, damage: 90, age: 0 });
  expect(shown(60)?.hits).toBe(3);
  expect(shown(90)).toBeNull();
});

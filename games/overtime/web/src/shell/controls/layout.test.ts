import { expect, test } from 'vitest';
import { KEYS, PADS, readLayout, rebind, SHARED_KEYS } from './layout.ts';

test("taking the other player's key gives them the one that it replaces", () => {
  const cell = { button: 'light', column: 0 } as const;
  const { layout, swapped } = rebind(SHARED_KEYS, SHARED_KEYS.defaults, cell, 'ArrowUp');
  expect(swapped).toEqual({ button: 'up', column: 1 });
  expect(layout).toMatchObject({ light: ['ArrowUp', 'Comma'], up: ['KeyW', 'KeyF'] });
});

test("a key and its own button's spare change places", () => {
  const { layout } = rebind(KEYS, KEYS.defaults, { button: 'light', column: 0 }, 'KeyZ');
  expect(layout.light).toEqual(['KeyZ', 'KeyJ']);
});

test('binding a key to where it is already changes nothing', () => {
  const rebound = rebind(KEYS, KEYS.defaults, { button: 'light', column: 0 }, 'KeyJ');
  expect(rebound).toEqual({ layout: KEYS.defaults, swapped: undefined });
});

test("one gamepad's buttons do not clash with the other's", () => {
  const { layout } = rebind(PADS, PADS.defaults, { button: 'light', column: 1 }, 'north');
  expect(layout).toMatchObject({ light: ['west', 'north'], heavy: ['north', 'west'] });
  expect(readLayout(PADS, layout)).toEqual(layout);
});

import { expect, test } from 'vitest';
import { bundle } from './bundle.ts';

test('a bundle holds the page, the touch screen and the pads only if it uses them', async () => {
  const held = (code) =>
    ['tickwright-page', 'tickwright-touch', 'dpad-up'].filter((mark) => code.includes(mark));
  expect(held(await bundle('{ connect, keyboard, loadRules, Seats }'))).toEqual([]);
  expect(held(await bundle('{ play }'))).toHaveLength(3);
}, 30_000);

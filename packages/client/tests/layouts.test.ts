import { expect, test } from 'vitest';
import { layoutsFromKeys } from '../src/play/layouts.ts';

test('WASD and arrows that share their controls make one stick, and the rest make buttons', () => {
  const keys = { fire: ['Space'], 'x-': ['KeyA', 'ArrowLeft'], 'x+': ['KeyD'], jump: ['ArrowUp'] };
  expect(layoutsFromKeys(keys)).toEqual({
    gamepad: {
      'x-': ['left-stick-left', 'dpad-left'],
      'x+': ['left-stick-right', 'dpad-right'],
      jump: ['left-stick-up', 'dpad-up'],
      fire: ['south'],
    },
    touch: {
      sticks: [{ left: 'x-', right: 'x+', up: 'jump' }],
      buttons: [{ control: 'fire', label: 'fire' }],
    },
  });
});

test('arrows with controls of their own make the second stick, or alone the first', () => {
  expect(layoutsFromKeys({ walk: ['KeyW'], aim: ['ArrowUp'] }).gamepad).toEqual({
    walk: ['left-stick-up', 'dpad-up'],
    aim: ['right-stick-up'],
  });
  expect(layoutsFromKeys({ aim: ['ArrowUp'] }).touch.sticks).toEqual([{ up: 'aim' }]);
});

import type { InputFrame } from '@tickwright/core';

/** A frame with these buttons down. */
export function down(...names: string[]): InputFrame {
  return { buttons: Object.fromEntries(names.map((name) => [name, true])), axes: {} };
}

const NAMES = ['__proto__', 'constructor', 'toString', '', '7', 'a"\\\n\0', '\ufeffé', '跳', '🎮'];

/** Its names mean something to JavaScript, JSON or a decoder. */
export const ODD_NAMES: InputFrame = {
  buttons: down(...NAMES).buttons,
  axes: Object.fromEntries(NAMES.map((name) => [name, 0.5])),
};

/** A frame's entries, as a comparison of objects would trip on one named `constructor`. */
export function entriesOf(frame: InputFrame | undefined): unknown[] {
  const parts = Object.values(frame ?? {});
  return parts.map((part) => [Object.getPrototypeOf(part), new Map(Object.entries(part))]);
}

/** Axis values that a careless trip through text or a narrower float would change. */
export function delicateValues(): number[] {
  const values = [0, -0, 1, -1, 0.1 + 0.2, 1 - 2 ** -53, Number.MIN_VALUE, 2 ** -1022, 1e-7];
  for (let n = 1; n <= 2000; n++) values.push(Math.sin(n) * 2 ** -(n % 3 === 0 ? n % 1070 : 0));
  return values;
}

/** What neither a buffer nor a recorder takes, and a part of the reason. */
export const BAD_FRAMES: [never, string][] = [
  [null, 'frame: expected an object, found null'],
  [[], 'frame: expected an object, found a list'],
  [{ jump: true }, 'frame.jump: unknown key'],
  [{ buttons: null }, 'frame.buttons: expected an object, found null'],
  [{ buttons: new Map([['jump', true]]) }, 'found an instance of Map'],
  [{ buttons: { fire: true, jump: 1 } }, 'frame.buttons.jump: expected true or false, found 1'],
  [{ buttons: { jump: undefined } }, 'found undefined'],
  [{ buttons: { '\ud83c': true } }, 'expected well-formed Unicode, found "\\ud83c"'],
  [{ buttons: { fire: true }, axes: { x: Number.NaN } }, 'axes.x: expected a finite number'],
  [{ axes: { x: Number.NEGATIVE_INFINITY } }, 'found -Infinity'],
  [{ axes: { x: '0.5' } }, 'found "0.5"'],
  [down('é'.repeat(129)), 'a name is longer than 256 bytes'],
  [down(...Array.from({ length: 257 }, (_, n) => `b${n}`)), 'more than 256 names'],
].map(([frame, reason]) => [frame as never, reason as string]);

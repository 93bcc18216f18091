import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const MANUAL = new URL('../../../docs/core.md', import.meta.url);
const PACKAGE = new URL('../dist/index.js', import.meta.url);

/** What the game loop leaves to a page: Space is held for a second of frames, and each tick logs. */
const PAGE = `
  let frames = 0;
  globalThis.addEventListener = (type, listener) => type === 'keydown' && listener({ code: 'Space' });
  globalThis.requestAnimationFrame = (onFrame) => frames <= 40 && onFrame(25 * frames++);
  globalThis.update = (_frame, edges) => console.log(edges.pressed.join() || 'held');
  globalThis.draw = () => {};
`;

const blocks = readFileSync(MANUAL, 'utf8').matchAll(/^```js\n(.*?)^```/gms);
const [gameLoop, ...examples] = Array.from(blocks, ([, code]) => code);

/** Runs a module in Node and gives what it printed. It throws if the module does. */
function run(code: string): string {
  const input = code.replace("'@tickwright/core'", JSON.stringify(PACKAGE));
  return execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8' });
}

test("the manual's game loop runs 60 ticks in a second, and sees a press once", () => {
  const ticks = run(PAGE + gameLoop).split('\n');
  expect(ticks).toEqual(['jump', ...Array(59).fill('held'), '']);
});

test("the assertions in the manual's other examples hold", () => {
  expect(examples).not.toEqual([]);
  for (const example of examples) run(example);
});

import { expect, test } from 'vitest';
import { CLOSE, Lens } from '../art/stages/lens.ts';
import { ROOM } from '../art/stages/stage.ts';
import { Camera } from './camera.ts';
import { canvasSize } from './canvas-size.ts';
import { fighterAt, pictureOf } from './samples.ts';

const apart = (left: number, right: number) =>
  pictureOf({ fighters: [fighterAt(left), fighterAt(right)] });

test.each([960, 1280, 1680])(
  'in a picture %i wide both fighters are always in sight, and only the room',
  (width) => {
    const camera = new Camera();
    const places = [
      [-200, 200],
      [-720, 720],
      [630, 720],
      [-720, -630],
      [720, -720],
      [0, 90],
    ] as const;
    for (const [tick, [a, b]] of places.entries()) {
      const lens = new Lens(camera.follow(apart(a, b), tick, width), width);
      for (const x of [a - 60, a + 60, b - 60, b + 60]) {
        expect(Math.abs(lens.project([x, 0, 0])[0])).toBeLessThan(width / 2);
      }
      expect(Math.abs(lens.shot.x)).toBeLessThanOrEqual(
        Math.max(0, ROOM.side - width / 2 / lens.shot.zoom),
      );
    }
  },
);

test('the camera glides to a new place at the same pace at any frame rate, and cuts after a jump', () => {
  const glide = (frames: number, isJump = false) => {
    const camera = new Camera();
    camera.follow(apart(-50, 50), 0, 1280);
    if (isJump) camera.reset();
    const shots = Array.from({ length: frames }, (_, frame) =>
      camera.follow(apart(150, 250), ((frame + 1) * 6) / frames, 1280),
    );
    return shots.at(-1)?.x ?? 0;
  };
  expect(glide(3)).toBeGreaterThan(50);
  expect(glide(3)).toBeLessThan(150);
  expect(glide(24)).toBeCloseTo(glide(3));
  expect(glide(1, true)).toBe(200);
});

test.each([-720, -150, 150, 720])('a winner at %i is shown on their side of the result', (x) => {
  const shot = new Camera().follow(apart(x, 0), 0, 1280, fighterAt(x, { action: 'cheer' }));
  const outward = new Lens(shot, 1280).project([x, 0, 0])[0] * Math.sign(x);
  expect(outward).toBeGreaterThan(200);
  expect(outward).toBeLessThan(540);
});

test('what is deeper in the room moves less as the camera pans', () => {
  const moved = (depth: number) =>
    -new Lens({ x: 100, rise: 0, zoom: CLOSE }, 1280).project([0, 0, depth])[0];
  expect(moved(0)).toBeGreaterThan(moved(ROOM.back));
  expect(moved(ROOM.back)).toBeGreaterThan(moved(9));
});

test.each([
  ['a phone held sideways', 844, 390, 3, 2532, 1170],
  ['a phone held upright', 390, 844, 2, 780, 585],
  ['a very wide screen', 5120, 1440, 1, 3360, 1440],
  ['a screen past 4K', 3840, 2160, 2, 3840, 2160],
  ['a parent that is hidden', 0, 0, 1, 320, 180],
])('the canvas fits %s', (_, clientWidth, clientHeight, ratio, width, height) => {
  expect(canvasSize({ clientWidth, clientHeight }, ratio)).toEqual({ width, height });
});

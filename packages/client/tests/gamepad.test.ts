import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { capturePadInput, gamepad, isPadInput, onPadPress, watchPads } from '../src/index.ts';

const [SOUTH, EAST, R2, DPAD_DOWN] = [0, 1, 7, 13];
const STICK = {
  left: ['left-stick-left'],
  right: ['left-stick-right'],
  up: ['left-stick-up'],
  down: ['left-stick-down'],
};

/** What `navigator.getGamepads` gives. */
let sockets = [];

beforeEach(() => {
  sockets = [null, null, null, null];
  vi.useFakeTimers();
  vi.stubGlobal('window', new EventTarget());
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hasFocus: () => true }));
  vi.stubGlobal('navigator', { getGamepads: () => sockets });
  vi.stubGlobal('requestAnimationFrame', (look) => setTimeout(() => look(performance.now()), 10));
  vi.stubGlobal('cancelAnimationFrame', clearTimeout);
  // Looking at the empty sockets frees the last test's numbers.
  watchPads(() => {})();
});

afterEach(() => vi.useRealTimers());

function plugIn(index) {
  const buttons = Array.from({ length: 18 }, () => ({ pressed: false, value: 0 }));
  const pad = { index, id: `Pad ${index}`, connected: true, buttons, axes: [0, 0, 0, 0, 0] };
  sockets[index] = pad;
  window.dispatchEvent(new Event('gamepadconnected'));
  return Object.assign(pad, {
    set(button, value = 1) {
      buttons[button] = { pressed: value > 0, value };
    },
    unplug() {
      sockets[index] = null;
      window.dispatchEvent(new Event('gamepaddisconnected'));
    },
  });
}

/** `read` polls, and gives the newest frame; `held` gives its buttons that are down. */
function listen(bindings, options = {}) {
  const [device, frames] = [gamepad(bindings, options), []];
  onTestFinished(device.listen((frame) => frames.push(frame)));
  function read() {
    device.poll();
    return frames.at(-1);
  }
  const held = () => Object.keys(bindings).filter((name) => read().buttons[name]);
  return { frames, read, held };
}

function hearPresses() {
  const presses = [];
  onTestFinished(onPadPress(({ input, repeat }) => presses.push(repeat ? `${input}…` : input)));
  return presses;
}

test('every control is named at once, and only changes are reported after that', () => {
  const { frames, read } = listen({ fire: ['south', 'button-17'], jump: [], 'x+': ['r2'] });
  const pad = plugIn(0);
  read();
  pad.set(17);
  pad.set(R2, 0.5);
  read();
  read();
  expect(frames).toEqual([
    { buttons: { fire: false, jump: false }, axes: { x: 0 } },
    { buttons: { fire: true, jump: false }, axes: { x: 0.5 } },
  ]);
});

test.each([
  [0.14, 0.14, 0, 0],
  [0.6, 0, 0.5, 0],
  [-0.36, 0.48, -0.3, 0.4],
  [1, -1, Math.SQRT1_2, -Math.SQRT1_2],
])('a stick at %d, %d has a round dead zone and a round limit', (rawX, rawY, x, y) => {
  const { left, right, up, down } = STICK;
  const { read } = listen({ 'x-': left, 'x+': right, 'y-': up, 'y+': down });
  plugIn(0).axes = [rawX, rawY];
  expect(read().axes).toEqual({ x: expect.closeTo(x, 9), y: expect.closeTo(y, 9) });
});

test('to buttons a stick has eight ways, and does not chatter on their edges', () => {
  const { held } = listen(STICK);
  const pad = plugIn(0);
  function at(degrees, length = 1) {
    const radians = (degrees * Math.PI) / 180;
    pad.axes = [Math.cos(radians) * length, Math.sin(radians) * length];
    return held().join('+');
  }
  const round = [0, 45, 90, 135, 180, 225, 270, 315].map((degrees) => at(degrees));
  expect(round.join(' ')).toBe('right right+down down left+down left left+up up right+up');
  expect([0, 23, 26, 22, 19].map((degrees) => at(degrees).includes('down'))).toEqual([
    false,
    false,
    true,
    true,
    false,
  ]);
  expect([0, 0.49, 0.51, 0.45, 0.39].map((length) => at(0, length))).toEqual([
    '',
    '',
    'right',
    'right',
    '',
  ]);
});

test('unplugging one pad leaves the other on its seat, and a new pad takes the free one', () => {
  const seats = [0, 1].map((player) => listen({ a: ['south'], b: ['east'] }, { player }));
  const anyone = listen({ a: ['south'], b: ['east'] });
  const held = () => [...seats, anyone].map((seat) => seat.held().join(''));
  let names = [];
  onTestFinished(watchPads((pads) => (names = pads.map(({ player, name }) => [player, name]))));

  const [first, second] = [plugIn(0), plugIn(1)];
  first.set(SOUTH);
  second.set(EAST);
  expect(held()).toEqual(['a', 'b', 'ab']);
  first.unplug();
  expect(held()).toEqual(['', 'b', 'b']);
  plugIn(3).set(SOUTH);
  expect(held()).toEqual(['a', 'b', 'ab']);
  expect(names).toEqual([
    [0, 'Pad 3'],
    [1, 'Pad 1'],
  ]);
});

test.each([
  ['losing focus', () => window.dispatchEvent(new Event('blur'))],
  [
    'being hidden',
    () => Object.assign(document, { hidden: true }).dispatchEvent(new Event('visibilitychange')),
  ],
])('%s makes a pad neutral without a frame, until the focus is back', (_, leave) => {
  const { frames, held } = listen({ fire: ['south'] });
  const presses = hearPresses();
  const pad = plugIn(0);
  pad.set(SOUTH);
  expect(held()).toEqual(['fire']);
  leave();
  expect(frames.at(-1).buttons).toEqual({ fire: false });
  vi.advanceTimersByTime(50);
  expect([held(), presses]).toEqual([[], []]);
  window.dispatchEvent(new Event('focus'));
  expect(held()).toEqual(['fire']);
});

test('a browser that refuses to show pads has none', () => {
  navigator.getGamepads = () => {
    throw new DOMException('disallowed by permissions policy', 'SecurityError');
  };
  expect(listen({ fire: ['south'] }).held()).toEqual([]);
});

test('an input that no pad has, or a dead zone out of range, is refused', () => {
  expect(['l3', 'right-stick-up', 'button-17', 'axis-4-'].every(isPadInput)).toBe(true);
  expect(['A', 'button-3', 'axis-1+', 'axis-9', 'button-017', 7].some(isPadInput)).toBe(false);
  expect(() => gamepad({ fire: ['soth'] })).toThrow('A pad has no input "soth"');
  expect(() => gamepad({}, { deadZone: 1 })).toThrow('below 1, not 1');
});

test('a menu hears a button once and a held direction again, but not what was already held', () => {
  const pad = plugIn(0);
  pad.set(EAST);
  const presses = hearPresses();
  pad.set(SOUTH);
  pad.set(DPAD_DOWN);
  vi.advanceTimersByTime(600);
  expect(presses).toEqual(['south', 'dpad-down', 'dpad-down…', 'dpad-down…']);
});

test('frames are asked for only while someone listens and a pad is plugged in', () => {
  const stop = onPadPress(() => {});
  expect(vi.getTimerCount()).toBe(0);
  const pad = plugIn(0);
  expect(vi.getTimerCount()).toBe(1);
  pad.unplug();
  vi.advanceTimersByTime(10);
  expect(vi.getTimerCount()).toBe(0);
  plugIn(0);
  plugIn(1);
  stop();
  expect(vi.getTimerCount()).toBe(0);
});

test("a capture takes its player's next press, which no menu hears then or later", async () => {
  const [first, second] = [plugIn(0), plugIn(1)];
  // A trigger that rests at the end of its axis.
  second.axes[4] = -1;
  const presses = hearPresses();
  const captured = capturePadInput({ player: 1 });
  first.set(SOUTH);
  vi.advanceTimersByTime(50);
  second.axes[1] = 1;
  vi.advanceTimersByTime(1000);
  expect([await captured, presses]).toEqual(['left-stick-down', []]);
});

test('an aborted capture rejects and gives the pads back', async () => {
  const pad = plugIn(0);
  const [presses, waiting] = [hearPresses(), new AbortController()];
  const captured = capturePadInput({ signal: waiting.signal });
  waiting.abort();
  await expect(captured).rejects.toMatchObject({ name: 'AbortError' });
  pad.set(EAST);
  vi.advanceTimersByTime(10);
  expect(presses).toEqual(['east']);
});

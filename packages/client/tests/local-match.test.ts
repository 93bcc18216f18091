import { expect, onTestFinished, test, vi } from 'vitest';
import { describeTape, startLocal, TapeError } from '../src/index.ts';
import { rulesOf } from '../src/rules.ts';
import { stubPage } from './stub-page.ts';
import { toy } from './toy-world.ts';

const rules = rulesOf(toy);

/** A match on virtual time, with the inputs of every tick that it runs. */
function start(options = {}) {
  vi.useFakeTimers();
  const match = startLocal(rules, { players: [{}, {}], ...options });
  onTestFinished(() => {
    match.close();
    vi.useRealTimers();
  });
  const ticks = [];
  match.onTick((tick) => ticks.push(tick));

  /** Steps, and says whether `seat` held `tag` on each tick, as a `#` or a `.`. */
  function trace(count, seat) {
    for (let step = 0; step < count; step++) match.step();
    match.frame();
    const marks = ticks.slice(-count).map(({ inputs }) => (inputs[seat].buttons.tag ? '#' : '.'));
    return marks.join('');
  }
  return { match, ticks, trace };
}

function hand(match, seat = undefined) {
  const self = { stop: vi.fn() };
  function listen(report) {
    self.hold = (buttons) => report({ buttons });
    return self.stop;
  }
  self.detach = match.attach({ listen }, seat);
  return self;
}

function run(match, ms, framesPerSecond = 60) {
  match.frame();
  for (let frame = 0; frame < (ms * framesPerSecond) / 1000; frame++) {
    vi.advanceTimersByTime(1000 / framesPerSecond);
    match.frame();
  }
}

const tape = (changes, more = {}) =>
  JSON.stringify({ version: 1, tickRate: 60, tickCount: 3, changes, ...more });
const TAP = tape([
  { tick: 0, buttons: { tag: true } },
  { tick: 1, buttons: { tag: false } },
]);

test('a match starts from its players and settings, and ends with a named result', () => {
  const players = [{ bot: 0, options: 3 }, { name: 'Ada' }];
  const { match } = start({ players, settings: { length: 120 }, seed: 1 });
  expect(match.status.room).toMatchObject({
    seat: 1,
    phase: 'playing',
    seats: [
      { name: 'Computer', bot: true },
      { name: 'Ada', bot: false },
    ],
  });
  run(match, 2100);
  expect(match.frame()).toMatchObject({ tick: 120, picture: { players: [{ colour: 3 }, {}] } });
  expect(match.status.room.result).toMatchObject({ winners: [0], names: ['Computer', 'Ada'] });
});

test.each([
  [{ players: [] }, 'this game is for 1 to 2 players, not 0'],
  [{ players: [{ options: 9 }] }, 'there is no colour 9'],
  [{ players: [{ bot: 4 }] }, 'no bot of level 4'],
  [{ players: [{}], settings: { lenght: 5 } }, 'unknown field `lenght`'],
  [{ players: [{}], seed: 0.5 }, 'bad setup'],
])('%j is refused with its cause', (options, cause) => {
  expect(() => startLocal(rules, options)).toThrow(cause);
});

test.each([30, 60, 144, 240])(
  'every tick is heard once, in order, at %i frames a second',
  (rate) => {
    const { match, ticks } = start();
    run(match, 10_000, rate);
    expect(Math.abs(ticks.length - 600)).toBeLessThanOrEqual(1);
    expect(ticks.map(({ tick }) => tick)).toEqual([...ticks.keys()]);
  },
);

test('each seat has its own devices and commands, and a tap between steps is not lost', () => {
  const { match, trace } = start();
  const [first, second] = [hand(match), hand(match, 1)];
  first.hold({ right: true });
  second.hold({ tag: true });
  second.hold({});
  match.command(7, 1);
  expect(trace(3, 1)).toBe('#..');
  run(match, 1000);
  expect(match.paused).toBe(true);
  expect(match.frame()).toMatchObject({
    tick: 3,
    picture: {
      players: [
        { x: 600, said: 0 },
        { x: 0, said: 7 },
      ],
    },
  });
});

test('losing focus cancels the presses that wait for a step, even of a detached device', () => {
  const { loseFocus } = stubPage();
  const { match, trace } = start();
  const [first, second] = [hand(match), hand(match, 1)];
  for (const tag of [true, false, true]) {
    first.hold({ tag });
    second.hold({ tag });
  }
  second.detach();
  loseFocus();
  trace(4, 0);
  expect(match.frame().picture.players).toMatchObject([{ tags_pressed: 0 }, { tags_pressed: 0 }]);

  first.hold({ tag: true });
  expect(trace(2, 0)).toBe('##');
});

test.each([2, -1, 0.5, 256])('seat %d is refused, not wrapped into another', (seat) => {
  const { match } = start();
  for (const act of [
    () => hand(match, seat),
    () => match.command(1, seat),
    () => match.setBot(seat, 0),
    () => match.record(seat),
    () => match.playTape(seat, TAP),
  ]) {
    expect(act).toThrow(`There is no seat ${seat}`);
  }
});

test('a seat is handed to a bot and back, and the status says so', () => {
  const { match, trace } = start({ seed: 1 });
  const heard = [];
  match.on('status', ({ room }) => heard.push(room.seats[1].bot));
  match.setBot(1, 0);
  expect(trace(100, 1)).toContain('#');
  expect(() => match.setBot(1, 256)).toThrow('There is no bot 256');
  match.setBot(1, null);
  expect(trace(100, 1)).not.toContain('#');
  expect(heard).toEqual([true, false]);
});

test('a recording plays back into another seat, and its end is heard once', () => {
  const { match, trace } = start();
  const player = hand(match);
  const recording = match.record(0);
  for (const tag of [true, false, true, false]) player.hold({ tag });
  expect(trace(5, 0)).toBe('#.#..');
  const recorded = recording.stop();
  expect(describeTape(rules, recorded)).toEqual({ ticks: 5 });

  const onEnd = vi.fn();
  match.playTape(1, recorded, { onEnd });
  expect(trace(4, 1)).toBe('#.#.');
  expect(onEnd).not.toHaveBeenCalled();
  expect(trace(1, 1) + trace(2, 1)).toBe('...');
  expect(onEnd).toHaveBeenCalledOnce();
});

test('a recording keeps its tape when another starts or the match is closed', () => {
  const { match, trace } = start();
  const player = hand(match);
  const first = match.record(0);
  trace(2, 0);
  const second = match.record(0);
  trace(3, 0);
  expect(describeTape(rules, first.stop()).ticks).toBe(2);
  trace(1, 0);
  match.close();
  expect(describeTape(rules, second.stop()).ticks).toBe(4);
  expect(player.stop).toHaveBeenCalledOnce();
  expect(match.frame()).toBeNull();
});

test("a replaced tape's stop does nothing to the one that is playing", () => {
  const { match, trace } = start();
  const onEnd = vi.fn();
  const stopOld = match.playTape(1, TAP, { onEnd });
  const stop = match.playTape(1, new TextEncoder().encode(`\uFEFF${TAP}`), { loop: true, onEnd });
  stopOld();
  expect(trace(6, 1)).toBe('#..#..');
  stop();
  expect(trace(3, 1)).toBe('...');
  expect(onEnd).not.toHaveBeenCalled();
});

test.each([
  ['{', 'it is not JSON'],
  ['\uFEFF\r\n{', 'it is not JSON'],
  ['', 'This is not a tape.'],
  [new Uint8Array([0xff, 0xd8, 0xff, 0xe0, 0x00, 0x10]), 'This is not a tape.'],
  [tape([], { tickRate: 30 }), 'it has 30 ticks a second and the game 60'],
  [tape([{ tick: 0, buttons: { fly: true } }]), 'the game has no button "fly"'],
  [tape([{ tick: 0 }, { tick: 1, axes: { lean: 2 } }]), 'changes[1].axes.lean: expected a number'],
])('the tape %s is refused, and the one that was playing goes on', (bad, cause) => {
  const { match, trace } = start();
  match.playTape(1, TAP, { loop: true });
  expect(() => describeTape(rules, bad)).toThrow(TapeError);
  expect(() => match.playTape(1, bad)).toThrow(cause);
  expect(trace(4, 1)).toBe('#..#');
});

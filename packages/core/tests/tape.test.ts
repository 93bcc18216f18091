import { readFileSync } from 'node:fs';
import {
  type InputFrame,
  type InputTape,
  InputTapePlayer,
  InputTapeRecorder,
  type TapeFrame,
} from '@tickwright/core';
import { describe, expect, it } from 'vitest';
import { BAD_FRAMES, delicateValues, down, entriesOf, ODD_NAMES } from './frames.ts';

/** The Rust tests pin this file as what Rust writes and reads for the same frames. */
const GOLDEN = readFileSync(
  new URL('../../../crates/tickwright-core/tests/core/golden.tape', import.meta.url),
  'utf8',
);

const GOLDEN_FRAMES: InputFrame[] = [
  { buttons: { jump: false }, axes: { x: 0 } },
  ...Array(2).fill({ buttons: { jump: true }, axes: { x: 0.1 + 0.2 } }),
  { buttons: { fire: true }, axes: { x: -0 } },
  ...Array(2).fill({ buttons: { fire: true }, axes: { x: -1 } }),
];

function recorderOf(frames: InputFrame[], first = 0): InputTapeRecorder {
  const recorder = new InputTapeRecorder({ tickRate: 60 });
  for (const [offset, frame] of frames.entries()) recorder.record(first + offset, frame);
  return recorder;
}

function play(...tape: ConstructorParameters<typeof InputTapePlayer>): TapeFrame[] {
  const [player, ticks] = [new InputTapePlayer(...tape), [] as TapeFrame[]];
  for (let tick = player.next(); tick !== undefined; tick = player.next()) ticks.push(tick);
  expect(player.next()).toBeUndefined();
  return ticks;
}

/** The frames after they have been recorded, saved by `JSON.stringify`, parsed and played. */
function throughJson(frames: InputFrame[]): InputFrame[] {
  return play(JSON.parse(JSON.stringify(recorderOf(frames).snapshot))).map(({ frame }) => frame);
}

describe('the recorder', () => {
  it('writes the tape that Rust writes', () => {
    expect(recorderOf(GOLDEN_FRAMES, 100).snapshot).toStrictEqual(JSON.parse(GOLDEN));
  });

  it.each([0, 2 ** 32, 2 ** 53 - 3])('may start at index %d', (first) => {
    const ticks = play(recorderOf([down('a'), down()], first).snapshot);
    expect(ticks.map(({ index }) => index)).toEqual([first, first + 1]);
  });

  it('makes an empty tape that plays nothing', () => {
    const { snapshot } = new InputTapeRecorder({ tickRate: 59.94 });
    expect(snapshot).toMatchObject({ version: 1, tickRate: 59.94, tickCount: 0 });
    expect(play(snapshot)).toEqual([]);
  });

  it('keeps an hour of one held button in under 1 KiB', () => {
    const { snapshot } = recorderOf(Array(216_000).fill(down('run')));
    expect(snapshot.tickCount).toBe(216_000);
    expect(JSON.stringify(snapshot).length).toBeLessThan(1024);
  }, 60_000);

  it('shares no object with its caller', () => {
    const frame = down('jump');
    const recorder = recorderOf([frame]);
    frame.buttons.jump = false;
    recorder.snapshot.changes.length = 0;
    expect(play(recorder.snapshot)).toEqual([{ index: 0, frame: down('jump') }]);
  });

  it('keeps an axis to the last bit', () => {
    const frames = delicateValues().map((x) => ({ buttons: {}, axes: { x } }));
    expect(throughJson(frames)).toStrictEqual(frames);
  });

  it('takes any name as a name', () => {
    const frames = [ODD_NAMES, down()];
    expect(throughJson(frames).map(entriesOf)).toEqual(frames.map(entriesOf));
  });

  it.each([
    ...BAD_FRAMES.map(([frame, reason]) => [8, frame, reason] as const),
    [8, { axes: { x: 1.5 } }, 'tick 8: axis "x" is 1.5, outside -1 to 1'],
    [7, down(), 'tick 7: the next tick to record is 8'],
    [9, down(), 'tick 9: the next tick to record is 8'],
    [8.5, down(), 'index: expected a whole number below 2^53, found 8.5'],
    [-1, down(), 'found -1'],
    [2 ** 53, down(), 'found 9007199254740992'],
    ['8', down(), 'found "8"'],
  ])('refuses bad call %# and leaves the tape as it was', (index, frame, reason) => {
    const recorder = recorderOf([down('run')], 7);
    const before = recorder.snapshot;
    expect(() => recorder.record(index as never, frame)).toThrow(reason);
    expect(recorder.snapshot).toEqual(before);
    recorder.record(8, down());
  });

  it.each([0, -60, Number.NaN, null])('refuses the tick rate %o', (tickRate) => {
    const message = new RegExp(`^tickRate: expected .*, found ${tickRate}$`);
    expect(() => new InputTapeRecorder({ tickRate } as never)).toThrow(message);
  });
});

describe('the player', () => {
  const golden = (): InputTape => JSON.parse(GOLDEN);
  const reordered = Object.fromEntries(Object.entries(golden()).reverse());

  it.each([
    ['a snapshot', golden()],
    ['a snapshot with -0 as a number', JSON.parse(GOLDEN.replace('"-0"', '-0'))],
    ['text', GOLDEN],
    ['text with a BOM and CRLF', `\ufeff${GOLDEN.replaceAll('\n', '\r\n')}`],
    ['text indented and reordered', JSON.stringify(reordered, null, '\t')],
    ['UTF-16 bytes', Buffer.from(`\ufeff${GOLDEN}`, 'utf16le')],
    ['an ArrayBuffer', new TextEncoder().encode(GOLDEN).buffer],
  ])("plays Rust's tape from %s", (_, tape) => {
    expect(play(tape)).toStrictEqual(GOLDEN_FRAMES.map((frame, n) => ({ index: 100 + n, frame })));
  });

  const changed = (fields: object) => ({ ...golden(), ...fields });
  const axis = (x: unknown) => changed({ changes: [{ tick: 100, axes: { x } }] });
  const cycle = changed({});
  Object.assign(cycle, { changes: [cycle] });

  it.each([
    [undefined, 'the tape: expected an object, found undefined'],
    ['{"version":', 'the tape: it is not JSON'],
    [{}, 'version: missing'],
    [changed({ version: 2 }), 'version: 2 is unknown'],
    [changed({ tickRate: '60' }), 'tickRate: expected a number, found "60"'],
    [changed({ tickCount: 6.5 }), 'tickCount: expected a whole number'],
    [changed({ tickCount: 6n }), 'tickCount: expected a JSON value, found 6n'],
    [changed({ tickCount: 4 }), 'changes[3].tick: 104 is past the end'],
    [changed({ changes: golden().changes.reverse() }), 'changes[1].tick: 103 is not after'],
    [changed({ changes: Array(2 ** 31) }), 'changes[0]: expected a JSON value, found undefined'],
    [axis(-1.5), 'changes[0].axes.x: expected a number from -1 to 1, found -1.5'],
    [axis(Number.NaN), 'changes[0].axes.x: expected a finite number, found NaN'],
    [cycle, 'it is nested too deeply'],
    [new Uint8Array((32 << 20) + 1), 'larger than the limit of 32 MiB'],
  ])('refuses malformed tape %#, naming the place', (tape, reason) => {
    expect(() => new InputTapePlayer(tape as never)).toThrow(reason);
  });

  it('pays nothing for the tick count that a tape claims', () => {
    const player = new InputTapePlayer(changed({ tickCount: 9e15 }));
    expect(player.next()).toEqual({ index: 100, frame: GOLDEN_FRAMES[0] });
  });
});

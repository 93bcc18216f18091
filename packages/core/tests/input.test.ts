import {
  deriveInputEdges,
  FixedStepper,
  type InputFrame,
  LogicalInputBuffer,
} from '@tickwright/core';
import { describe, expect, it } from 'vitest';
import { BAD_FRAMES, delicateValues, down, entriesOf, ODD_NAMES } from './frames.ts';

function bufferAfter(...samples: Partial<InputFrame>[]): LogicalInputBuffer {
  const buffer = new LogicalInputBuffer();
  for (const sample of samples) buffer.sampleHostFrame(sample);
  return buffer;
}

/** The next ticks of one button, with `#` where it is down. */
function trace(buffer: LogicalInputBuffer, name: string, ticks: number): string {
  return Array.from({ length: ticks }, () => (buffer.nextTick().buttons[name] ? '#' : '.')).join(
    '',
  );
}

const TAP = [down('jump'), down()];

describe('the input buffer', () => {
  it('takes a name left out as neutral, and keeps it in later frames', () => {
    const buffer = bufferAfter();
    expect(buffer.nextTick()).toStrictEqual({ buttons: {}, axes: {} });
    buffer.sampleHostFrame({ buttons: { jump: true }, axes: { x: 0.5 } });
    expect(buffer.nextTick()).toStrictEqual({ buttons: { jump: true }, axes: { x: 0.5 } });
    buffer.sampleHostFrame({});
    expect(buffer.nextTick()).toStrictEqual({ buttons: { jump: false }, axes: { x: 0 } });
  });

  it('gives a tap between two ticks a pressed tick and a released one', () => {
    expect(trace(bufferAfter(...TAP), 'jump', 3)).toBe('#..');
    expect(trace(bufferAfter(...TAP, ...TAP), 'jump', 5)).toBe('#.#..');
  });

  it('lets no button delay another', () => {
    const buffer = bufferAfter(...TAP, ...TAP, down('fire'));
    expect(buffer.nextTick().buttons).toEqual({ jump: true, fire: true });
  });

  it('holds a button, and repeats the newest axes through catch-up ticks', () => {
    const newest = { buttons: { run: true }, axes: { x: -0.25 } };
    const buffer = bufferAfter({ ...newest, axes: { x: 1 } }, newest);
    const frames: InputFrame[] = [];
    new FixedStepper({ tickRate: 60 }).advance(1, () => frames.push(buffer.nextTick()));
    expect(frames).toEqual(Array(5).fill(newest));
  });

  it('loses nothing while the stepper is paused', () => {
    const held = { buttons: { run: true }, axes: { x: 0.5 } };
    const buffer = bufferAfter(down('run', 'jump'), held);
    const [stepper, frames] = [new FixedStepper({ tickRate: 60 }), [] as InputFrame[]];
    stepper.pause();
    stepper.advance(1, () => buffer.nextTick());
    stepper.resume();
    stepper.advance(2 / 60, () => frames.push(buffer.nextTick()));
    expect(frames).toEqual(
      [true, false].map((jump) => ({ ...held, buttons: { run: true, jump } })),
    );
  });

  it('is neutral after clear', () => {
    const buffer = bufferAfter(...TAP, { ...down('jump'), axes: { x: 1 } });
    buffer.nextTick();
    buffer.clear();
    expect(buffer.nextTick()).toEqual({ buttons: { jump: false }, axes: { x: 0 } });
    expect(trace(buffer, 'jump', 3)).toBe('...');
  });

  it('queues 64 changes, and past that ends where the device is', () => {
    const taps = Array(500).fill(TAP).flat();
    expect(trace(bufferAfter(...taps), 'jump', 66)).toBe(`${'#.'.repeat(32)}..`);
    expect(trace(bufferAfter(...taps, down('jump')), 'jump', 66)).toBe(`${'#.'.repeat(31)}####`);
  });

  it('shares no object with its caller', () => {
    const sample = down('jump');
    const buffer = bufferAfter(sample);
    sample.buttons.jump = false;
    buffer.nextTick().buttons.jump = false;
    expect(buffer.nextTick()).toEqual(down('jump'));
  });

  it('takes any name as a name', () => {
    expect(entriesOf(bufferAfter(ODD_NAMES).nextTick())).toEqual(entriesOf(ODD_NAMES));
  });

  it('keeps an axis to the last bit', () => {
    const values = delicateValues();
    expect(values.map((x) => bufferAfter({ axes: { x } }).nextTick().axes.x)).toEqual(values);
  });

  it.each(BAD_FRAMES)('refuses bad frame %# and changes nothing', (frame, reason) => {
    const buffer = bufferAfter(down('run'));
    expect(() => buffer.sampleHostFrame(frame)).toThrow(reason);
    expect(buffer.nextTick()).toEqual(down('run'));
  });
});

describe('deriveInputEdges', () => {
  it('sorts each list, and takes a missing name as released', () => {
    const previous = { buttons: { z: true, held: true, a: true, 9: false } };
    const current = { buttons: { held: true, z: false, y: true, 9: true, 10: true } };
    expect(deriveInputEdges(previous, current)).toStrictEqual({
      pressed: ['10', '9', 'y'],
      released: ['a', 'z'],
    });
  });

  it('does not take an inherited property for a held button', () => {
    const names = ['__proto__', 'constructor'];
    expect(deriveInputEdges(down(), down(...names))).toEqual({ pressed: names, released: [] });
  });

  it('says which frame is bad', () => {
    expect(() => deriveInputEdges(null as never, down())).toThrow('previous: expected an object');
    const current = { buttons: { jump: 'yes' } } as never;
    expect(() => deriveInputEdges(down(), current)).toThrow('current.buttons.jump: expected true');
  });
});

import { FixedStepper, type FixedStepperOptions, type Step } from '@tickwright/core';
import { describe, expect, it } from 'vitest';

const TICK = 1 / 60;

const idle = () => {};

function stepperAt60(options: Partial<FixedStepperOptions> = {}): FixedStepper {
  return new FixedStepper({ tickRate: 60, ...options });
}

function indices(stepper: FixedStepper, seconds: number): number[] {
  const seen: number[] = [];
  stepper.advance(seconds, ({ index }) => seen.push(index));
  return seen;
}

const near = (alpha: number) => expect.closeTo(alpha, 9);

describe('advance', () => {
  it('runs the whole ticks and keeps the rest as alpha', () => {
    const [stepper, steps] = [stepperAt60(), [] as Step[]];
    expect(stepper.advance(0.25 * TICK, idle)).toEqual({ ticks: 0, dropped: 0, alpha: 0.25 });
    const result = stepper.advance(2.5 * TICK, (step) => steps.push(step));
    expect(result).toEqual({ ticks: 2, dropped: 0, alpha: near(0.75) });
    expect(steps).toStrictEqual([0, 1].map((index) => ({ index, dt: TICK })));
  });

  it('keeps alpha below 1 however close the next tick is', () => {
    for (let bits = 1; bits < 60; bits++) {
      const { alpha } = stepperAt60().advance(TICK * (1 - 2 ** -bits), idle);
      expect(alpha).toBeGreaterThanOrEqual(0);
      expect(alpha).toBeLessThan(1);
    }
  });

  it('makes exactly 216,000 ticks of an hour in milliseconds', () => {
    const stepper = stepperAt60();
    let ticks = 0;
    for (let call = 0; call < 3_600_000; call++) ticks += stepper.advance(0.001, idle).ticks;
    expect(ticks).toBe(216_000);
  }, 60_000);

  it.each([0.1, 7, 29.97, 60, 144, 1000])('makes one tick of n n-ths at rate %d', (tickRate) => {
    const stepper = new FixedStepper({ tickRate });
    for (const n of [...Array(100).fill(1), 2, 3, 7, 10, 49, 1000]) {
      const ticks = Array.from({ length: n }, () => stepper.advance(1 / tickRate / n, idle).ticks);
      expect(ticks).toEqual([...Array(n - 1).fill(0), 1]);
    }
  });

  it('discards whole ticks past the cap and keeps the fraction', () => {
    const stepper = stepperAt60();
    expect(stepper.advance(5.005, idle)).toEqual({ ticks: 5, dropped: 295, alpha: near(0.3) });
    expect(indices(stepper, 0.7 * TICK)).toEqual([5]);
    expect(stepperAt60({ maxCatchUpTicks: 8 }).advance(1, idle).dropped).toBe(52);
  });

  it('carries a backlog through 59 further calls', () => {
    const stepper = stepperAt60({ overflowPolicy: 'carry' });
    for (const seconds of [5.005, ...Array(59).fill(0)]) {
      expect(stepper.advance(seconds, idle)).toEqual({ ticks: 5, dropped: 0, alpha: near(0.3) });
    }
    expect(indices(stepper, 0)).toEqual([]);
  });

  it('runs the cap for an enormous delta and goes on', () => {
    const stepper = stepperAt60();
    expect(indices(stepper, Number.MAX_VALUE)).toEqual([0, 1, 2, 3, 4]);
    expect(indices(stepper, TICK)).toEqual([5]);
  });
});

describe('pausing', () => {
  it.each(['discard', 'carry'] as const)(
    'never makes up paused time under %s',
    (overflowPolicy) => {
      const stepper = stepperAt60({ overflowPolicy });
      const untouched = stepper.advance(0.5 * TICK, idle);
      stepper.pause();
      expect([stepper.paused, stepper.advance(10.004, idle)]).toEqual([true, untouched]);
      stepper.resume();
      expect([stepper.paused, stepper.advance(0, idle)]).toEqual([false, untouched]);
    },
  );

  it('steps past the cap, paused or not, and leaves the accumulated time alone', () => {
    const [stepper, seen] = [stepperAt60(), [] as number[]];
    stepper.advance(1.5 * TICK, idle);
    for (const count of [8, 0, 2]) {
      stepper.step(count, ({ index }) => seen.push(index));
      stepper.pause();
    }
    expect(seen).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
    stepper.resume();
    expect(indices(stepper, 0.5 * TICK)).toEqual([11]);
  });
});

describe('the callback', () => {
  it.each([
    { overflowPolicy: 'discard', dropped: 2, later: [] },
    { overflowPolicy: 'carry', dropped: 0, later: [2, 3] },
  ] as const)('may read and pause under $overflowPolicy', ({ overflowPolicy, dropped, later }) => {
    const stepper = stepperAt60({ overflowPolicy });
    const result = stepper.advance(4 * TICK, ({ index }) => {
      expect(stepper.paused).toBe(false);
      if (index === 1) stepper.pause();
    });
    expect(result).toEqual({ ticks: 2, dropped, alpha: 0 });
    stepper.resume();
    expect(indices(stepper, 0)).toEqual(later);
  });

  it('may drive another stepper without disturbing its own', () => {
    const [outer, inner] = [stepperAt60(), new FixedStepper({ tickRate: 600 })];
    const seen: number[][] = [];
    const result = outer.advance(2.5 * TICK, ({ index, dt }) => {
      seen.push([index, inner.advance(dt, idle).dropped]);
    });
    expect(seen).toEqual([0, 1].map((index) => [index, 5]));
    expect(result).toEqual({ ticks: 2, dropped: 0, alpha: near(0.5) });
  });

  it('passes what it throws through, and leaves no gap in the numbers', () => {
    const [stepper, seen, thrown] = [stepperAt60(), [] as number[], new Error('from the game')];
    const failing = ({ index }: Step) => {
      seen.push(index);
      if (index === 1 || index === 5) throw thrown;
    };
    const isThrown = expect.toSatisfy((error) => error === thrown);
    expect(() => stepper.advance(4 * TICK, failing)).toThrow(isThrown);
    expect(stepper.advance(TICK, failing)).toEqual({ ticks: 3, dropped: 0, alpha: 0 });
    expect(() => stepper.step(3, failing)).toThrow(isThrown);
    stepper.step(1, failing);
    expect(seen).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });
});

describe('a bad value', () => {
  it.each([
    [undefined, 'options: expected an object, found undefined'],
    [60, 'options: expected an object, found 60'],
    [{}, 'tickRate: expected a finite number, found undefined'],
    [{ tickRate: '60' }, 'tickRate: expected a finite number, found "60"'],
    [{ tickRate: 60n }, 'found 60n'],
    [{ tickRate: Number.NaN }, 'found NaN'],
    [{ tickRate: 0 }, 'the tick rate must be a positive, finite number, not 0'],
    [{ tickRate: -60 }, 'not -60'],
    [{ tickRate: 60, maxCatchUpTicks: 0 }, 'cap must be a positive whole number, not 0'],
    [{ tickRate: 60, maxCatchUpTicks: -1 }, 'a whole number below 2^32, found -1'],
    [{ tickRate: 60, maxCatchUpTicks: 2.5 }, 'found 2.5'],
    [{ tickRate: 60, maxCatchUpTicks: 2 ** 32 + 5 }, 'found 4294967301'],
    [{ tickRate: 60, maxCatchUpTicks: null }, 'found null'],
    [{ tickRate: 60, overflowPolicy: 'drop' }, 'expected "discard" or "carry", found "drop"'],
  ])('in the options %o is named', (options, message) => {
    expect(() => new FixedStepper(options as never)).toThrow(message);
  });

  it.each([
    ['advance', -0.25, idle, 'elapsed seconds must be finite and not negative, not -0.25'],
    ['advance', Number.NaN, idle, 'seconds: expected a finite number, found NaN'],
    ['advance', Number.POSITIVE_INFINITY, idle, 'found Infinity'],
    ['advance', '1', idle, 'found "1"'],
    ['advance', null, idle, 'found null'],
    ['advance', Symbol('time'), idle, 'found Symbol(time)'],
    ['advance', Object.create(null), idle, 'found an object'],
    ['advance', 1, undefined, 'callback: expected a function, found undefined'],
    ['step', -1, idle, 'count: expected a whole number below 2^32, found -1'],
    ['step', 1.5, idle, 'found 1.5'],
    ['step', 1e300, idle, 'found 1e+300'],
    ['step', 1, null, 'callback: expected a function, found null'],
  ] as const)('in %s(%o) is named and changes nothing', (method, value, callback, message) => {
    const stepper = stepperAt60();
    stepper.advance(1.5 * TICK, idle);
    const call = () => stepper[method](value as never, callback as never);
    expect(call).toThrow(Error);
    expect(call).toThrow(message);
    expect(indices(stepper, 0.5 * TICK)).toEqual([1]);
  });
});

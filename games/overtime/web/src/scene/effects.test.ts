import { expect, test } from 'vitest';
import type { FightEvent } from '../generated/overtime.ts';
import { Effects, MAX_EFFECTS } from './effects.ts';
import { BLOW, notices, pictureOf } from './samples.ts';

const PICTURE = pictureOf();

/** Effects that have heard an event predicted at tick 100, and are at `tick`. */
function after(event: FightEvent, tick = 101) {
  const effects = new Effects();
  for (const notice of notices(event, 'predicted')) effects.onEvent(notice);
  effects.advance(PICTURE, 101);
  effects.advance(PICTURE, tick);
  return effects;
}

test('a hit, a block and a counter hit each have their own spark', () => {
  const events = [{ hit: BLOW }, { block: BLOW }, { hit: { ...BLOW, counter: true } }];
  expect(events.map((event) => after(event).sparks)).toMatchObject([
    [{ kind: 'hit', at: [150, 180] }],
    [{ kind: 'block' }],
    [{ kind: 'counter' }],
  ]);
});

test('a heavy hit shakes the picture and flashes its victim, and then all of it passes', () => {
  const struck = after({ hit: BLOW });
  const later = after({ hit: BLOW }, 140);
  expect(Math.hypot(...struck.shake)).toBeGreaterThan(1);
  expect([struck.isFlashing(0), struck.isFlashing(1)]).toEqual([false, true]);
  expect([Math.hypot(...later.shake), later.isFlashing(1), later.sparks]).toEqual([0, false, []]);
});

test('a hit that a rollback takes back loses its spark', () => {
  const effects = after({ hit: BLOW });
  effects.onEvent({ id: 1, status: 'cancelled', first: false, tick: 100, event: { hit: BLOW } });
  expect(effects.sparks).toEqual([]);
});

test('a clock that is set back leaves no spark waiting to play again', () => {
  const effects = after({ hit: BLOW }, 50);
  effects.advance(PICTURE, 102);
  expect(effects.sparks).toEqual([]);
});

test('a jump shows a spark at the age that it would have had', () => {
  const effects = new Effects();
  effects.jump([{ tick: 100, event: { hit: BLOW } }]);
  effects.advance(PICTURE, 110);
  expect(effects.sparks).toHaveLength(1);
  expect(effects.sparks).toEqual(after({ hit: BLOW }, 110).sparks);
});

test('a flood of events keeps only the newest', () => {
  const effects = new Effects();
  for (let id = 0; id < 500; id++) {
    effects.onEvent({
      id,
      status: 'confirmed',
      first: true,
      tick: 100,
      event: { hit: { ...BLOW, x: id * 1000 } },
    });
  }
  effects.advance(PICTURE, 101);
  expect(effects.sparks).toHaveLength(MAX_EFFECTS);
  expect(effects.sparks.at(-1)?.at[0]).toBe(499);
});

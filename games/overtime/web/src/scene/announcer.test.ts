import type { Notice } from '@tickwright/client';
import { expect, test } from 'vitest';
import type { FightEvent, Picture } from '../generated/overtime.ts';
import { Announcer } from './announcer.ts';
import { fighterAt, KNOCKOUT, notices, pictureOf } from './samples.ts';

function hearing(event: FightEvent, ...statuses: Notice<FightEvent>['status'][]) {
  const announcer = new Announcer();
  for (const notice of notices(event, ...statuses)) announcer.onEvent(notice);
  return (picture: Partial<Picture>, tick = 100) =>
    announcer.announce(pictureOf({ phase: 'outro', ...picture }), tick, ['Left', 'Right']);
}

test('a knockout is announced only when confirmed', () => {
  expect(hearing(KNOCKOUT, 'predicted')({})).toBeNull();
  expect(hearing(KNOCKOUT, 'predicted', 'cancelled')({})).toBeNull();
  expect(hearing(KNOCKOUT, 'predicted', 'confirmed')({})?.title).toBe('K.O.');
});

test('the winner is named after the finish', () => {
  const say = hearing(KNOCKOUT, 'confirmed');
  expect(say({})?.detail).toBeUndefined();
  expect(say({ phaseProgress: 0.5 })?.detail).toBe('Round 1 to Right');
});

test('an unhurt winner and the winner of the match have their own words', () => {
  const verdict = (health: number, wins: number) =>
    hearing(
      KNOCKOUT,
      'confirmed',
    )({ phaseProgress: 0.5, fighters: [fighterAt(0), fighterAt(200, { health, wins })] });
  expect(verdict(999, 1)?.title).toBe('APPROVED');
  expect(verdict(1000, 1)?.title).toBe('FLAWLESS!');
  expect(verdict(1000, 2)).toMatchObject({ title: 'PROMOTED!', detail: 'Match to Right' });
});

test('a time-out and a double knockout have their own words', () => {
  const drawn = (finish: 'time' | 'knockout') =>
    hearing({ roundEnd: { round: 1, finish, winner: null } }, 'confirmed');
  expect(drawn('time')({})?.title).toBe('TIME!');
  expect(drawn('knockout')({})?.title).toBe('DOUBLE K.O.');
  expect(drawn('knockout')({ phaseProgress: 0.5 })?.title).toBe('DRAW');
});

test('a rematch does not inherit the last verdict', () => {
  const say = hearing(KNOCKOUT, 'confirmed');
  expect(say({ phase: 'intro' })?.title).toBe('ROUND 1');
  expect(say({})).toBeNull();
});

test('the call to fight gets out of the way', () => {
  const say = hearing({ fight: { round: 1 } }, 'predicted');
  expect(say({ phase: 'fight' }, 129)?.title).toBe('FIGHT!');
  expect(say({ phase: 'fight' }, 130)).toBeNull();
});

test('a pause says who is away and for how much longer, over anything else', () => {
  const say = hearing(KNOCKOUT, 'confirmed');
  expect(say({ pause: { seat: 0, secondsLeft: 12 } })?.detail).toBe(
    'Left is away and forfeits in 12 s',
  );
});

test('after a jump only what came before it is announced', () => {
  const outro = pictureOf({ phase: 'outro' });
  const after = (...events: FightEvent[]) =>
    Announcer.after(events.map((event) => ({ tick: 100, event }))).announce(outro, 110, []);
  expect(after(KNOCKOUT)?.title).toBe('K.O.');
  expect(after({ fight: { round: 1 } })).toBeNull();
});

import type { Notice } from '@tickwright/client';
import { expect, test } from 'vitest';
import type { FightEvent, Picture } from '../generated/overtime.ts';
import { Announcer } from './announcer.ts';

const KNOCKOUT: FightEvent = { roundEnd: { round: 1, finish: 'knockout', winner: 1 } };

function hearing(event: FightEvent, ...statuses: Notice<FightEvent>['status'][]) {
  const announcer = new Announcer();
  for (const [index, status] of statuses.entries()) {
    announcer.hear({ id: 1, status, first: index === 0, tick: 100, event });
  }
  return (picture: Partial<Picture>, tick = 100) => {
    const outro = { phase: 'outro', phaseProgress: 0.1, round: 1, pause: null };
    return announcer.announce({ ...outro, ...picture } as Picture, tick, ['Left', 'Right']);
  };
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

test('a time-out and a double knockout have their own words', () => {
  const drawn = (finish: 'time' | 'knockout') =>
    hearing({ roundEnd: { round: 1, finish, winner: null } }, 'confirmed')({ phaseProgress: 0.5 });
  expect(drawn('time')).toMatchObject({ title: 'TIME', detail: 'A draw' });
  expect(drawn('knockout')).toMatchObject({ title: 'DOUBLE K.O.', detail: 'A draw' });
});

test('a rematch does not inherit the last verdict', () => {
  const say = hearing(KNOCKOUT, 'confirmed');
  expect(say({ phase: 'intro' })?.title).toBe('ROUND 1');
  expect(say({})).toBeNull();
});

test('the call to fight gets out of the way', () => {
  const say = hearing({ fight: { round: 1 } }, 'predicted');
  expect(say({ phase: 'fight' }, 135)?.title).toBe('FIGHT!');
  expect(say({ phase: 'fight' }, 136)).toBeNull();
});

test('a pause says who is away and for how much longer, over anything else', () => {
  const say = hearing(KNOCKOUT, 'confirmed');
  expect(say({ pause: { seat: 0, secondsLeft: 12 } })?.detail).toBe(
    'Left is away and forfeits in 12 s',
  );
});

test('after a jump only what came before it is announced', () => {
  const outro = { phase: 'outro', phaseProgress: 0.1, round: 1, pause: null } as Picture;
  const after = (...events: FightEvent[]) =>
    Announcer.after(events.map((event) => ({ tick: 100, event }))).announce(outro, 110, []);
  expect(after(KNOCKOUT)?.title).toBe('K.O.');
  expect(after({ fight: { round: 1 } })).toBeNull();
});

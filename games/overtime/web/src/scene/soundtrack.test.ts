import type { Notice } from '@tickwright/client';
import { expect, test } from 'vitest';
import type { FightEvent, Picture } from '../generated/overtime.ts';
import { FightRenderer } from './fight-renderer.ts';
import { BLOW, fighterAt, KNOCKOUT, notices, pictureOf } from './samples.ts';

const VICTORY: Partial<Picture> = {
  phase: 'outro',
  phaseProgress: 0.6,
  fighters: [fighterAt(0), fighterAt(200, { wins: 2, action: 'cheer' })],
};

/** A show, and a function that draws its next frame a second later and gives what was heard. */
function listening() {
  const bridge = { game: { tickRate: 60 }, data: {}, status: { room: null } };
  const show = new FightRenderer(bridge, {
    boxes: false,
    reducedMotion: false,
    volume: 1,
    artwork: {},
  });
  let nowMs = 0;
  const frame = (changes: Partial<Picture> = {}, tick = 101, afterMs = 1000) => {
    nowMs += afterMs;
    return show.advance({ tick, picture: pictureOf(changes) }, { width: 1280, height: 720 }, nowMs);
  };
  const names = (...args: Parameters<typeof frame>) => frame(...args).map(({ name }) => name);
  const onEvent = (notice: Notice<FightEvent>, ...args: Parameters<typeof frame>) => {
    show.onEvent(notice);
    return names(...args);
  };
  return { show, frame, names, onEvent };
}

test('a hit that is simulated three times sounds once', () => {
  const { onEvent } = listening();
  const heard = notices({ hit: BLOW }, 'predicted', 'cancelled', 'predicted', 'confirmed').map(
    (notice) => onEvent(notice),
  );
  expect(heard).toEqual([['wallop'], [], [], []]);
});

test('a knockout sounds only when it is confirmed', () => {
  const { onEvent } = listening();
  expect(notices(KNOCKOUT, 'predicted', 'confirmed').map((notice) => onEvent(notice))).toEqual([
    [],
    ['knockout'],
  ]);
});

test('what a hidden tab missed is not sounded when it comes back', () => {
  const { onEvent } = listening();
  expect(notices({ hit: BLOW }, 'confirmed').flatMap((notice) => onEvent(notice, {}, 400))).toEqual(
    [],
  );
});

test('seeking is silent, wherever it lands', () => {
  const { show, names } = listening();
  names();
  show.jump([{ tick: 100, event: { hit: BLOW } }]);
  expect(names({ secondsLeft: 4 })).toEqual([]);
  show.jump([{ tick: 100, event: KNOCKOUT }]);
  expect([...names(VICTORY), ...names(VICTORY)]).toEqual([]);
});

test('each of the last seconds ticks once, even if a rollback brings it round again', () => {
  const { names } = listening();
  const ticks = [12, 11, 10, 10, 9, 10, 9, 8].map((secondsLeft) => names({ secondsLeft }).length);
  expect(ticks).toEqual([0, 0, 1, 0, 1, 0, 0, 1]);
});

test('the fanfare plays once for each match', () => {
  const { onEvent, names } = listening();
  for (let match = 0; match < 2; match++) {
    names({ phase: 'intro' });
    for (const notice of notices(KNOCKOUT, 'confirmed')) onEvent(notice, { phase: 'outro' });
    expect([names(VICTORY), names(VICTORY)]).toEqual([['victory'], []]);
  }
});

test('a sound comes from its side of the picture, and does not pile up on itself', () => {
  const { show, frame } = listening();
  const jump = (seat: number, afterMs: number) => {
    for (const notice of notices({ jump: { seat } }, 'confirmed')) show.onEvent(notice);
    return frame({}, 101, afterMs).map(({ pan }) => Math.sign(pan));
  };
  expect([jump(0, 100), jump(1, 100), jump(1, 10)]).toEqual([[-1], [1], []]);
});

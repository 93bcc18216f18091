import { expect, test } from 'vitest';
import { parseFeed, parseRoute, parseTick } from './route.ts';

test.each([
  ['/play/bot', { kind: 'bot' }],
  ['/room/Ab-3_x', { kind: 'room', code: 'Ab-3_x' }],
  ['/room/abc/', { kind: 'room', code: 'abc' }],
  ['/watch/42', { kind: 'watch', id: '42' }],
])('%s leads to a match', (path, entry) => {
  expect(parseRoute(path)).toEqual({ page: 'match', entry });
});

test.each([
  ['/play/computer', 'computer'],
  ['/play/friend', 'friend'],
  ['/play/together/', 'together'],
  ['/training', 'training'],
  ['/play/ranked', 'ranked'],
  ['/play/queue', 'queue'],
  ['/account/', 'account'],
  ['/leaderboard', 'leaderboard'],
])('%s is a page of its own', (path, page) => {
  expect(parseRoute(path)).toEqual({ page });
});

test.each(['/room', '/room/', '/room/a/b', '/room/%zz', '/play/human'])('%s is no page', (path) => {
  expect(parseRoute(path)).toEqual({ page: 'not-found' });
});

test('only a real feed can be asked for', () => {
  expect(parseFeed('?a=1&feed=snapshots')).toBe('snapshots');
  expect(parseFeed('?feed=fast')).toBeUndefined();
});

test('the viewer is for a stored match or for a file', () => {
  expect(parseRoute('/replay/5f0c-2')).toEqual({ page: 'replay', id: '5f0c-2' });
  expect(parseRoute('/replay')).toEqual({ page: 'replay', id: null });
});

test('only a whole tick can be asked for', () => {
  expect(parseTick('?tick=0')).toBe(0);
  for (const tick of ['', '-1', '1.5', 'end']) expect(parseTick(`?tick=${tick}`)).toBeUndefined();
});

import { expect, test } from 'vitest';
import { parseFeed, parseRoute } from './route.ts';

test.each([
  ['/play/bot', { kind: 'bot' }],
  ['/room/Ab-3_x', { kind: 'room', code: 'Ab-3_x' }],
  ['/room/abc/', { kind: 'room', code: 'abc' }],
  ['/watch/42', { kind: 'watch', id: '42' }],
])('%s leads to a match', (path, entry) => {
  expect(parseRoute(path)).toEqual({ page: 'match', entry });
});

test.each(['/room', '/room/', '/room/a/b', '/room/%zz', '/play/human'])('%s is no page', (path) => {
  expect(parseRoute(path)).toEqual({ page: 'not-found' });
});

test('only a real feed can be asked for', () => {
  expect(parseFeed('?a=1&feed=snapshots')).toBe('snapshots');
  expect(parseFeed('?feed=fast')).toBeUndefined();
});

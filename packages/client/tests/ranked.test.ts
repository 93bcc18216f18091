import { expect, test, vi } from 'vitest';
import { findMatch } from '../src/index.ts';
import { Browser, problem } from './accounts-server.ts';

const SEAT = { code: 'abc' };
const [WAITING, SEATED] = [{ seat: null }, { seat: SEAT }];

/** Queues against these answers, cancelling at the first news of the wait if asked to. */
async function queue(script, { cancels = false } = {}) {
  const browser = new Browser({ hasLocks: false });
  browser.script = script;
  vi.useFakeTimers();
  const waiting = new AbortController();
  const onWait = () => cancels && waiting.abort();
  const found = findMatch(browser.tab().api, { onWait, signal: waiting.signal });
  const outcome = found.catch(({ status }) => `failed with ${status}`);
  let isOver = false;
  outcome.then(() => (isOver = true));
  while (!isOver) await vi.advanceTimersByTimeAsync(100);
  expect(Object.values(script).flat(), 'unused answers').toEqual([]);
  return outcome;
}

test('the wait outlasts an outage and a lapsed ticket', async () => {
  const script = {
    'POST /api/queue': [WAITING, WAITING],
    'GET /api/queue': [WAITING, 'offline', 503, 404, SEATED],
  };
  expect(await queue(script)).toEqual(SEAT);
});

test('the wait outlasts a full server and a lapsed ticket that are told by code', async () => {
  const script = {
    'POST /api/queue': [WAITING, WAITING],
    'GET /api/queue': [502, problem(503, 'server_full'), problem(404, 'not_in_queue'), SEATED],
  };
  expect(await queue(script)).toEqual(SEAT);
});

test('ten failures in a row end the wait', async () => {
  const script = { 'POST /api/queue': [WAITING], 'GET /api/queue': Array(10).fill(503) };
  expect(await queue(script)).toBe('failed with 503');
});

test('cancelling leaves the queue', async () => {
  const script = { 'POST /api/queue': [WAITING], 'DELETE /api/queue': [{}] };
  expect(await queue(script, { cancels: true })).toBeNull();
});

test.each([
  ['gives the seat of the match that was made', [409, 409], [WAITING, SEATED], SEAT],
  ['is told by its code', [problem(409, 'match_made')], [SEATED], SEAT],
  ['still leaves if that match falls through', [409, {}], [WAITING], null],
])('a cancel that is too late %s', async (_, leaves, polls, outcome) => {
  const script = {
    'POST /api/queue': [WAITING],
    'DELETE /api/queue': leaves,
    'GET /api/queue': polls,
  };
  expect(await queue(script, { cancels: true })).toEqual(outcome);
});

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

test.each([
  ['a cancel', problem(404, 'queue_cancelled'), 404],
  ['a match', { ...WAITING, matched_elsewhere: true }, 409],
])('%s in another browser ends the wait', async (_, answer, status) => {
  const script = { 'POST /api/queue': [WAITING], 'GET /api/queue': [answer] };
  expect(await queue(script)).toBe(`failed with ${status}`);
});

test('the wait does not go on as whoever has signed in since', async () => {
  const browser = new Browser();
  browser.script = { 'POST /api/queue': [WAITING] };
  const { api, session } = browser.tab();
  const found = findMatch(api, { onWait: () => void session.login('Ada', 'password') });
  await expect(found).rejects.toMatchObject({ code: 'signed_out' });
  expect(browser.count('GET /api/queue')).toBe(0);
});

test('a search joins only once the one that was just cancelled has left', async () => {
  const browser = new Browser();
  browser.script = { 'POST /api/queue': [WAITING, SEATED] };
  const { api } = browser.tab();
  const first = new AbortController();
  const cancelled = findMatch(api, { signal: first.signal });
  first.abort();
  expect(await Promise.all([cancelled, findMatch(api)])).toEqual([null, SEAT]);
  const methods = browser.requests
    .filter((it) => it.endsWith('/queue'))
    .map((it) => it.split(' ')[0]);
  expect(methods).toEqual(['POST', 'DELETE', 'POST']);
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

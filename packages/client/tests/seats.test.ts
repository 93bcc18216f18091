import { beforeEach, expect, test, vi } from 'vitest';
import { ApiError, Seats } from '../src/index.ts';

function storage() {
  const items = new Map();
  return { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
}

/** An API with rooms of two seats. */
function lobby() {
  const taken = new Map();
  function sit(code) {
    const seat = taken.get(code);
    if (seat === undefined) throw new ApiError(404, 'unknown');
    if (seat === 2) throw new ApiError(409, 'full');
    taken.set(code, seat + 1);
    return { id: `id-${code}`, code, seat, ticket: `${code}-${seat}`, nodes: ['http://a.test'] };
  }
  return {
    taken,
    /** What the server says that the player's account holds. */
    held: [],
    async listSeats() {
      return this.held;
    },
    async resumeSeat(id) {
      const { code, seat } = this.held.find((held) => held.id === id);
      return { id, code, seat, ticket: 'resumed', nodes: [] };
    },
    joinRoom: async (code) => sit(code),
    async createRoom() {
      const code = `room${taken.size}`;
      taken.set(code, 0);
      return sit(code);
    },
  };
}

let api = lobby();

function reload() {
  return new Seats(api);
}

function newTab() {
  vi.stubGlobal('sessionStorage', storage());
  return reload();
}

function newBrowser() {
  vi.stubGlobal('localStorage', storage());
  return newTab();
}

beforeEach(() => {
  api = lobby();
});

test('a reload returns to the same seat without taking another', async () => {
  const seat = await newBrowser().create();
  expect(await reload().join(seat.code)).toEqual(seat);
  expect(await reload().join(seat.code.toUpperCase())).toEqual(seat);
  expect(api.taken.get(seat.code)).toBe(1);
});

test('your own invitation in a second tab joins as the other player', async () => {
  const { code } = await newBrowser().create();
  expect(await newTab().join(code)).toMatchObject({ seat: 1 });
});

test('in a full room a new tab takes over the seat, and a stranger is refused', async () => {
  const { code } = await newBrowser().create();
  const guest = await newBrowser().join(code);
  expect(await newTab().join(code)).toEqual(guest);
  expect(reload().recall(code)).toEqual(guest);
  await expect(newBrowser().join(code)).rejects.toMatchObject({ status: 409 });
});

test('a new tab takes over the seat when the server says by code that the room is full', async () => {
  const seat = await newBrowser().create();
  api.joinRoom = () => Promise.reject(new ApiError(409, 'full', { code: 'room_full' }));
  expect(await newTab().join(seat.code)).toEqual(seat);
});

test('a room that is gone is not entered with a ticket from another tab', async () => {
  const { code } = await newBrowser().create();
  api.taken.delete(code);
  await expect(newTab().join(code)).rejects.toMatchObject({ status: 404 });
});

const held = (code, facts) => ({
  id: `id-${code}`,
  code,
  seat: 0,
  phase: 'playing',
  connected: false,
  alone: false,
  ...facts,
});

test('a host who closed the tab and opens their own link returns to their own seat', async () => {
  const { code } = await newBrowser().create();
  api.held = [held(code, { phase: 'waiting' })];
  expect(await newTab().join(code.toUpperCase())).toMatchObject({ seat: 0, ticket: 'resumed' });
  expect(reload().recall(code)).toMatchObject({ ticket: 'resumed' });
  expect(api.taken.get(code)).toBe(1);
});

test("a second device takes the account's seat in a full room", async () => {
  const { code } = await newBrowser().create();
  await newBrowser().join(code);
  api.held = [held(code, { connected: true })];
  expect(await newBrowser().join(code)).toMatchObject({ seat: 0, ticket: 'resumed' });
});

test('a list of seats that cannot be had keeps nobody out', async () => {
  const { code } = await newBrowser().create();
  api.listSeats = () => Promise.reject(new ApiError(503, 'away'));
  expect(await newBrowser().findUnfinished()).toBeUndefined();
  expect(await reload().join(code)).toMatchObject({ seat: 1 });
});

test.each([
  ['the lobby', undefined, { alone: true }, true],
  ['the lobby, once the match is over', undefined, { phase: 'ended' }, false],
  ['a new room', { kind: 'create' }, {}, true],
  ['a new room, if only a bot is waiting', { kind: 'create' }, { alone: true }, false],
  ['another room, on a second device', { kind: 'join', code: 'b' }, { connected: true }, true],
  ['watching it', { kind: 'watch', id: 'id-a' }, { alone: true, connected: true }, true],
  ['its link, on a second device', { kind: 'join', code: 'a' }, { connected: true }, true],
  ['its link, which leads back anyway', { kind: 'join', code: 'a' }, {}, false],
])('whether a match is offered before %s', async (_, entry, facts, isOffered) => {
  api.held = [held('a', facts)];
  expect(await newBrowser().findUnfinished(entry)).toBe(isOffered ? api.held[0] : undefined);
});

test('a match that another tab is playing is not offered before a room', async () => {
  const { code } = await newBrowser().create();
  api.held = [held(code, { connected: true })];
  expect(await newTab().findUnfinished({ kind: 'create' })).toBeUndefined();
  expect(await newTab().findUnfinished({ kind: 'join', code })).toBeUndefined();
});

test('joins that overlap share one seat', async () => {
  const { code } = await newBrowser().create();
  const seats = newBrowser();
  const [first, second] = await Promise.all([seats.join(code), seats.join(code)]);
  expect(second).toEqual(first);
});

test('a forgotten seat is gone from every tab', async () => {
  const { code } = await newBrowser().create();
  const seats = newBrowser();
  seats.forget(await seats.join(code));
  expect(seats.recall(code)).toBeUndefined();
  await expect(newTab().join(code)).rejects.toMatchObject({ status: 409 });
});

test('only the newest 16 seats are kept', async () => {
  const seats = newBrowser();
  for (let room = 0; room < 17; room++) await seats.create();
  expect(seats.recall('room0')).toBeUndefined();
  expect(seats.recall('room1')).toMatchObject({ code: 'room1' });
});

test('without storage a seat is remembered for as long as the page lives', async () => {
  vi.stubGlobal('sessionStorage', undefined);
  vi.stubGlobal('localStorage', undefined);
  const seats = reload();
  const seat = await seats.create();
  expect(await seats.join(seat.code)).toEqual(seat);
});

test.each(['{', '7', '[null, {"code":"room0"}]'])('stored junk %s is ignored', async (junk) => {
  const seats = newBrowser();
  sessionStorage.setItem('tickwright.seats', junk);
  expect(seats.recall('room0')).toBeUndefined();
  const seat = await seats.create();
  expect(reload().recall('room0')).toEqual(seat);
});

test('a seat that was stored without nodes still opens', () => {
  const seats = newBrowser();
  const seat = { id: 'r', code: 'abc', seat: 0, ticket: 't' };
  sessionStorage.setItem('tickwright.seats', JSON.stringify([seat]));
  expect(seats.recall('abc')).toEqual({ ...seat, nodes: [] });
});

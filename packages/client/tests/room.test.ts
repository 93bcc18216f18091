import { beforeEach, expect, test, vi } from 'vitest';
import { ApiError, enterRoom, Seats } from '../src/index.ts';
import { rulesOf } from '../src/rules.ts';
import { ToyWorld, toy } from './toy-world.ts';

const BAD_TICKET = 4005;
const NO_SUCH_ROOM = 4006;
const TAKEN_OVER = 4007;

let world: ToyWorld;
let api: Record<string, ReturnType<typeof vi.fn>>;
let seats: Seats;

beforeEach(() => {
  world = new ToyWorld();
  let issued = 0;
  async function newSeat(code) {
    issued++;
    return { id: 'toy', code: code ?? `room${issued}`, seat: 0, ticket: `t${issued}`, nodes: [] };
  }
  api = {
    createRoom: vi.fn(() => newSeat()),
    joinRoom: vi.fn(newSeat),
    listSeats: vi.fn(async () => []),
    resumeSeat: vi.fn(() => Promise.reject(new ApiError(404, 'no seat'))),
  };
  seats = new Seats(api);
  vi.stubGlobal('sessionStorage', undefined);
  vi.stubGlobal('localStorage', undefined);
  vi.stubGlobal('history', {
    state: null,
    replaceState(state) {
      this.state = state;
    },
  });
});

/** Enters a room, and keeps every state that its listener is given in `heard`. */
function enter(entry, options = {}) {
  const room = enterRoom(rulesOf(toy), seats, entry, { server: 'http://game.test', ...options });
  const heard = [];
  room.subscribe((state) => heard.push(state));
  return { room, heard };
}

/** Lets the API answer. No time passes, so no socket opens. */
function answer() {
  return vi.advanceTimersByTimeAsync(0);
}

/** Lets the API answer and the socket connect. */
async function connect() {
  await answer();
  world.run(1000);
}

test('joining takes a seat with its options, and follows the match as it starts', async () => {
  const entry = { kind: 'join', code: 'abc', options: { colour: 'red' } };
  const { room, heard } = enter(entry, { feed: 'snapshots' });
  expect(room.state).toEqual({ kind: 'entering' });
  await connect();

  expect(api.joinRoom.mock.calls).toEqual([['abc', { colour: 'red' }]]);
  expect(heard[0]).toMatchObject({ kind: 'entered', id: 'toy', status: { link: 'connecting' } });
  expect(room.state).toBe(heard.at(-1));
  expect(room.state.seat.code).toBe('abc');
  expect(room.state.status).toMatchObject({ link: 'open', room: { phase: 'playing' } });
  expect(room.state.match.stats().feed).toBe('snapshots');
});

test('a spectator asks for no seat', async () => {
  const { room } = enter({ kind: 'watch', id: 'toy' });
  await connect();
  expect(room.state).toMatchObject({ seat: null, status: { room: { seat: null } } });
  expect(api.joinRoom).not.toHaveBeenCalled();
});

test('a reload returns to the room that was made, and a new visit makes another', async () => {
  history.state = { scroll: 7 };
  async function visit() {
    const { room } = enter({ kind: 'create', room: { seats: 2 } });
    await connect();
    room.close();
    return room.state.seat.code;
  }
  expect([await visit(), await visit()]).toEqual(['room1', 'room1']);
  expect(api.createRoom.mock.calls).toEqual([[{ seats: 2 }]]);
  expect(history.state).toEqual({ scroll: 7, 'tickwright.room': 'room1' });

  history.state = null;
  expect(await visit()).toBe('room2');
});

test("a page chooses where in the history its room's code is kept", async () => {
  history.state = { botRoom: (await seats.create()).code };
  const { room } = enter({ kind: 'create', historyKey: 'botRoom' });
  await connect();
  expect(room.state.seat.code).toBe('room1');
});

test('a refusal is the state, and opens no socket', async () => {
  const error = new ApiError(409, 'full', { code: 'room_full' });
  api.joinRoom.mockRejectedValue(error);
  const { heard } = enter({ kind: 'join', code: 'abc' });
  await connect();
  expect(heard).toEqual([{ kind: 'failed', error }]);
  expect(world.sockets).toEqual([]);
});

test('options that cannot be used are a failure too', async () => {
  const { room } = enter({ kind: 'watch', id: 'toy' }, { inputDelay: -1 });
  await connect();
  expect(room.state).toEqual({ kind: 'failed', error: expect.any(RangeError) });
});

test('a ticket that outlived its room is replaced, but only once', async () => {
  await seats.join('abc');
  const { room, heard } = enter({ kind: 'join', code: 'abc' });
  await answer();
  const stale = room.state.match;
  world.sockets[0].drop(NO_SUCH_ROOM, '');
  await answer();
  expect(heard.map(({ kind }) => kind)).toEqual(['entered', 'entering', 'entered']);
  expect(stale.frame()).toBeNull();
  expect(room.state.seat.ticket).toBe('t2');

  world.sockets[1].drop(NO_SUCH_ROOM, '');
  await connect();
  expect(room.state.status.closed.reason).toBe('no-such-room');
  expect(world.sockets).toHaveLength(2);
  expect(seats.recall('abc')).toBeUndefined();
});

test.each([
  ["the account's own seat, which another device has taken", 0, 'new'],
  ['a new seat, rather than the one that another tab plays', 1, 't2'],
])('a refused ticket gives way to %s', async (_, seat, ticket) => {
  await seats.join('abc');
  api.listSeats.mockResolvedValue([{ id: 'toy', code: 'abc', seat, connected: true }]);
  api.resumeSeat.mockResolvedValue({ id: 'toy', code: 'abc', seat: 0, ticket: 'new', nodes: [] });
  const { room } = enter({ kind: 'join', code: 'abc' });
  await answer();
  world.sockets[0].drop(BAD_TICKET, '');
  await connect();
  expect(room.state.seat.ticket).toBe(ticket);
});

test('a match that is under way is offered first, and no room is made until that is declined', async () => {
  const held = { id: 'other', code: 'xyz', phase: 'playing', connected: false, alone: false };
  api.listSeats.mockResolvedValue([held]);
  const { room } = enter({ kind: 'create' });
  await connect();
  expect(room.state).toMatchObject({ kind: 'offering', held });
  expect(api.createRoom).not.toHaveBeenCalled();

  const { decline } = room.state;
  decline();
  decline();
  await connect();
  expect(room.state.status.link).toBe('open');
  expect(api.createRoom).toHaveBeenCalledOnce();
});

test.each([
  ['no-such-room', NO_SUCH_ROOM, undefined],
  ['taken-over', TAKEN_OVER, 't1'],
])('a match that closes with %s is shown, and not replaced', async (reason, code, keptTicket) => {
  const { room } = enter({ kind: 'join', code: 'abc' });
  await connect();
  world.sockets[0].drop(code, '');
  await connect();
  expect(room.state.status.closed.reason).toBe(reason);
  expect(api.joinRoom).toHaveBeenCalledOnce();
  expect(seats.recall('abc')?.ticket).toBe(keptTicket);
});

test('closing keeps the seat, and leaving gives it up', async () => {
  const watcher = enter({ kind: 'watch', id: 'toy' }).room;
  const presences = () => watcher.state.status.room.seats.map(({ presence }) => presence);

  const closed = enter({ kind: 'join', code: 'abc' }).room;
  await connect();
  closed.close();
  await connect();
  expect(presences()).toContain('absent');
  expect(seats.recall('abc')).toBeDefined();

  const { room, heard } = enter({ kind: 'join', code: 'abc' });
  await connect();
  heard.length = 0;
  room.leave();
  await connect();
  expect(presences()).toContain('left');
  expect(heard).toEqual([]);
});

test('leaving before the socket has opened takes no other seat', async () => {
  const { room } = enter({ kind: 'join', code: 'abc' });
  await answer();
  room.leave();
  await connect();
  expect(api.joinRoom).toHaveBeenCalledOnce();
});

test('closing while a room is being made opens no socket and leaves the history alone', async () => {
  const { room, heard } = enter({ kind: 'create' });
  const create = api.createRoom.getMockImplementation();
  api.createRoom.mockImplementation(() => {
    room.close();
    return create();
  });
  await connect();
  expect(api.createRoom).toHaveBeenCalledOnce();
  expect(heard).toEqual([]);
  expect(world.sockets).toEqual([]);
  expect(history.state).toBeNull();
});

import { describe, expect, test, vi } from 'vitest';
import { stubPage } from './stub-page.ts';
import { ToyWorld, toy } from './toy-world.ts';

const MOVED = 4014;

/** A player one second into a match, and the function that draws a frame of it. */
function playing(world, options = {}) {
  const player = world.join(options);
  const draw = () => player.match.frame();
  world.run(1000, draw);
  return { ...player, draw, me: () => draw().picture.players[player.match.status.room.seat] };
}

function heard(match, kind) {
  const values = [];
  match.on(kind, (value) => values.push(value));
  return values;
}

describe.each(['inputs', 'snapshots'])('on the %s feed', (feed) => {
  test.each([30, 60, 144, 240])('ten seconds are 600 ticks at %i frames a second', (rate) => {
    const world = new ToyWorld();
    const { match, draw } = playing(world, { feed });
    world.run(2000, draw, rate);
    const start = draw();
    world.run(10_000, draw, rate);
    const end = draw();

    expect(match.stats().feed).toBe(feed);
    expect(Math.abs(end.tick - start.tick - 600)).toBeLessThanOrEqual(1);
    expect(Math.abs(end.picture.ticks - start.picture.ticks - 600)).toBeLessThanOrEqual(2);
  });

  // Browsers slow a hidden tab's timers to one a second, and later to one a minute.
  test.each([1000, 60_000])(
    'a tab hidden for 90 s, its timer slowed to %i ms, stays connected and returns without a burst',
    (slowedMs) => {
      const world = new ToyWorld();
      const every = setInterval;
      vi.spyOn(globalThis, 'setInterval').mockImplementation((run) => every(run, slowedMs));
      const { match, draw } = playing(world, { feed });
      const before = draw().tick;
      const [statuses, events] = [heard(match, 'status'), heard(match, 'event')];

      world.run(90_000);
      expect(events).toEqual([]);
      const sent = match.stats().messagesUp;
      const back = draw().tick;

      expect(world.sockets.map((socket) => socket.closed)).toEqual([false]);
      expect(statuses.filter(({ link }) => link !== 'open')).toEqual([]);
      expect(Math.abs(back - before - 90 * 60)).toBeLessThan(5);
      // The bot has been tagging all along, but only the last half second is still news.
      expect(events.filter(({ tick }) => tick < back - 45)).toEqual([]);

      world.run(1000, draw);
      expect(Math.abs(draw().tick - back - 60)).toBeLessThan(4);
      expect(match.stats().messagesUp - sent).toBeLessThan(5);
      expect(events).not.toEqual([]);
    },
    30_000,
  );

  test('a tap between two frames is a press and a release', () => {
    const world = new ToyWorld();
    const { hold, draw, me } = playing(world, { feed });
    hold({ tag: true });
    hold({});
    world.run(1000, draw);
    expect(me()).toMatchObject({ tags_pressed: 1, tags_released: 1 });
  });

  test('losing focus releases the press that was sent, and cancels those that wait', () => {
    const { loseFocus } = stubPage();
    const world = new ToyWorld();
    const { hold, draw, me } = playing(world, { feed });
    for (const tag of [true, false, true, false, true]) hold({ tag });
    loseFocus();
    world.run(1000, draw);
    expect(me()).toMatchObject({ tags_pressed: 1, tags_released: 1 });
  });

  test('a command is heard once, and only from within a frame', () => {
    const world = new ToyWorld();
    const { match, draw } = playing(world, { feed });
    const events = heard(match, 'event');
    match.command(7);
    world.run(300);
    expect(events).toEqual([]);

    world.run(1000, draw);
    const said = events.filter(({ first, event }) => first && event.Said);
    expect(said.map(({ event }) => event.Said.word)).toEqual([7]);
  });
});

test('a ticket travels as a subprotocol, and a spectator has none', () => {
  const world = new ToyWorld();
  world.join({ id: 'a/b', server: 'https://game.test' });
  const { match } = playing(world, { ticket: undefined });

  const [player, spectator] = world.sockets;
  expect(player.url).toMatch(/^wss:\/\/game\.test\/api\/rooms\/a%2Fb\/socket\?.*feed=inputs/);
  expect(player.url).not.toContain('secret');
  expect(player.protocols).toEqual(['tickwright', 'ticket.secret']);
  expect(spectator.url).toMatch(/^ws:.*feed=snapshots/);
  expect(spectator.protocols).toEqual(['tickwright']);
  expect(match.status.room).toMatchObject({ seat: null, phase: 'playing' });
});

test('once a socket has failed to open, the next waits until the server answers a request', async () => {
  const world = new ToyWorld();
  const fetch = vi.fn();
  vi.stubGlobal('fetch', fetch);
  async function run(seconds) {
    for (let step = 0; step < seconds * 10; step++) {
      world.run(100);
      await vi.advanceTimersByTimeAsync(0);
    }
  }
  const { match } = world.join();
  world.sockets[0].drop(1006, '');

  fetch.mockRejectedValue(new TypeError('refused'));
  await run(5);
  fetch.mockResolvedValue({ status: 502 });
  await run(5);
  expect(world.sockets).toHaveLength(1);
  expect(fetch.mock.calls.length).toBeGreaterThan(5);
  expect(String(fetch.mock.calls[0][0])).toBe('http://game.test/api/game');

  fetch.mockResolvedValue({ status: 200 });
  await run(3);
  expect(world.sockets).toHaveLength(2);
  expect(match.status.link).toBe('open');
});

test('a dropped socket is replaced with no frame drawn, and a held button stays held', () => {
  const world = new ToyWorld();
  const { match, hold, draw, me } = playing(world);
  const statuses = heard(match, 'status');
  hold({ right: true });
  world.sockets[0].drop(1006, '');
  expect(statuses).toMatchObject([{ link: 'reconnecting' }]);

  world.run(1000);
  expect(match.status.link).toBe('open');
  const { x } = me();
  world.run(500, draw);
  expect(me().x).toBeGreaterThan(x);
});

test('a silent socket is dropped, and its late close does not harm the next', () => {
  const world = new ToyWorld();
  const { match, draw } = playing(world);
  world.sockets[0].receive = () => {};
  world.run(2000, draw);
  expect(match.status.link).toBe('starved');

  world.run(9000, draw);
  world.sockets[0].drop(1006, '');
  expect(match.status.link).toBe('open');
  expect(world.sockets.map((socket) => socket.closed)).toEqual([true, false]);
});

test('a seat that is taken over says so and does not fight back', () => {
  const world = new ToyWorld();
  const [first, second] = [playing(world), playing(world)];
  world.run(10_000);
  expect(first.match.status).toMatchObject({ link: 'closed', closed: { reason: 'taken-over' } });
  expect(second.match.status.link).toBe('open');
  expect(world.sockets).toHaveLength(2);
});

test('a rematch starts a new match, with new options if the game accepts them', () => {
  const world = new ToyWorld({ length: 90 });
  const { match, draw } = playing(world);
  world.run(1500, draw);
  const { phase, matchId } = match.status.room;
  expect(phase).toBe('ended');

  expect(() => match.rematch(9)).toThrow('there is no colour 9');
  match.rematch(5);
  world.run(500, draw);
  expect(draw().picture.players[0].colour).toBe(5);
  expect(match.status.room).toMatchObject({ phase: 'playing', result: null });
  expect(match.status.room.matchId).not.toBe(matchId);
});

test('leaving reaches the room even if the match is closed straight after', () => {
  const world = new ToyWorld();
  const { match } = playing(world);
  const { seat } = match.status.room;
  const spectator = playing(world, { ticket: undefined });
  match.leave();
  match.close();
  world.run(500);
  expect(spectator.match.status.room.seats[seat].presence).toBe('left');
});

test('the input delay can be set', () => {
  const world = new ToyWorld();
  const { match, draw } = playing(world);
  match.setInputDelay(5);
  world.run(2000, draw);
  expect(match.stats().inputDelayTicks).toBe(5);
});

test('bad arguments are refused by name, and play goes on', () => {
  const world = new ToyWorld();
  const { match, hold, draw, me } = playing(world);
  expect(() => hold({ fly: true })).toThrow('"fly"');
  expect(() => match.command('hello')).toThrow('command');
  expect(() => match.setInputDelay(-1)).toThrow('not -1');
  expect(() => world.join({ feed: 'fast' })).toThrow('feed');

  hold({ left: true });
  world.run(500, draw);
  expect(me().x).toBeLessThan(0);
});

test('closing leaves no timer, socket, device or WASM object, and the match is safe to use', () => {
  const world = new ToyWorld();
  const free = vi.spyOn(toy.OnlineClient.prototype, 'free');
  const { match, hold, unplugged } = playing(world);
  const stats = match.stats();
  match.close();
  match.close();
  world.run(100);

  expect(free).toHaveBeenCalledOnce();
  expect(unplugged).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
  expect(world.sockets.map((socket) => socket.closed)).toEqual([true]);

  hold({ tag: true });
  match.command(1);
  match.rematch();
  match.leave();
  match.setInputDelay(2);
  match.attach({ listen: () => expect.unreachable() })();
  expect(match.frame()).toBeNull();
  expect(match.stats()).toEqual(stats);
  expect(match.status.link).toBe('closed');
});

test.each(['status', 'event'])(
  'a %s listener may close the match, and is the last called',
  (kind) => {
    const world = new ToyWorld();
    const { match } = world.join();
    match.on(kind, () => match.close());
    const later = heard(match, kind);
    world.run(3000, () => match.frame());
    expect(match.status.link).toBe('closed');
    expect(later).toEqual([]);
  },
);

test('a socket that cannot be made leaves nothing behind', () => {
  const world = new ToyWorld();
  const free = vi.spyOn(toy.OnlineClient.prototype, 'free');
  vi.stubGlobal('WebSocket', undefined);
  expect(() => world.join()).toThrow('WebSocket');
  expect(free).toHaveBeenCalledOnce();
  expect(vi.getTimerCount()).toBe(0);
});

test("a seat's nodes are dialled first, and a room that has moved is followed", () => {
  const world = new ToyWorld();
  const { match, draw } = playing(world, { nodes: ['https://a.test', 'https://b.test'] });
  world.sockets[0].drop(MOVED, 'https://c.test');
  world.run(1000, draw);
  const origins = world.sockets.map(({ url }) => new URL(url).origin);
  expect(origins).toEqual(['wss://a.test', 'wss://c.test']);
  expect(match.status.link).toBe('open');
});

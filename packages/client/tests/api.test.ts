import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { Api, ApiError } from '../src/index.ts';

const GRANT = { access_token: 'token', expires_in: 600, player: { id: 'p' } };

/** A signed-in API whose server gives one answer to everything else, and the requests it has had. */
async function answering(status, body) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    if (url.startsWith('/api/auth/refresh')) return response.end(JSON.stringify(GRANT));
    requests.push({ method, url, type: headers['content-type'], body: await text(request) });
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const api = new Api({ server: `http://127.0.0.1:${server.address().port}` });
  return { api, requests, server };
}

test('each call sends its route and only the fields it was given', async () => {
  const seat = { id: 'r1', code: 'abc', seat: 0, ticket: 't' };
  const { api, requests } = await answering(200, seat);

  expect(await api.createRoom({ bots: [{ level: 0 }] })).toEqual(seat);
  await api.joinRoom('abc');
  await api.getInvitation('a/b');
  await api.listRooms();
  await api.listRooms({ after: '7', limit: 3 });

  const type = 'application/json';
  expect(requests).toEqual([
    { method: 'POST', url: '/api/rooms', type, body: '{"bots":[{"level":0}]}' },
    { method: 'POST', url: '/api/rooms/join', type, body: '{"code":"abc"}' },
    { method: 'GET', url: '/api/invitations/a%2Fb', body: '' },
    { method: 'GET', url: '/api/rooms', body: '' },
    { method: 'GET', url: '/api/rooms?after=7&limit=3', body: '' },
  ]);
});

test.each([
  [409, { title: 'Conflict', detail: 'Both seats are taken' }, 'Both seats are taken'],
  [503, { title: 'The server is full' }, 'The server is full'],
  [502, '<h1>Bad Gateway</h1>', "The server's answer (502) is unreadable."],
  [500, null, "The server's answer (500) is unreadable."],
  [200, '<h1>Hotel Wi-Fi</h1>', "The server's answer (200) is unreadable."],
])('a %i with %j is an error that names the cause', async (status, body, message) => {
  const { api } = await answering(status, body);
  const error = await api.createRoom().catch((error) => error);
  expect(error).toBeInstanceOf(ApiError);
  expect(error).toMatchObject({ status, message });
});

test.each([
  [409, { detail: 'Full', code: 'room_full' }, 'room_full'],
  [409, { detail: 'From a server that sends no codes' }, 'conflict'],
  [401, { detail: 'From a later server', code: 'not_yet_invented' }, 'unauthorized'],
  [404, { detail: 'Not a string', code: 7 }, 'not_found'],
  [422, { detail: 'A status with no code of its own' }, 'invalid_request'],
  [507, null, 'internal'],
  [502, '<h1>Bad Gateway</h1>', 'bad_gateway'],
  [200, '<h1>Hotel Wi-Fi</h1>', 'unreadable'],
])('a %i with %j has the code %s', async (status, body, code) => {
  const { api } = await answering(status, body);
  await expect(api.listRooms()).rejects.toMatchObject({ status, code });
});

test('a connection that breaks is an error with no status', async () => {
  const { api, server } = await answering(200, {});
  server.on('connection', (socket) => socket.destroy());
  await expect(api.listRooms()).rejects.toMatchObject({
    name: 'ApiError',
    status: null,
    code: 'unreachable',
  });
});

test('a replay comes as its bytes, and a missing one as an error', async () => {
  const { api, requests } = await answering(200, 'TWRP');
  expect(await api.getReplay('a/b')).toEqual(new TextEncoder().encode('TWRP'));
  expect(requests).toMatchObject([{ url: '/api/matches/a%2Fb/replay' }]);

  const missing = (await answering(404, { detail: 'No such match' })).api.getReplay('a');
  await expect(missing).rejects.toMatchObject({ status: 404, message: 'No such match' });
});

test.each([
  [[2, 1], [1]],
  [[3, 2], [1]],
  [[1, 1, null], []],
  [[null, null], []],
])(
  'a match of the first release with placings %j has the winners %j',
  async (placings, winners) => {
    const players = placings.map((placing, seat) => ({ seat, placing }));
    const { api } = await answering(200, { items: [{ players }], next: null });
    for (const page of [api.listMatches(), api.listMyMatches(), api.listPlayerMatches('p')]) {
      const [match] = (await page).items;
      expect(match.winners).toEqual(winners);
      expect(match.players[0].forfeit).toBeNull();
    }
  },
);

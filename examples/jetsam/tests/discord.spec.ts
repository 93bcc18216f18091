// Discord's real SDK against a stand-in for its client, its proxy and its API, all on loopback.

import { text } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import {
  BLOCK_THIRD_PARTY_COOKIES,
  test as base,
  nginxRecipe,
} from '../../../games/overtime/tests/support/publishing.ts';
import { DISCORD } from '../../../games/overtime/tests/support/server.ts';
import { services } from '../../../games/overtime/tests/support/services.ts';
import { shoot } from '../../../games/overtime/tests/support/shots.ts';

const ACTIVITY = 'https://1234.discordsays.com';
const CHANNELS = { 'i-1': ['Ada', 'Bo'], 'i-2': ['Cy'] };

/** Runs in the stand-in's page, and answers the SDK in its frame. */
function answerSdk(user) {
  addEventListener('message', ({ source, origin, data: [opcode, { cmd, nonce }] }) => {
    const send = (frame) => source.postMessage([1, frame], origin);
    const ready = { v: 1, config: { api_endpoint: '', environment: '' } };
    if (opcode === 0) send({ cmd: 'DISPATCH', evt: 'READY', nonce: null, data: ready });
    if (cmd === 'AUTHORIZE') send({ cmd, evt: null, nonce, data: { code: `code-${user}` } });
  });
}

async function standIn(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'https://discord.com');
  const json = (body) => response.writeHead(body ? 200 : 401).end(JSON.stringify(body));
  const { authorization = '' } = request.headers;
  if (pathname === '/api/oauth2/token') {
    const form = new URLSearchParams(await text(request));
    const token = form.get('code').replace('code-', 'token-');
    return json(form.get('client_secret') === 'secret' && { access_token: token });
  }
  if (pathname === '/api/users/@me') {
    const [, name] = /^Bearer token-(\w+)$/.exec(authorization) ?? [];
    return json(name && { id: name, username: name.toLowerCase(), global_name: name });
  }
  const [, instance] = pathname.split('/api/applications/1234/activity-instances/');
  if (instance) return json(authorization === 'Bot bot' && { users: CHANNELS[instance] });

  const query = `frame_id=f&platform=desktop&instance_id=${searchParams.get('channel')}`;
  response.setHeader('content-type', 'text/html');
  response.end(`<script>(${answerSdk})(${JSON.stringify(searchParams.get('user'))})</script>
    <iframe src="${ACTIVITY}/?${query}" style="position: fixed; inset: 0; width: 100%; height: 100%">`);
}

const test = base.extend({ services });

test('a voice channel meets in one room of a cluster, through one host name', async ({
  services,
  serve,
  listen,
  nginx,
  certificate,
  player,
}) => {
  const discord = await listen(standIn);
  const env = {
    DISCORD_API: `http://127.0.0.1:${discord}/api`,
    DISCORD_CLIENT_ID: '1234',
    DISCORD_CLIENT_SECRET: 'secret',
    DISCORD_BOT_TOKEN: 'bot',
  };
  const ancestors = [`--allow-origin=${ACTIVITY}`, '--allow-origin=https://discord.com'];
  const flags = [...services.store, services.redis, '--drain-seconds=0', ...ancestors];
  const startNode = (name) => {
    const urls = ['--public-url=https://game.example', `--node-url=https://game.example/${name}`];
    return serve(DISCORD, [...flags, ...urls], env);
  };
  const nodes = await Promise.all(['n1', 'n2'].map(startNode));
  const ports = nodes.map(({ url }) => new URL(url).port);
  const recipe = await nginxRecipe('/n1/', [undefined, ...ports]);
  const [upstream] = /upstream.*?\}/s.exec(recipe);
  const tls = `listen 127.0.0.1:${nginx.port} ssl;
    ssl_certificate ${certificate.cert}; ssl_certificate_key ${certificate.key};`;
  // Discord's proxy asks the game's host, and lets the page reach no other.
  const proxied = recipe.replace(upstream, '').replace('Host $http_host', 'Host game.example');
  await nginx.start(`${upstream}
    server { ${tls} server_name discord.com; location / { proxy_pass http://127.0.0.1:${discord}; } }
    server { ${tls} server_name *.discordsays.com; ${proxied}
      add_header content-security-policy "connect-src 'self'"; }`);

  const dialled = [];
  async function open(user, channel) {
    const rules = `--host-resolver-rules=MAP * 127.0.0.1:${nginx.port}`;
    const page = await player(BLOCK_THIRD_PARTY_COOKIES, rules, '--no-proxy-server');
    page.on('websocket', (socket) => dialled.push(socket.url()));
    await page.goto(`https://discord.com/channels?user=${user}&channel=${channel}`);
    return page;
  }
  const roster = (page) => page.frameLocator('iframe').getByRole('rowheader');
  const playing = (page) => page.frameLocator('iframe').locator('[data-phase=playing]');

  const other = await open('Cy', 'i-2');
  await expect(roster(other)).toHaveText(['Cy (you)']);
  await shoot(other, 'discord-waiting');
  const [ada, bo] = await Promise.all([open('Ada', 'i-1'), open('Bo', 'i-1')]);
  for (const page of [ada, bo]) await expect(playing(page)).toBeVisible();
  await expect(roster(other)).toHaveText(['Cy (you)']);
  await other.goto('https://discord.com/channels?user=Cy&channel=i-1');
  await expect(other.frameLocator('iframe').getByText('not in that voice channel')).toBeVisible();

  // The room's node dies, and both follow the room to the other's path.
  const [, dead] = /^wss:\/\/1234\.discordsays\.com\/n(\d)\/api\/rooms\//.exec(
    dialled.findLast((url) => url.includes('/api/rooms/')),
  );
  await nodes[dead - 1].kill('SIGKILL');
  for (const page of [ada, bo]) {
    await expect(page.frameLocator('iframe').getByText('Reconnecting')).toBeVisible();
  }
  for (const page of [ada, bo]) {
    await expect(page.frameLocator('iframe').getByText('Reconnecting')).toBeHidden();
    await expect(playing(page)).toBeVisible();
  }
  expect(dialled.every((url) => url.startsWith('wss://1234.discordsays.com/'))).toBe(true);
});

// A page that `play()` makes, away from the root of its own server.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import puppeteer from 'puppeteer-core';
import {
  BLOCK_ALL_STORAGE,
  BLOCK_THIRD_PARTY_COOKIES,
  nginxRecipe,
  test,
  withSettings,
} from '../../../games/overtime/tests/support/publishing.ts';
import { JETSAM } from '../../../games/overtime/tests/support/server.ts';
import { shoot } from '../../../games/overtime/tests/support/shots.ts';

const phase = (game, name) => expect(game.locator(`[data-phase=${name}]`)).toBeVisible();
const link = (game, name) => game.getByRole('link', { name, exact: true });
const button = (game, name) => game.getByRole('button', { name, exact: true });
const ownName = (game) => game.getByRole('rowheader', { name: '(you)' }).locator('bdi').innerText();
const frameOf = (page) => page.frameLocator('iframe');

/** Plays the computer to the end, watches the replay, and is the same guest after a reload. */
async function playAndReload(page, game, home) {
  await withSettings(page, { seconds: 5 });
  await page.goto(home);
  await link(game, 'Play the computer').click();
  await phase(game, 'ended');
  const name = await ownName(game);
  await link(game, 'Watch the replay').click();
  await expect(game.getByText(/0:0[1-5] \/ 0:05/)).toBeVisible();
  await link(game, 'Jetsam').click();
  await expect(link(game, 'Play the computer')).toBeVisible();
  await page.reload();
  await link(game, name).click();
  await expect(link(game, 'Replay')).toBeVisible();
}

test('an exported page in a portal’s frame invites, plays, and keeps its player', async ({
  serve,
  portal,
  player,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', portal.filesOrigin]);
  const home = portal.framing(portal.upload(JETSAM, server));
  const [host, friend] = [await player(BLOCK_THIRD_PARTY_COOKIES), await player()];
  const game = frameOf(host);
  await withSettings(host, { seconds: 20 });
  await host.goto(home);
  await button(game, 'Invite friends').click();
  const invitation = await game.getByLabel('Invitation link').inputValue();
  const name = await ownName(game);
  await shoot(host, 'portal-waiting');
  const cookie = await game.locator('body').evaluate(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: this shows that the browser blocks it
    document.cookie = 'a=b; SameSite=None; Secure';
    return document.cookie;
  });
  expect(cookie).toBe('');

  await friend.goto(invitation);
  await Promise.all([phase(game, 'playing'), phase(friend, 'playing')]);
  await host.goto('about:blank');
  await host.goto(home);
  await expect(link(game, name)).toBeVisible();
  await button(game, 'Return to your match').click();
  await Promise.all([phase(game, 'ended'), phase(friend, 'ended')]);
  expect(await ownName(game)).toBe(name);
  await expect(game.getByRole('row')).toHaveCount(2);

  await link(friend, 'Watch the replay').click();
  await friend.reload();
  await expect(friend.getByText(/0:0[1-9] \/ 0:20/)).toBeVisible();
  await link(friend, 'Jetsam').click();
  await link(friend, 'Leaderboard').click();
  await link(friend, 'Register').click();
  await friend.getByLabel('Name', { exact: true }).fill('Ada');
  await friend.getByLabel('Password', { exact: true }).fill('correct horse');
  await button(friend, 'Create account').click();
  await expect(friend.getByRole('heading', { name: 'Ada' })).toBeVisible();
  await friend.goBack();
  await expect(friend.getByRole('heading', { name: 'Leaderboard' })).toBeVisible();
  await expect(friend.locator('.tickwright-screen, .tickwright-menu')).toHaveCount(1);
  await friend.goForward();
  await friend.reload();
  await button(friend, 'Sign out').click();
  await expect(friend.getByRole('heading', { name: 'Your account' })).toBeVisible();
  expect(await friend.evaluate(() => JSON.stringify(localStorage))).not.toContain('portable-');
});

test('our own page plays in an allowed frame, apart from its own sign-in', async ({
  serve,
  portal,
  player,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', portal.origin]);
  const page = await player(BLOCK_THIRD_PARTY_COOKIES);
  await playAndReload(page, frameOf(page), portal.framing(server.url));
  await page.goto(server.url);
  await expect(link(page, 'Sign in or register')).toBeVisible();
});

test('a framed page with no storage opens a replay file, and ignores a change of its #', async ({
  serve,
  portal,
  player,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', portal.origin]);
  const page = await player(BLOCK_ALL_STORAGE);
  const game = frameOf(page);
  await withSettings(page, { seconds: 5 });
  await page.goto(portal.framing(`${server.url}/?frame_id=7`));
  await link(game, 'Play the computer').click();
  await phase(game, 'playing');
  const visits = await game.locator('body').evaluate(async () => {
    let requests = 0;
    new PerformanceObserver((list) => {
      requests += list.getEntries().filter(({ name }) => name.includes('/api/')).length;
    }).observe({ type: 'resource' });
    location.hash = 'advert';
    await new Promise((resolve) => setTimeout(resolve, 500));
    return requests;
  });
  expect(visits).toBe(0);
  await link(game, 'Watch the replay').click();
  await expect(game.getByText(/ \/ 0:05/)).toBeVisible();
  const { items } = await (await fetch(`${server.url}/api/matches`)).json();
  const replay = await fetch(`${server.url}/api/matches/${items[0].id}/replay`);
  const buffer = Buffer.from(await replay.arrayBuffer());

  await link(game, 'Jetsam').click();
  const chooser = page.waitForEvent('filechooser');
  await game.getByRole('button', { name: /replay/i }).click();
  await (await chooser).setFiles({ name: 'a.replay', mimeType: 'application/x-replay', buffer });
  await expect(game.getByText(/0:0[1-5] \/ 0:05/)).toBeVisible();
  expect(page.frames()[1].url()).toBe(`${server.url}/replay?frame_id=7`);
});

test('with all storage blocked, a host keeps the seat and plays with no passwords', async ({
  serve,
  portal,
  player,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', portal.filesOrigin]);
  const [host, friend] = [await player(BLOCK_ALL_STORAGE), await player(BLOCK_ALL_STORAGE)];
  const game = frameOf(host);
  await withSettings(host, { seconds: 5 });
  await host.goto(portal.framing(portal.upload(JETSAM, server, '--without-passwords')));
  await expect(game.locator('body').evaluate(() => localStorage.length)).rejects.toThrow('denied');
  await button(game, 'Invite friends').click();
  const [, path] = (await game.getByLabel('Invitation link').inputValue()).split('#');
  await friend.goto(server.url + path);
  await Promise.all([phase(game, 'ended'), phase(friend, 'ended')]);
  await expect(game.getByRole('row')).toHaveCount(2);

  const name = await ownName(game);
  await button(game, 'Leave').last().click();
  await link(game, name).click();
  await expect(link(game, 'Replay')).toBeVisible();
  await expect(game.getByText(/register|password|email/i)).toHaveCount(0);
});

test('an origin that was not allowed gets nothing, and is told which flag it lacks', async ({
  serve,
  portal,
  player,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', 'https://*.other.example']);
  const page = await player();
  await page.goto(portal.upload(JETSAM, server));
  await link(page, 'Play the computer').click();
  const card = page.locator('.tickwright-card');
  await expect(card).toContainText(`--allow-origin ${portal.filesOrigin}`);
  await shoot(page, 'portal-refused');

  const { id } = await (await page.request.post(`${server.url}/api/rooms`)).json();
  const outcomes = await page.evaluate(
    async ([url, id]) => {
      const socket = new WebSocket(`${url.replace('http', 'ws')}/api/rooms/${id}/socket`);
      const tries = [
        new Promise((resolve, reject) =>
          Object.assign(socket, { onopen: resolve, onerror: reject }),
        ),
        fetch(`${url}/api/game`),
        fetch(`${url}/api/rooms`, { method: 'POST' }),
        import(`${url}/tickwright/rules.js`),
      ];
      return (await Promise.allSettled(tries)).map(({ status }) => status);
    },
    [server.url, id],
  );
  expect(outcomes).toEqual(Array(4).fill('rejected'));
  expect(await (await page.request.get(`${server.url}/metrics`)).text()).toMatch(
    /^tickwright_rooms\S* 1$/m,
  );

  const refusal = page.waitForEvent('console', (it) => it.text().includes('frame-ancestors'));
  await page.goto(portal.framing(server.url));
  await refusal;
});

test('the page plays under a path behind nginx, set up as the manual says', async ({
  serve,
  nginx,
  player,
}) => {
  const home = `http://127.0.0.1:${nginx.port}/games/pong`;
  const server = await serve(JETSAM, ['--public-url', home]);
  const recipe = await nginxRecipe('/games/pong/', [new URL(server.url).port]);
  await nginx.start(`server { listen 127.0.0.1:${nginx.port}; ${recipe} }`);
  const page = await player();
  await playAndReload(page, page, home);
  expect(page.url()).toBe(`${home}/account`);
  const load = ['load', '--url', home, '--rooms', '1', '--seconds', '5', '--json'];
  expect(JSON.parse(execFileSync(JETSAM, load).toString())).toMatchObject({
    started: 1,
    errors: 0,
  });
});

test('the page and load play over the server’s own TLS', async ({ serve, certificate, player }) => {
  const { cert, key } = certificate;
  const server = await serve(JETSAM, ['--tls-cert', cert, '--tls-key', key]);
  expect(server.url).toMatch(/^https:/);
  const page = await player();
  await playAndReload(page, page, server.url);

  const load = ['load', '--url', server.url, '--rooms', '2', '--seconds', '5', '--json'];
  expect(() => execFileSync(JETSAM, load, { stdio: 'pipe' })).toThrow('invalid peer certificate');
  const report = JSON.parse(execFileSync(JETSAM, [...load, '--ca-file', cert]).toString());
  expect(report).toMatchObject({ started: 2, errors: 0, desyncs: 0 });
});

test('Firefox plays a whole match over WebTransport in a portal’s frame, and keeps its player', async ({
  serve,
  portal,
  afterwards,
}) => {
  const server = await serve(JETSAM, ['--allow-origin', portal.filesOrigin]);
  const folders = process.env.PATH.split(delimiter);
  const paths = ['firefox-esr', 'firefox'].flatMap((name) => folders.map((it) => join(it, name)));
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX ?? paths.find((path) => existsSync(path)),
    // The last is what players have: a frame's cookies and storage are kept apart for each site.
    extraPrefsFirefox: { 'network.proxy.type': 0, 'network.cookie.cookieBehavior': 5 },
    timeout: 90_000,
  });
  afterwards(() => firefox.close());
  const page = await firefox.newPage();
  const home = portal.upload(JETSAM, server);
  const room = JSON.stringify({ settings: { seconds: 8 }, bots: [{ level: 0 }] });
  const { code } = await (
    await fetch(`${server.url}/api/rooms`, { method: 'POST', body: room })
  ).json();
  const textOf = (selector) =>
    page
      .frames()[1]
      ?.evaluate((it) => document.querySelector(it)?.textContent, selector)
      .catch(() => undefined);

  await page.goto(portal.framing(`${home}#/room/${code}?transport=webtransport`));
  await expect.poll(() => textOf('[data-phase=playing]'), { timeout: 60_000 }).toBeDefined();
  await expect
    .poll(() => textOf('[data-phase=ended] .tickwright-card'))
    .toContain('Watch the replay');
  const metrics = await (await fetch(`${server.url}/metrics`)).text();
  expect(metrics).toMatch(/^tickwright_datagrams_received_total\S+ [1-9]\d+$/m);
  const { items } = await (await fetch(`${server.url}/api/matches`)).json();
  const { name, placing } = items[0].players.find(({ player }) => player !== null);
  expect(placing).toBeGreaterThan(0);

  await page.goto(portal.framing(home));
  await expect.poll(() => textOf('.tickwright-menu')).toContain(`Playing as ${name}`);
});

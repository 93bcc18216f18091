import { once } from 'node:events';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';
import {
  administer,
  agree,
  createAccount,
  grantAdmin,
  inspect,
  PASSWORD,
  row,
  signInToConsole,
  visit,
} from './support/admin.ts';
import { test } from './support/fixtures.ts';
import { accept, button, fighting, heading, invite } from './support/play.ts';
import { probed } from './support/probe.ts';

const HOSTILE = '<img src=x>"&lt;';

/** Signs a page in, for the game as much as for the console. */
async function signIn(page, server, name) {
  await createAccount(server, name);
  await page.goto('/admin');
  await signInToConsole(page, name);
  await expect(heading(page, 'Not an administrator')).toBeVisible();
}

test('only an administrator gets in, and the others are told how', async ({ page, server }) => {
  await createAccount(server, HOSTILE);
  await page.goto('/admin/log');
  await signInToConsole(page, HOSTILE, 'not the password');
  await expect(page.getByRole('alert')).toContainText('password');
  await inspect(page, 'sign-in');
  await signInToConsole(page, HOSTILE);
  await expect(heading(page, 'Not an administrator')).toBeVisible();
  await expect(page.locator('pre')).toHaveText(`overtime admin grant '${HOSTILE}'`);
  await expect(page.locator('nav, img')).toHaveCount(0);
  await inspect(page, 'refused');

  await grantAdmin(server, HOSTILE);
  await page.reload();
  await expect(row(page, 'Grant')).toContainText(HOSTILE);
  await button(page, 'Sign out').click();
  await expect(heading(page, 'Sign in')).toBeVisible();
});

test('where passwords are off, one click signs in', async ({ page }) => {
  await page.route('**/api/auth/methods', (route) => route.fulfill({ json: { passwords: false } }));
  await page.goto('/admin');
  await expect(heading(page, 'Sign in')).toBeVisible();
  await expect(page.locator('input')).toHaveCount(0);
  await button(page, 'Sign in').click();
  await expect(page.getByText('You are a guest here')).toBeVisible();
});

test('an administrator bans a player who is mid-match', async ({ page, server, visitor }) => {
  const [host, cheat] = [await visitor(), await visitor()];
  await administer(page, server, 'Rooms');
  await signIn(cheat, server, HOSTILE);
  await accept(cheat, await invite(host));
  await fighting(host, cheat);

  await row(page, HOSTILE).getByRole('link').first().click();
  await page.getByRole('link', { name: HOSTILE }).click();
  await button(row(page, HOSTILE), 'Ban').click();
  await page.getByLabel('Reason').fill('<b>Rude</b>');
  await inspect(page, 'ban');
  await agree(page, 'Ban');
  await expect(row(page, HOSTILE)).toContainText('Banned<b>Rude</b>');

  await expect(cheat.getByText('You have been banned: <b>Rude</b>.')).toBeVisible();
  await expect(heading(host, / wins|You win/)).toBeVisible();
  expect((await probed(host, 'room')).result).toMatchObject({ winners: [0] });
  await host.close();
  await cheat.goto('/admin');
  await signInToConsole(cheat, HOSTILE);
  await expect(cheat.getByRole('alert')).toContainText('<b>Rude</b>');

  await button(row(page, HOSTILE), 'Unban').dblclick({ delay: 150 });
  await expect(row(page, HOSTILE)).toContainText('Registered');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await signInToConsole(cheat, HOSTILE);
  await expect(heading(cheat, 'Not an administrator')).toBeVisible();
  await visit(page, 'Log');
  await expect(row(page, '<b>Rude</b>')).toContainText(`KeeperBan${HOSTILE}`);
  await expect(row(page, 'Unban')).toHaveCount(1);
  await expect(page.locator('img, b')).toHaveCount(0);
  await inspect(page, 'log');
});

test('a match shows in the charts and rooms, and is watched, drained and closed', async ({
  page,
  server,
  visitor,
}) => {
  const player = await visitor();
  await administer(page, server, 'Rooms');
  await expect(page.getByText('No room is open.')).toBeVisible();
  await visit(page, 'Nodes');
  await signIn(player, server, HOSTILE);
  await player.goto('/play/bot');
  await fighting(player);

  const chart = (name) => page.getByRole('figure', { name });
  await expect(chart('Rooms').locator('strong')).toHaveText('1');
  await expect(chart('Dropped ticks').locator('strong')).toHaveText(/^[\d.]+ \/ s$/);
  for (const name of ['Iteration duration', 'Lateness']) {
    await expect(chart(name).locator('strong')).toHaveText(/^[\d.]+ ms$/);
    await expect(chart(name).locator('path[d*="L"]').first()).toBeAttached();
  }
  await inspect(page, 'nodes');

  const readiness = async () => (await page.request.get('/readyz')).status();
  await button(page, 'Drain').click();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Drain')).toBeFocused();
  expect(await readiness()).toBe(200);
  await page.keyboard.press('Enter');
  await agree(page, 'Drain');
  await expect(heading(page, 'Draining')).toBeVisible();
  expect(await readiness()).toBe(503);
  await inspect(page, 'draining');
  await button(page, 'Resume').click();
  await expect(heading(page, 'Ready')).toBeVisible();
  expect(await readiness()).toBe(200);

  await visit(page, 'Rooms');
  await expect(row(page, HOSTILE)).toContainText('Playing');
  await inspect(page, 'rooms');
  await row(page, HOSTILE).getByRole('link').first().click();
  await expect(row(page, HOSTILE)).toContainText(/PresentWeb(Socket–|Transport.+%)\d+ ms\d+$/);
  await inspect(page, 'room');
  await page.getByRole('link', { name: 'Watch' }).click();
  await expect.poll(() => probed(page, 'room')).toMatchObject({ seat: null, phase: 'playing' });
  await page.goBack();
  await button(page, 'Close').click();
  await expect(page.getByRole('dialog')).toContainText(`Players: ${HOSTILE}, `);
  await inspect(page, 'close-room');
  await agree(page, 'Close the room');
  await expect(page.getByText('No room is open.')).toBeVisible();
  await page.goBack();
  await expect(page.getByText('This room is not open.')).toBeVisible();

  await visit(page, 'Log');
  for (const action of ['Drain', 'Resume', 'Close room'])
    await expect(row(page, action)).toBeVisible();
  await expect(row(page, 'Close room')).toContainText(HOSTILE);
  await server.kill('SIGTERM');
  await visit(page, 'Nodes');
  await expect(page.getByRole('alert')).toHaveText('The server could not be reached.');
});

test('players are paged and searched, each at an address of its own', async ({
  page,
  server,
  request,
}) => {
  for (let guest = 0; guest < 25; guest++) await request.post(`${server.url}/api/auth/guest`);
  await createAccount(server, 'Юлия');
  await administer(page, server, 'Players');
  const rows = page.locator('tbody tr');
  await expect(rows).toHaveCount(25);
  await page.getByRole('link', { name: 'Next page' }).click();
  await expect(rows).toHaveCount(2);
  await page.reload();
  await expect(rows).toHaveText([/Keeper.*Administrator/, /Юлия/]);
  await inspect(page, 'players');

  await page.getByRole('searchbox').fill('kEE');
  await page.keyboard.press('Enter');
  await expect(rows).toHaveText([/Keeper/]);
  await page.getByRole('searchbox').fill('nobody');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nobody matches that search.')).toBeVisible();
  await page.goBack();
  await expect(rows).toHaveText([/Keeper/]);
});

test('a desync shows its fields as text, and links to the replay', async ({ page, server }) => {
  await administer(page, server, 'Desyncs');
  await expect(page.getByText('No client has disagreed with the server.')).toBeVisible();
  await inspect(page, 'no-desyncs');

  // Overtime cannot be made to desync. The service's tests have a game that can.
  const fields = ['fighters[1].x: 1200 != 1201', `name: ${HOSTILE} != 2`];
  const match_id = '0123456789abcdef-1';
  const report = {
    id: 1,
    match_id,
    rules: 'overtime-2-0123456789abcdef',
    seat: 1,
    tick: 120,
    reported_at: Date.now(),
    fields,
  };
  await page.route('**/api/admin/desyncs?*', (route) =>
    route.fulfill({ json: { items: [report], next: null } }),
  );
  await page.reload();
  await expect(page.locator('pre')).toHaveText(fields.join('\n'));
  await expect(page.getByRole('link', { name: 'Replay' })).toHaveAttribute(
    'href',
    `/replay/${match_id}`,
  );
  await inspect(page, 'desyncs');
});

const testWithMail = test.extend({
  /** A mail server that refuses every recipient until it `isOpen`. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  post: async ({}, use) => {
    const post = { isOpen: false, text: '', url: '' };
    const smtp = createServer((socket) => {
      let isInMessage = false;
      const say = (reply) => socket.write(`${reply}\r\n`);
      const lines = createInterface({ input: socket, crlfDelay: Infinity });
      lines.on('error', () => socket.destroy());
      lines.on('line', (line) => {
        if (isInMessage && line !== '.') {
          post.text += line.endsWith('=') ? line.slice(0, -1) : `${line}\n`;
          return;
        }
        isInMessage = line === 'DATA';
        if (line.startsWith('RCPT') && !post.isOpen) say('550 <b>No such mailbox</b>');
        else say(isInMessage ? '354 Go on' : '250 OK');
      });
      say('220 Ready');
    });
    await once(smtp.listen(0, '127.0.0.1'), 'listening');
    await use(Object.assign(post, { url: `smtp://127.0.0.1:${smtp.address().port}` }));
    smtp.close();
  },
  serverFlags: ({ post }, use) => use(['--smtp-url', post.url, '--mail-from', 'game@example.com']),
});

testWithMail(
  'a refused mail is retried, and a mailed link says whether it works',
  async ({ page, server, visitor, post }) => {
    await administer(page, server, 'Outbox');
    await expect(page.getByText('No mail has been written.')).toBeVisible();
    const headers = await createAccount(server, 'Reader');
    const email = 'reader@example.com';
    await page.request.put('/api/me/email', { headers, data: { email, password: PASSWORD } });
    await expect(row(page, email)).toContainText(/Failed.*<b>No such mailbox<\/b>/);
    await inspect(page, 'outbox');
    post.isOpen = true;
    await button(page, 'Retry').click();
    await expect(row(page, email)).toContainText('Sent');

    const reader = await visitor();
    async function follow(kind) {
      const link = new RegExp(`http\\S+/mail/${kind}#\\S+`);
      await expect.poll(() => post.text).toMatch(link);
      await reader.goto(link.exec(post.text)[0]);
    }
    await follow('verify');
    await expect(heading(reader, 'Address confirmed')).toBeVisible();
    await inspect(reader, 'verified');
    await reader.reload();
    await expect(heading(reader, 'Address confirmed')).toBeVisible();
    await reader.goto('/mail/verify#unknown');
    await expect(heading(reader, 'This link no longer works')).toBeVisible();

    await reader.request.post('/api/auth/forgot', { data: { account: email } });
    await follow('reset');
    await reader.getByLabel('New password').fill('short');
    await button(reader, 'Set password').click();
    await expect(reader.getByRole('alert')).toContainText('characters');
    await inspect(reader, 'reset');
    await reader.getByLabel('New password').fill('quite another password');
    await button(reader, 'Set password').click();
    await expect(heading(reader, 'Password changed')).toBeVisible();

    post.text = '';
    await reader.reload();
    await expect(heading(reader, 'This link no longer works')).toBeVisible();
    await inspect(reader, 'dead-reset');
    await reader.getByLabel('Name or email address').fill(email);
    await button(reader, 'Send a new link').click();
    await follow('reset');
    await expect(reader.getByLabel('New password')).toBeVisible();
    await reader.goto('/mail/reset');
    await expect(heading(reader, 'This link is incomplete')).toBeVisible();
  },
);

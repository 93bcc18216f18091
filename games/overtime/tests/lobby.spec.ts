import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { accept, button, fighting, heading, invite, option } from './support/play.ts';
import { probed } from './support/probe.ts';

test('the lobby loads one script and no rules, and works from the keyboard', async ({ page }) => {
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto('/', { waitUntil: 'networkidle' });
  expect(paths.filter((path) => /\.(js|wasm)$/.test(path))).toHaveLength(1);
  await expect(page.locator('script:not([src])')).toHaveCount(0);

  await expect(page.getByRole('figure', { name: 'The fighters' })).toHaveText(
    /intern.*boss.*auditor/,
  );

  for (const key of ['Tab', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(option(page, 'You', 'The Intern')).toBeFocused();
  for (const key of ['Enter', 'Enter', 'Enter']) await page.keyboard.press(key);
  // As on a busy device, the work that React puts off comes well after what it has drawn.
  await page.evaluate(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (...message) {
      setTimeout(() => postMessage.apply(this, message), 500);
    };
  });
  await expect(heading(page, 'Waiting for a colleague')).toBeVisible();

  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByText('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
});

test('an address that leads nowhere says why, and offers the lobby', async ({ page }) => {
  for (const [path, title] of [
    ['/basement', 'Wrong floor'],
    ['/room/nosuchcode', 'No such room'],
    ['/watch/0123456789abcdef', 'No such room'],
    ['/watch/not-an-id', 'No such room'],
  ]) {
    await page.goto(path);
    await expect(heading(page, title), path).toBeVisible();
  }
  await page.getByRole('link', { name: 'Back to the lobby' }).click();
  await expect(heading(page, 'Overtime')).toBeVisible();
});

test('rules that do not load are reported, and a reload mends it', async ({ page }) => {
  await page.route('**/rules.wasm', (route) => route.abort(), { times: 1 });
  await page.goto('/play/bot');
  await expect(heading(page, 'The game did not load')).toBeVisible();
  await button(page, 'Reload').click();
  await fighting(page);
});

test.describe('with one room allowed', () => {
  test.use({ serverFlags: ['--max-rooms', '1'] });

  test('a full server says so', async ({ page }) => {
    await invite(page);
    await page.goto('/play/friend');
    await button(page, 'Get the link').click();
    await expect(page.getByRole('alert')).toContainText('Every room is booked');

    await page.goto('/play/bot');
    await expect(heading(page, 'Every room is booked')).toBeVisible();
    await expect(button(page, 'Try again')).toBeVisible();
  });
});

test('a match against the computer is listed to watch, and one by invitation is not', async ({
  visitor,
}) => {
  const [host, guest, player] = [await visitor(), await visitor(), await visitor()];
  await accept(guest, await invite(host));
  await fighting(host, guest);
  const lobby = await visitor();
  await lobby.goto('/');
  const listed = lobby.getByRole('region', { name: 'On now' });
  await expect(listed).toContainText('Nobody is fighting in public');

  await player.goto('/play/bot');
  await expect(listed.getByRole('link')).toHaveCount(1);
  await listed.getByRole('link').click();
  await fighting(lobby);
  const { matchId } = await probed(player, 'room');
  expect(await probed(lobby, 'room')).toMatchObject({ matchId, seat: null });
});

test("a player's name in a list is text", async ({ page }) => {
  const room = { id: '1', phase: 'playing', players: ['<i>Kim</i>', ''], seats: 2, free_seats: 0 };
  await page.route('**/api/rooms?*', (route) =>
    route.fulfill({ json: { items: [room], next: null } }),
  );
  await page.goto('/');
  await expect(page.getByRole('link', { name: '<i>Kim</i> v Player 2' })).toBeVisible();
});

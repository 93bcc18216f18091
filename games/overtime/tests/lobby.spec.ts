import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { button, fighting, heading, invite } from './support/play.ts';

test('the lobby loads one script and no rules, and works from the keyboard', async ({ page }) => {
  const paths = [];
  page.on('request', (request) => paths.push(new URL(request.url()).pathname));
  await page.goto('/', { waitUntil: 'networkidle' });
  expect(paths.filter((path) => /\.(js|wasm)$/.test(path))).toHaveLength(1);
  await expect(page.locator('script:not([src])')).toHaveCount(0);

  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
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
    await page.goto('/');
    await page.getByRole('button', { name: 'Invite a friend' }).click();
    await expect(page.getByRole('alert')).toContainText('Every room is booked');

    await page.getByRole('link', { name: 'Play the computer' }).click();
    await expect(heading(page, 'Every room is booked')).toBeVisible();
    await expect(button(page, 'Try again')).toBeVisible();
  });
});

import { expect } from '@playwright/test';
import { register, registerAndEndElsewhere, signIn } from './support/accounts.ts';
import { banTheGuest, inspect } from './support/admin.ts';
import { test } from './support/fixtures.ts';
import { button, fighting, heading, invite } from './support/play.ts';
import { probed } from './support/probe.ts';

const link = (page, name) => page.getByRole('link', { name });
const accountLink = (page) => page.locator('a[href="/account"]');

async function expectSignedOut(page, why = 'You have been signed out') {
  await expect(heading(page, 'You are signed out')).toBeVisible();
  await expect(page.getByText(why)).toBeVisible();
  await expect(link(page, 'Sign in')).toBeVisible();
}

test('someone whose sign-in was ended is told at every entrance, until they choose', async ({
  page,
  visitor,
}) => {
  const other = await visitor();
  await registerAndEndElsewhere(page, other);
  const invitation = await invite(other);
  const guests = [];
  page.context().on('request', (it) => it.url().endsWith('/api/auth/guest') && guests.push(it));

  await link(page, 'Ranked').click();
  await expectSignedOut(page);
  await inspect(page, 'signed-out');
  await page.reload();
  await expectSignedOut(page);
  const tab = await page.context().newPage();
  for (const path of [invitation, '/play/bot', '/play/friend', '/play/queue']) {
    await tab.goto(path);
    await expectSignedOut(tab);
  }
  await link(page, 'Back to the lobby').click();
  await expect(link(page, 'Sign in')).toContainText('Signed out');
  await inspect(page, 'signed-out-lobby');

  await link(page, 'Sign in').click();
  await expect(page.getByRole('alert')).toContainText('You have been signed out');
  await inspect(page, 'signed-out-account');
  await signIn(page, 'Ada');
  await expect(tab.getByText('You will play as Ada')).toBeVisible();
  await button(tab, 'Continue').click();
  await expect(heading(tab, 'Finding a match')).toBeVisible();
  expect(guests).toEqual([]);
});

test('someone who was signed out can choose to play as a guest', async ({ page, visitor }) => {
  await registerAndEndElsewhere(page, await visitor());
  await page.goto('/play/bot');
  await button(page, 'Play as a guest').click();
  await fighting(page);
  await page.goto('/');
  await expect(accountLink(page)).toContainText('Guest ');
});

test('a banned guest is told why, mid-match and later, and is back once it is lifted', async ({
  page,
  server,
}) => {
  await page.goto('/play/bot');
  await fighting(page);
  const { name } = (await probed(page, 'room')).seats[0];

  // This is more than a socket's close can carry.
  const reason = `<b>Rude</b> ${'again and '.repeat(18)}again`;
  const lift = await banTheGuest(server, reason);
  await expectSignedOut(page, `You have been banned: ${reason}`);
  await inspect(page, 'banned');
  await page.evaluate(() => localStorage.clear());
  await page.goto('/play/queue');
  await expectSignedOut(page, `You have been banned: ${reason}`);

  await lift();
  await page.goto('/');
  await expect(accountLink(page)).toContainText(name);
});

test('a guest is asked before signing out', async ({ page }) => {
  await invite(page);
  await page.goto('/account');
  await button(page, 'Sign out').dblclick();
  await expect(page.getByRole('alert')).toContainText('A guest cannot sign in again');
  await inspect(page, 'guest-sign-out');
  await button(page, 'Stay signed in').click();
  await expect(button(page, 'Sign out')).toBeFocused();
  await page.reload();
  await expect(heading(page, /^Guest /)).toBeVisible();

  await button(page, 'Sign out').click();
  await button(page, 'Sign out for good').click();
  await expect(heading(page, 'Your account')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a search stops when another tab signs out', async ({ page }) => {
  await page.goto('/account');
  await register(page, 'Ada');
  const tab = await page.context().newPage();
  await tab.goto('/play/queue');
  await expect(tab.getByText('Range')).toBeVisible();
  await button(page, 'Sign out').click();
  await expectSignedOut(tab);
  await inspect(tab, 'signed-out-queue');
  await button(tab, 'Play as a guest').click();
  await expect(tab.getByText('Range')).toBeVisible();
});

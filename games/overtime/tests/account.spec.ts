import { expect } from '@playwright/test';
import { change, PASSWORD, register, signIn } from './support/accounts.ts';
import { createAccount, grantAdmin, inspect } from './support/admin.ts';
import { test } from './support/fixtures.ts';
import { startMailServer } from './support/mail-server.ts';
import { button, expectToWalk, fighting, heading } from './support/play.ts';

const mailTest = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
  mailServer: async ({}, use) => {
    const mailServer = await startMailServer();
    await use(mailServer);
    await mailServer.stop();
  },
  serverFlags: ({ mailServer }, use) => use(['--smtp-url', mailServer.url]),
});

test('a first visit logs no error, and makes no guest until a match', async ({ page }) => {
  const errors = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  for (const path of ['/', '/leaderboard', '/account']) {
    await page.goto(path, { waitUntil: 'networkidle' });
  }
  await expect(heading(page, 'Your account')).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);
  await page.goto('/play/bot');
  await fighting(page);
  expect(errors).toEqual([]);
});

test.describe('with short tokens', () => {
  test.use({ serverFlags: ['--access-token-seconds', '5'] });

  test('two tabs cross an expiry on one refresh, mid-match, and share one sign-out', async ({
    page,
  }) => {
    const context = page.context();
    const grants = [];
    context.on('response', (response) => {
      if (!response.url().endsWith('/api/auth/refresh')) return;
      grants.push(response.json().then((grant) => grant.access_token, String));
    });
    await page.goto('/account');
    await register(page, 'Dawes');
    const [second, match] = [await context.newPage(), await context.newPage()];
    await second.goto('/account');
    await expect(heading(second, 'Dawes')).toBeVisible();
    const sockets = [];
    match.on('websocket', (socket) => sockets.push(socket));
    await match.goto('/play/bot');
    await fighting(match);

    // The leaderboard asks who is looking at it.
    const look = (tab) => tab.getByRole('link', { name: 'Leaderboard' }).dispatchEvent('click');
    const tabs = [page, second];
    const newest = { headers: { authorization: `Bearer ${await grants.at(-1)}` } };
    await expect.poll(async () => (await page.request.get('/api/me', newest)).status()).toBe(401);
    const before = grants.length;
    await Promise.all(tabs.map(look));
    for (const tab of tabs) await expect(tab.getByText('Your rating is 1500')).toBeVisible();
    expect(grants).toHaveLength(before + 1);
    await expectToWalk(match, 'KeyA', 0);
    expect(sockets.map((socket) => socket.isClosed())).toEqual([false]);

    for (const tab of tabs) await tab.getByRole('link', { name: 'Account' }).click();
    await expect(heading(page, 'Dawes')).toBeVisible();
    await button(second, 'Sign out').click();
    for (const tab of tabs) await expect(heading(tab, 'Your account')).toBeVisible();
    await expect(heading(match, 'You are signed out')).toBeVisible();
  });
});

mailTest('a password is reset by mail', async ({ page, visitor, mailServer }) => {
  const address = 'ada@example.com';
  await page.goto('/account');
  await register(page, 'Ada');
  await change(page, 'Change email address', { 'Email address': address, password: PASSWORD });
  await expect(page.getByText(`${address} is not confirmed yet`)).toBeVisible();

  const other = await visitor();
  await other.goto(await mailServer.link(address, /http\S+\/mail\/verify#\S+/));
  await expect(other.getByText('Address confirmed')).toBeVisible();
  await page.reload();
  await expect(page.getByText(`${address} is confirmed`)).toBeVisible();
  const again = { 'Email address': address, password: PASSWORD };
  await expect(await change(page, 'Change email address', again)).toContainText(
    'confirmed already',
  );

  await other.goto('/account');
  await button(other, 'Forgot password').click();
  await other.getByLabel('Name or email address').fill(address);
  await other.keyboard.press('Enter');
  await other.goto(await mailServer.link(address, /http\S+\/mail\/reset#\S+/));
  await other.getByLabel('New password').fill('battery staple');
  const reset = other.waitForResponse('**/api/auth/reset');
  await button(other, 'Set password').click();
  await reset;

  await page.reload();
  await signIn(page, 'Ada');
  await expect(page.getByRole('form').getByRole('alert')).toHaveText(
    'The name or the password is wrong.',
  );
  await signIn(page, address, 'battery staple');
  await expect(heading(page, 'Ada')).toBeVisible();
});

test('a player ends a sign-in, changes their password and deletes the account', async ({
  page,
  visitor,
}) => {
  const other = await visitor();
  await other.goto('/account');
  await register(other, 'Ada');
  await page.goto('/account');
  await signIn(page, 'ADA');
  await button(page, 'End').click();
  await expect(button(page, 'End')).toBeHidden();
  await other.reload();
  await expect(other.getByRole('alert')).toContainText('You have been signed out');

  const passwords = { 'Current password': PASSWORD, 'New password': 'battery staple' };
  await expect(await change(page, 'Change password', passwords)).toContainText('is changed');
  await expect(await change(page, 'Delete account', { Password: PASSWORD })).toContainText('wrong');
  await change(page, 'Delete account', { Password: 'battery staple' });
  await expect(page.getByText('Your account has been deleted.')).toBeInViewport();
  await inspect(page, 'deleted');
  await register(other, 'Ada');
});

test('the last administrator is warned before deleting their account', async ({ page, server }) => {
  await page.goto('/account');
  await register(page, 'Ada');
  await grantAdmin(server, 'Ada');
  const toggle = () => page.getByText('Delete account').click();
  await toggle();
  await expect(page.getByRole('alert')).toContainText('You are the only administrator');
  await inspect(page, 'last-administrator');

  await createAccount(server, 'Bo');
  await grantAdmin(server, 'Bo');
  await toggle();
  await expect(page.getByText('Delete for good')).toHaveCount(0);
  await toggle();
  await expect(button(page, 'Delete for good')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

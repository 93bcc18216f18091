import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { menusUnlocked } from './support/menus.ts';
import {
  accept,
  button,
  expectToWalk,
  fighter,
  fighting,
  firstSeatWins,
  heading,
  invite,
  kickToTheEnd,
  leave,
  option,
  useSettings,
} from './support/play.ts';
import { probed, stats } from './support/probe.ts';
import { shoot } from './support/shots.ts';

test('two people join by invitation, fight to a knockout, agree on it and change fighter for a rematch', async ({
  visitor,
}) => {
  test.slow();
  const [host, guest] = [await visitor(), await visitor()];
  await accept(guest, await invite(host));
  await fighting(host, guest);
  await expectToWalk(guest, 'ArrowLeft', 1, host);

  await kickToTheEnd(host);

  for (const page of [host, guest]) {
    await expect(await firstSeatWins(page)).toBeVisible();
    await expect(page.locator('.score')).toHaveText(['2', '0']);
    await expect.poll(() => fighter(page, 1)).toMatchObject({ health: 0, action: 'knockedOut' });
    expect(await stats(page)).toMatchObject({ feed: 'inputs', desyncs: 0 });
  }
  await expect(host.getByText('You won')).toBeVisible();
  await expect(guest.getByText('You lost')).toBeVisible();

  // These are keys that move about a menu, and that open the network's panel.
  await guest.getByLabel('Message').click();
  await guest.keyboard.type('was <b>nice</b>, again?\n');
  await expect(host.getByRole('log')).toContainText('was <b>nice</b>, again?');
  await shoot(host, 'overtime-chat');

  await option(guest, 'Your fighter for the rematch', 'The Boss').click();
  await button(guest, 'Rematch').click();
  await expect(button(guest, 'Rematch asked')).toBeDisabled();
  await guest.reload();
  await expect(option(guest, 'Your fighter for the rematch', 'The Boss')).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await button(guest, 'Rematch').click();
  await expect(button(guest, 'Rematch asked')).toBeDisabled();
  await expect(host.getByRole('listitem').nth(1)).toContainText('Wants a rematch');
  await menusUnlocked(host);
  await host.keyboard.press('Enter');

  await fighting(host, guest);
  for (const page of [host, guest]) {
    await expect(await firstSeatWins(page)).toBeHidden();
    expect(await fighter(page, 1)).toMatchObject({ id: 'boss', health: 1000, wins: 0 });
    expect(await fighter(page, 0)).toMatchObject({ id: 'intern' });
  }
  await expectToWalk(host, 'KeyD', 0, guest);
});

test('the computer fights back, and is always up for a rematch', async ({ page }) => {
  await useSettings(page, { roundSeconds: 15, roundsToWin: 1 });
  await page.goto('/');
  await page.getByRole('link', { name: 'Quick fight' }).click();
  await expect(page.locator('.stage canvas')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Controls' })).toBeVisible();

  await expect(page.getByText('You lost')).toBeVisible({ timeout: 60_000 });
  const { seat, matchId } = await probed(page, 'room');
  expect((await fighter(page, seat)).health).toBeLessThan(1000);

  await button(page, 'Rematch').click();
  await fighting(page);
  expect((await probed(page, 'room')).matchId).not.toBe(matchId);
});

test('a reload returns to the match against the computer, and a new visit does not', async ({
  page,
}) => {
  await page.goto('/play/bot');
  await fighting(page);
  const { matchId } = await probed(page, 'room');

  await page.reload();
  await fighting(page);
  expect(await probed(page, 'room')).toMatchObject({ matchId });

  await page.goto('/');
  await page.getByRole('link', { name: 'Quick fight' }).click();
  await expect.poll(async () => (await probed(page, 'room'))?.matchId ?? matchId).not.toBe(matchId);
});

test('a player on snapshots and a spectator see the same fight, and leaving forfeits it', async ({
  visitor,
}) => {
  const [host, guest, spectator] = [await visitor(), await visitor(), await visitor()];
  const created = host.waitForResponse('**/api/rooms');
  const link = await invite(host, '/?feed=snapshots');
  expect(link).not.toContain('feed');
  await spectator.goto(`/watch/${(await (await created).json()).id}`);
  await expect(heading(spectator, 'Waiting for the players')).toBeVisible();

  await accept(guest, link);
  await fighting(host, guest, spectator);
  expect(await stats(host)).toMatchObject({ feed: 'snapshots' });
  await expectToWalk(host, 'KeyD', 0, spectator);

  await leave(guest);
  await expect(guest).toHaveURL('/');
  for (const page of [host, spectator]) {
    await expect(await firstSeatWins(page)).toBeVisible();
    await expect(page.getByText('Has left')).toBeVisible();
    await expect(button(page, 'Rematch')).toBeHidden();
  }
});

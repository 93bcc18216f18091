import { expect } from '@playwright/test';
import { socketTest, test } from './support/fixtures.ts';
import { accept, button, expectToWalk, fighting, heading, invite } from './support/play.ts';
import { probed } from './support/probe.ts';

test('your own invitation in a second tab is the other seat, and then the room is full', async ({
  page,
  visitor,
}) => {
  const link = await invite(page);
  const tab = await page.context().newPage();
  await accept(tab, link);
  await fighting(page, tab);
  expect([(await probed(page, 'room')).seat, (await probed(tab, 'room')).seat]).toEqual([0, 1]);

  const stranger = await visitor();
  await stranger.goto(link);
  await expect(heading(stranger, 'This room is full')).toBeVisible();
});

test('a second tab takes the seat over, and the first is told and can take it back', async ({
  visitor,
}) => {
  const [first, guest] = [await visitor(), await visitor()];
  const link = await invite(first);
  await accept(guest, link);
  await fighting(first, guest);

  let dials = 0;
  first.on('websocket', () => dials++);
  const second = await first.context().newPage();
  await second.goto(link);
  await expect(heading(first, 'Playing in another tab')).toBeVisible();
  await fighting(second);
  await expectToWalk(second, 'KeyD', 0, guest);
  expect(dials).toBe(0);

  await button(first, 'Play here instead').click();
  await expect(heading(second, 'Playing in another tab')).toBeVisible();
  await expect(first.getByText('Online')).toBeVisible();
});

socketTest(
  'a stalled line, a cut one and one given up on each show, and play resumes',
  async ({ page, relay }) => {
    await page.clock.install();
    await page.goto(`${relay.url}/play/bot`);
    await fighting(page);
    const { matchId } = await probed(page, 'room');
    const notice = page.getByRole('status');

    relay.stall();
    await expect(notice).toHaveText('Waiting for the server');
    relay.mend();
    await expect(notice).toBeEmpty();

    relay.cut();
    await expect(notice).toHaveText('Connection lost. Reconnecting');
    relay.mend();
    await expect(notice).toBeEmpty();

    relay.cut();
    await expect(notice).toHaveText('Connection lost. Reconnecting');
    await page.clock.fastForward('05:00');
    await expect(heading(page, 'Cut off')).toBeVisible();
    await expect(page.getByText('could not be reached')).toBeVisible();

    relay.mend();
    await button(page, 'Reconnect').click();
    await expect(page.getByText('Online')).toBeVisible();
    expect(await probed(page, 'room')).toMatchObject({ matchId });
  },
);

test('a remembered match that the server no longer has gives way to a new one', async ({
  page,
}) => {
  await page.goto('/play/bot');
  await fighting(page);
  const { matchId } = await probed(page, 'room');
  await page.evaluate(() => {
    const [seat] = JSON.parse(sessionStorage['tickwright.seats']);
    sessionStorage['tickwright.seats'] = JSON.stringify([{ ...seat, id: '0123456789abcdef' }]);
  });

  await page.reload();
  await fighting(page);
  expect((await probed(page, 'room')).matchId).not.toBe(matchId);
});

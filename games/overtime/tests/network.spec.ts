import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import {
  accept,
  button,
  fighter,
  fighting,
  firstSeatWins,
  heading,
  invite,
  kick,
  kickToTheEnd,
  useSettings,
} from './support/play.ts';
import { probed, stats } from './support/probe.ts';

const LAG = '?delay=150&jitter=20';

const overlay = (page) => page.getByRole('region', { name: 'Network' });
const figure = (page, name) => overlay(page).locator(`dt:text-is("${name}") + dd`);
const ping = async (page) => Number.parseInt(await figure(page, 'Ping').innerText(), 10);

test('a predicted match through added delay survives a reload, and all three pages agree', async ({
  visitor,
}) => {
  test.slow();
  const [host, guest, spectator] = [await visitor(), await visitor(), await visitor()];
  await useSettings(host, { roundSeconds: 99, roundsToWin: 1 });
  const link = await invite(host, `/${LAG}`);
  await button(host, 'Watch link').click();
  await spectator.goto(await host.getByRole('textbox', { name: 'Watch link' }).inputValue());
  await host.keyboard.press('Escape');
  await accept(guest, link + LAG);
  await fighting(host, guest, spectator);
  for (const page of [host, guest]) await expect.poll(() => ping(page)).toBeGreaterThan(140);

  await expect(async () => {
    await kick(host);
    expect((await fighter(guest, 1)).health).toBeLessThan(1000);
  }).toPass({ intervals: [0] });
  expect(await stats(guest)).toMatchObject({ feed: 'inputs', desyncs: 0 });

  const { matchId } = await probed(guest, 'room');
  await guest.reload();
  await fighting(guest, host);
  expect(await probed(guest, 'room')).toMatchObject({ matchId, seat: 1 });
  expect((await fighter(guest, 1)).health).toBeLessThan(1000);
  await guest.keyboard.press('KeyJ', { delay: 100 });
  await kickToTheEnd(host);

  for (const page of [host, guest, spectator]) {
    await expect(await firstSeatWins(page)).toBeVisible();
    await expect.poll(() => probed(page, 'picture')).toMatchObject({ phase: 'over' });
  }
  const ending = await probed(spectator, 'picture');
  expect(ending.fighters[1]).toMatchObject({ health: 0 });
  for (const page of [host, guest]) {
    expect(await probed(page, 'picture')).toEqual(ending);
    await expect(figure(page, 'Desyncs')).toHaveText('0');
    await expect(figure(page, 'Rollbacks')).not.toHaveText('0');
  }
});

test('the overlay opens by key or button, slows the line, and remembers the input delay', async ({
  page,
}) => {
  await page.goto('/play/bot');
  await fighting(page);
  await expect(overlay(page)).toBeHidden();
  await page.keyboard.press('KeyN');
  await expect(figure(page, 'Down')).toHaveText(/^[1-9]\d* B\/s, [\d.]+ msg\/s$/);

  await page.getByRole('slider', { name: 'Added delay' }).fill('400');
  await expect.poll(() => ping(page)).toBeGreaterThan(350);
  await page.getByRole('slider', { name: 'Set input delay' }).fill('6');
  await expect(figure(page, 'Input delay')).toHaveText('6 ticks');

  await page.reload();
  await button(page, 'Network').click();
  await expect(figure(page, 'Input delay')).toHaveText('6 ticks');
  await page.getByRole('slider', { name: 'Set input delay' }).press('Home');
  await expect(figure(page, 'Input delay')).toHaveText(/^[0-3] tick/);
  await button(page, 'Network').click();
  await expect(overlay(page)).toBeHidden();
});

test('the overlay shows the fields of a desync, as text', async ({ page }) => {
  await page.goto(`/play/bot${LAG}`);
  await fighting(page);
  await page.evaluate(() => {
    const reports = [JSON.stringify({ tick: 120, fields: ['name: <b>1</b> != 2'] })];
    [...probe.clients][0].pollDesync = () => reports.pop();
  });
  await expect(overlay(page).locator('pre')).toHaveText('Desync at tick 120 name: <b>1</b> != 2');
});

test('a page with other rules is told to reload, and then plays', async ({ page }) => {
  await page.addInitScript(() => {
    if (performance.getEntriesByType('navigation')[0].type === 'reload') return;
    window.WebSocket = class extends WebSocket {
      constructor(url, protocols) {
        super(url.replace(/rules=[^&]+/, 'rules=overtime-0-0123456789abcdef'), protocols);
      }
    };
  });
  await page.goto('/play/bot');
  await expect(heading(page, 'The game was updated')).toBeVisible();
  await button(page, 'Reload').click();
  await fighting(page);
});

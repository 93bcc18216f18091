import { readFile, writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { pixelTest, test } from './support/fixtures.ts';
import { loadStage } from './support/load-stage.ts';
import { button, expectToWalk, fighter, heading } from './support/play.ts';
import { probed } from './support/probe.ts';
import { drawn, drop, playhead, simulate, timeline, withWrongHash } from './support/replays.ts';
import { REBALANCED } from './support/server.ts';

async function watch(page, replay = simulate()) {
  await page.goto('/replay');
  await heading(page, 'Open a replay').waitFor();
  await drop(page, replay);
  await expect.poll(() => playhead(page)).toBeGreaterThan(0);
  await button(page, 'Pause').click();
}

/** Seeks, and waits until the scene has been given that tick. */
async function seek(page, tick) {
  await timeline(page).fill(String(tick));
  await expect.poll(() => probed(page, 'tick')).toBe(tick);
}

test('a dropped file plays, pauses, steps, seeks by its marks and downloads', async ({ page }) => {
  const replay = simulate();
  await watch(page, replay);
  await seek(page, 300);
  await button(page, 'On a tick').click();
  await expect.poll(() => probed(page, 'tick')).toBe(301);
  await button(page, 'Back a tick').click();
  for (const key of ['ArrowLeft', 'Shift+ArrowRight']) await page.keyboard.press(key);
  await expect.poll(() => probed(page, 'tick')).toBe(359);

  await button(page, 'Round 2').click();
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 2, phase: 'intro' });
  await page.keyboard.press('PageUp');
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 1, phase: 'outro' });
  const knockout = await playhead(page);
  await page.keyboard.press('Home');
  await button(page, 'Knockout in round 1').click();
  expect(await playhead(page)).toBe(knockout);

  const swing = (await probed(page, 'timeline')).find(({ event }) => event.swing?.seat === 0);
  await seek(page, swing.tick + 1);
  await expect(
    page.getByRole('img', { name: /Player 1 holds .*(Light|Heavy|Special|Grab|Super)/ }),
  ).toBeVisible();
  await seek(page, 0);
  await expect(page.getByRole('img', { name: 'Player 1 holds nothing' })).toBeVisible();

  await page.getByLabel('Speed').selectOption('4');
  await timeline(page).press('ArrowUp');
  await expect(page.getByLabel('Speed')).toHaveValue('8');
  await seek(page, Number(await timeline(page).getAttribute('max')) - 600);
  await page.keyboard.press('Space');
  await expect(page.getByRole('status')).toHaveText(/^Player \d wins, \d–\d$/);
  await expect(button(page, 'Play')).toBeVisible();

  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Download' }).click();
  expect(await readFile(await (await download).path())).toEqual(replay);
});

test('the shortcuts work after the mouse has used any control', async ({ page }) => {
  await watch(page);
  async function chooseSpeed() {
    await page.getByLabel('Speed').click();
    await page.keyboard.press('Enter');
  }
  async function openSettings() {
    await button(page, 'Settings').click();
    await button(page, 'Close').click();
  }
  for (const useMouse of [chooseSpeed, openSettings, () => timeline(page).click()]) {
    await useMouse();
    for (const key of ['Home', 'ArrowRight']) await page.keyboard.press(key);
    await expect.poll(() => playhead(page)).toBe(1);
    await page.keyboard.press('Space');
    await button(page, 'Pause').click();
  }
});

pixelTest('a tick is drawn the same whatever was shown before it', async ({ page }) => {
  await watch(page);
  const events = await probed(page, 'timeline');
  const knockout = events.find(({ event }) => event.roundEnd).tick + 5;
  const start = events.find(({ event }) => event.fight).tick + 5;
  const fresh = new Map();
  for (const tick of [0, start, knockout]) {
    await seek(page, tick);
    fresh.set(tick, await drawn(page));
  }
  expect(new Set(fresh.values()).size).toBe(3);

  for (const [tick, pixels] of fresh) {
    await seek(page, knockout - 10);
    await button(page, 'Play').click();
    await expect.poll(() => playhead(page), { intervals: [20] }).toBeGreaterThan(knockout);
    await button(page, 'Pause').click();
    await seek(page, tick);
    expect(await drawn(page), `tick ${tick}`).toBe(pixels);
  }
});

test('a player keeps to its speed, plays no event on a seek, and starts over', async ({ page }) => {
  await page.goto('/nowhere');
  await loadStage(page);
  const seen = await page.evaluate(async (bytes) => {
    const player = stage.openReplay(await stage.loadRules(), new Uint8Array(bytes));
    let [now, heard] = [0, 0];
    performance.now = () => now;
    player.on('event', () => heard++);
    const ticksIn = (ms) => {
      const start = player.frame().tick;
      for (const end = now + ms; now < end; player.frame()) now += 20;
      return Math.round(player.frame().tick - start);
    };
    const refusal = (action) => Promise.try(action).catch((error) => error.message);

    const paused = ticksIn(1000);
    player.seek(1000);
    player.frame();
    const heardOnSeek = heard;
    player.play();
    const bySpeed = [0.25, 1, 8].map((speed) => player.setSpeed(speed) ?? ticksIn(1000));
    const refusals = [
      await refusal(() => player.setSpeed(0)),
      await refusal(() => player.takeOver({ seat: 256, bot: 0 })),
    ];
    player.seek(Infinity);
    const end = [player.playhead.playing, player.status.room.phase];
    player.play();
    const again = [player.playhead.tick, player.status.room.phase];
    player.close();
    return { paused, heardOnSeek, heard, bySpeed, refusals, end, again, closed: player.frame() };
  }, Array.from(simulate()));

  expect(seen.heard).toBeGreaterThan(0);
  expect(seen).toMatchObject({
    paused: 0,
    heardOnSeek: 0,
    bySpeed: [15, 60, 480],
    refusals: ['The speed must be above 0 and at most 16, not 0', 'There is no seat 256'],
    end: [false, 'ended'],
    again: [0, 'playing'],
    closed: null,
  });
});

test('taking over plays on against the computer, and the replay is as it was after', async ({
  page,
}) => {
  await watch(page);
  await button(page, 'Round 2').click();
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 2 });
  await button(page, 'Take over Player 2').click();
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 2, phase: 'fight' });
  await page.keyboard.down('KeyW');
  await expect.poll(async () => (await fighter(page, 1)).y, { intervals: [50] }).toBeGreaterThan(0);
  await page.keyboard.up('KeyW');
  await expectToWalk(page, 'KeyA', 1);
  await expect.poll(async () => (await fighter(page, 1)).health).toBeLessThan(1000);

  await page.keyboard.press('Escape');
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 2, phase: 'intro' });
  await expect(button(page, 'Play')).toBeVisible();

  const last = (await probed(page, 'timeline')).findLast(({ event }) => event.roundEnd);
  await seek(page, last.tick + 120);
  await page.keyboard.press(`Digit${last.event.roundEnd.winner + 1}`);
  await expect(page.getByText('You won')).toBeVisible();
  await button(page, 'Try again').click();
  await expect(page.getByText('You won')).toBeHidden();
  await button(page, 'Back to the replay').click();
  expect(await playhead(page)).toBe(last.tick + 120);
  expect(await page.evaluate(() => probe.offline.size)).toBe(1);
});

test('a file that cannot be played says why', async ({ page }, info) => {
  const replay = simulate();
  const changed = (at, value) => Buffer.from(replay).fill(value, at, at + 1);
  await page.goto('/');
  await page.getByRole('link', { name: 'Open a replay file' }).click();
  for (const [buffer, reason] of [
    [Buffer.from('Dear diary'), 'it is not a replay'],
    [changed(4, 9), 'its format, version 9, is newer than this release'],
    [changed(replay.length - 1, replay.at(-1) ^ 1), 'it is damaged at byte'],
    [Buffer.alloc((32 << 20) + 1), 'larger than the limit of 32 MiB'],
  ]) {
    const path = info.outputPath('chosen.replay');
    await writeFile(path, buffer);
    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: /^Choose/ }).click();
    await (await chooser).setFiles(path);
    await expect(page.getByText(reason)).toBeVisible();
  }

  await page.goto('/replay/0123456789abcdef');
  await expect(heading(page, 'No such replay')).toBeVisible();
});

test('a file that is cut short or diverges plays, and proves no result', async ({ page }) => {
  const replay = simulate();
  await watch(page, replay.subarray(0, replay.length >> 1));
  await page.keyboard.press('End');
  await expect(page.getByRole('status')).toHaveText(
    `The file is cut short at tick ${await playhead(page)}. It proves no result.`,
  );

  await drop(page, await withWrongHash(replay, 5));
  await expect(page.getByRole('status')).toHaveText(
    'Play diverges from the record between ticks 240 and 300. It proves no result.',
  );
});

test('a file with rules that the server never had says so', async ({ page }) => {
  await page.goto('/replay');
  await heading(page, 'Open a replay').waitFor();
  await drop(page, simulate(REBALANCED));
  await expect(heading(page, 'Recorded under other rules')).toBeVisible();
  await expect(page).toHaveURL(/\/replay\?rules=overtime-/);
});

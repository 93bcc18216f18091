import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { pixelTest, test } from './support/fixtures.ts';
import { button, fighter, frames, option, swings, tables, ticks, train } from './support/play.ts';
import { probed } from './support/probe.ts';

const reading = (page, name) => page.locator(`.readout dt:text-is("${name}") + dd`);
const history = (page) => page.getByRole('list', { name: 'Input history' }).getByRole('listitem');
const news = (page) => page.getByRole('status');

async function load(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Load').click();
  await (await chooser).setFiles({ name, mimeType: 'application/json', buffer });
}

async function save(page) {
  const download = page.waitForEvent('download');
  await page.getByRole('link', { name: 'Save' }).click();
  return readFile(await (await download).path());
}

test.use({ viewport: { width: 800, height: 500 } });

pixelTest(
  'with the server gone, a tick is stepped and an exchange is measured',
  async ({ page, server }) => {
    await train(page);
    const [[jab]] = (await tables(page)).moveLists;
    await server.kill('SIGTERM');

    await page.keyboard.press('KeyP');
    await expect(news(page)).toHaveText('Paused');
    await frames(page, 2);
    const tick = await probed(page, 'tick');
    for (const key of ['KeyS', 'KeyD']) await page.keyboard.down(key);
    for (let step = 0; step < 3; step++) await page.keyboard.press('Period');
    await expect(history(page).first()).toHaveAccessibleName('Right + Crouch');
    await expect(history(page).first()).toHaveText('3');
    expect(await probed(page, 'tick')).toBe(tick + 3);

    const stage = page.locator('.stage canvas');
    const plain = await stage.screenshot();
    await button(page, 'Boxes').click();
    await expect.poll(async () => (await stage.screenshot()).equals(plain)).toBe(false);

    await page.keyboard.up('KeyS');
    await page.keyboard.press('KeyP');
    await page.waitForFunction(() => probe.picture.fighters[1].x > 200_000);
    await page.keyboard.up('KeyD');
    await page.keyboard.press('KeyJ');
    await expect(reading(page, 'Damage')).toHaveText(`${jab.damage}`);
    await expect(reading(page, 'Advantage')).toHaveText(`+${jab.onHit}`);
  },
);

test('the dummy does as it is told, even after many orders given while paused', async ({
  page,
}) => {
  await train(page);
  await page.keyboard.press('KeyP');
  for (let order = 0; order < 21; order++) await page.keyboard.press('Digit2');
  await page.keyboard.press('KeyP');
  await expect.poll(() => fighter(page, 1)).toMatchObject({ stance: 'crouching' });

  await page.keyboard.press('Escape');
  await option(page, 'Dummy', 'Jump').click();
  await button(page, 'Resume').click();
  await page.waitForFunction(() => probe.picture.fighters[1].y > 0);

  await page.keyboard.press('Escape');
  await option(page, 'Dummy', 'Block').click();
  await button(page, 'Resume').click();
  await expect(async () => {
    await page.keyboard.press('KeyD', { delay: 300 });
    await page.keyboard.press('KeyJ', { delay: 100 });
    expect((await probed(page, 'events')).some(({ event }) => event.block)).toBe(true);
  }).toPass({ intervals: [0] });
});

test('a tape is recorded, saved and loaded, and a bad file loses nothing', async ({ page }) => {
  await train(page);
  await button(page, 'Record').click();
  await expect(news(page)).toContainText('Recording');
  await page.keyboard.press('KeyK');
  await expect.poll(() => swings(page, 1)).toEqual(['standHeavy']);
  await ticks(page, 50);
  await button(page, 'Record').click();
  await expect(news(page)).toContainText('Recorded');
  const saved = await save(page);
  expect(JSON.parse(saved)).toMatchObject({ version: 1, tickRate: 60 });

  await train(page);
  const asWindowsSaves = `\ufeff${JSON.stringify(JSON.parse(saved), null, 4).replaceAll('\n', '\r\n')}`;
  await load(page, 'mine.json', Buffer.from(asWindowsSaves));
  await expect.poll(async () => (await swings(page, 1)).length).toBeGreaterThan(1);

  for (const [text, reason] of [
    ['Dear diary', 'line 1'],
    [String(saved).replace(/"version": ?1/, '"version":9'), 'version'],
    [String(saved).replaceAll('heavy', 'teleport'), 'teleport'],
  ]) {
    await load(page, '<b>bad</b>.json', Buffer.from(text));
    await expect(news(page)).toContainText(
      new RegExp(`^<b>bad</b>.json was not loaded.*${reason}`),
    );
  }
  const before = (await swings(page, 1)).length;
  await expect.poll(async () => (await swings(page, 1)).length).toBeGreaterThan(before);
  expect(new Set(await swings(page, 1))).toEqual(new Set(['standHeavy']));
  expect(await swings(page, 0)).toEqual([]);

  await button(page, 'Change fighters').click();
  await option(page, 'Dummy', 'The Boss').click();
  await button(page, 'Train').click();
  await expect.poll(() => fighter(page, 1)).toMatchObject({ id: 'boss' });
  expect(String(await save(page))).toBe(asWindowsSaves);
});

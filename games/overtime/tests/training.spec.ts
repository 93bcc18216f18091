import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { pixelTest, test } from './support/fixtures.ts';
import { button, fighter, frames, option, swings, tables, ticks, train } from './support/play.ts';
import { probed } from './support/probe.ts';
import { drop } from './support/replays.ts';

const STILL_TAPE = Buffer.from('{"version":1,"tickRate":60,"tickCount":9,"changes":[]}');

const reading = (page, name) => page.locator(`.readout dt:text-is("${name}") + dd`);
const history = (page) => page.getByRole('list', { name: 'Input history' }).getByRole('listitem');
const exchange = (page) => page.getByRole('region', { name: 'Last exchange' });
const news = (page) => page.getByRole('status');

async function load(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Load').click();
  await (await chooser).setFiles({ name, mimeType: 'application/json', buffer });
}

async function save(page) {
  const download = page.waitForEvent('download');
  await button(page, 'Save').click();
  return readFile(await (await download).path());
}

/** Walks the fighter that the player controls up to the other. */
async function closeIn(page, key) {
  await page.keyboard.down(key);
  await page.waitForFunction(() => {
    const [left, right] = probe.picture.fighters;
    return right.x - left.x < 110_000;
  });
  await page.keyboard.up(key);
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

test('figures stay under the name of their move, and count all of a blocked super', async ({
  page,
}) => {
  await train(page);
  await closeIn(page, 'KeyD');
  await page.keyboard.down('KeyA');
  await page.keyboard.press('KeyL');
  await expect(exchange(page)).toHaveText(/^Hot TakeDamage55Hits1Advantage[+0]/);
  await ticks(page, 60);
  await page.keyboard.up('KeyA');
  await page.keyboard.press('KeyK');
  await expect.poll(() => swings(page, 0)).toEqual(['backSpecial', 'standHeavy']);
  await ticks(page, 40);
  await expect(exchange(page)).toHaveText(/^Hot TakeDamage55/);

  for (const key of ['Digit2', 'Digit2']) await page.keyboard.press(key);
  await closeIn(page, 'KeyD');
  await page.keyboard.press('KeyI');
  await expect(exchange(page)).toHaveText(/^All-NighterDamage50Blocked5Advantage−/);
});

test("a tape's hit on the player is marked as damage taken", async ({ page }) => {
  await train(page);
  await button(page, 'Record').click();
  await closeIn(page, 'KeyA');
  await page.keyboard.press('KeyK');
  await expect(reading(page, 'Damage')).toHaveText('80');
  await button(page, 'Record').click();
  await expect(reading(page, 'Damage taken')).toHaveText('80');
  await expect(reading(page, 'Damage')).toHaveCount(0);
});

test('a press that waits for a step is cancelled by losing focus', async ({ page }) => {
  await train(page);
  for (const key of ['KeyP', 'KeyJ']) await page.keyboard.press(key);
  // Focusing a frame really does take the focus from the page's window.
  await page.evaluate(() => {
    const frame = document.body.appendChild(document.createElement('iframe'));
    frame.contentWindow.focus();
    window.focus();
    frame.remove();
  });
  await page.keyboard.press('KeyP');
  await ticks(page, 30);
  await page.keyboard.press('KeyK');
  await expect.poll(() => swings(page, 0)).toEqual(['standHeavy']);
});

test('a recording starts again at a reset, outlasts a dropped file, and is what Save gives', async ({
  page,
}) => {
  await train(page);
  await load(page, 'old.json', STILL_TAPE);
  await expect(news(page)).toContainText('Loaded');

  await button(page, 'Record').click();
  await page.keyboard.press('KeyJ');
  await expect.poll(() => swings(page, 1)).toEqual(['standLight']);
  await button(page, 'Reset').click();
  await expect(news(page)).toContainText('Recording again, from the reset.');
  await page.keyboard.press('KeyK');
  await expect.poll(() => swings(page, 1)).toEqual(['standLight', 'standHeavy']);
  await drop(page, STILL_TAPE);
  await expect(news(page)).toContainText('was not loaded. End the recording first.');

  const { changes } = JSON.parse(await save(page));
  const pressed = changes.flatMap(({ buttons = {} }) =>
    Object.keys(buttons).filter((name) => buttons[name]),
  );
  expect(pressed).toEqual(['heavy']);
  await expect(news(page)).toContainText('Recorded');
});

test('a recording that replaces a playing tape has the dummy from its first tick', async ({
  page,
}) => {
  await train(page);
  await load(page, 'old.json', STILL_TAPE);
  await expect(news(page)).toContainText('Loaded');
  await ticks(page, 5);

  // No frame comes between the click and the tap, as on a slow machine.
  await button(page, 'Record').evaluate(async (record) => {
    record.click();
    await Promise.resolve();
    for (const type of ['keydown', 'keyup']) {
      document.body.dispatchEvent(new KeyboardEvent(type, { code: 'KeyJ', bubbles: true }));
    }
  });
  await expect.poll(() => swings(page, 1)).toEqual(['standLight']);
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
    [Buffer.from('89504e470d0a1a0a', 'hex'), 'This is not a tape'],
    [String(saved).slice(0, 20), 'line 1'],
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

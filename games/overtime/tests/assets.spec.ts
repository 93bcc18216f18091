import { expect } from '@playwright/test';
import { administer, agree, inspect } from './support/admin.ts';
import { pixelTest, test } from './support/fixtures.ts';
import { button, frames, train } from './support/play.ts';

/** Colours that the built-in art has nowhere. */
const [GREEN, MAGENTA] = [
  [0, 255, 0],
  [255, 0, 255],
];

const slot = (page, name) => page.getByRole('region', { name, exact: true });

async function png(page, colour, width, height) {
  const url = await page.evaluate(
    ([colour, width, height]) => {
      const canvas = Object.assign(document.createElement('canvas'), { width, height });
      const context = Object.assign(canvas.getContext('2d'), { fillStyle: `rgb(${colour})` });
      context.fillRect(0, 0, width, height);
      return canvas.toDataURL();
    },
    [colour, width, height],
  );
  return Buffer.from(url.split(',')[1], 'base64');
}

/** A second of silence. */
function wav() {
  const header =
    '52494646641f000057415645666d74201000000001000100401f0000401f00000100080064617461401f0000';
  return Buffer.concat([Buffer.from(header, 'hex'), Buffer.alloc(8000, 128)]);
}

const file = (buffer) => ({ name: 'upload.png', mimeType: 'image/png', buffer });

async function upload(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await slot(page, name)
    .getByRole('button', { name: /Upload|Replace/ })
    .click();
  await (await chooser).setFiles(file(buffer));
}

/** How much of the first such canvas is exactly this colour. */
function share(page, selector, colour) {
  return page
    .locator(`${selector} canvas`)
    .first()
    .evaluate((canvas, colour) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) {
        if (colour.every((level, channel) => data[at + channel] === level)) count++;
      }
      return count / (data.length / 4);
    }, colour);
}

pixelTest(
  'an uploaded backdrop and portrait show in the game, which does without them',
  async ({ page, server, visitor }) => {
    await administer(page, server, 'Assets');
    const uploads = {
      'backdrop-open-plan': await png(page, GREEN, 800, 400),
      'portrait-intern': await png(page, MAGENTA, 64, 96),
    };
    for (const [name, buffer] of Object.entries(uploads)) await upload(page, name, buffer);
    await expect(slot(page, 'backdrop-open-plan').getByRole('img')).toHaveJSProperty(
      'naturalWidth',
      800,
    );
    await expect(slot(page, 'portrait-intern')).toContainText('64 × 96');
    await inspect(page, 'assets');

    const player = await visitor();
    await player.goto('/play/friend');
    await expect.poll(() => share(player, '.portrait', MAGENTA)).toBeGreaterThan(0.5);
    await expect.poll(() => share(player, '.scenery', GREEN)).toBeGreaterThan(0.9);

    // The fight starts while the images are still on their way, and takes them up when they come.
    const shown = async () => [
      (await share(player, '.stage', GREEN)) > 0.4,
      (await share(player, '.stage', MAGENTA)) > 0.002,
    ];
    const held = [];
    await player.route('**/api/assets/*', (route) => void held.push(route));
    await train(player);
    await expect.poll(() => held).toHaveLength(2);
    expect(await shown()).toEqual([false, false]);
    for (const route of held) await route.continue();
    await expect.poll(shown).toEqual([true, true]);
    if (process.env.SHOTS) await player.screenshot({ path: `${process.env.SHOTS}/fight.png` });

    await button(slot(page, 'backdrop-open-plan'), 'Remove').click();
    await agree(page, 'Remove');
    await expect(slot(page, 'backdrop-open-plan')).toContainText('Nothing uploaded');
    await player.unrouteAll();
    await train(player);
    await expect.poll(shown).toEqual([false, true]);

    await player.route('**/api/assets/*', (route) => route.fulfill({ body: 'not an image' }));
    await train(player);
    await frames(player, 5);
    expect(await shown()).toEqual([false, false]);
  },
);

test('a bad upload is refused in words, and a sound goes under any name', async ({
  page,
  server,
}) => {
  await administer(page, server, 'Assets');
  for (const [buffer, refusal] of [
    [Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), 'SVG is refused'],
    [await png(page, GREEN, 4097, 1), 'a side may be 4096'],
    [Buffer.alloc((4 << 20) + 1), 'larger than 4 MiB'],
    [wav(), 'The game expects an image here'],
  ]) {
    await upload(page, 'portrait-boss', buffer);
    await expect(slot(page, 'portrait-boss').getByRole('alert')).toContainText(refusal);
  }

  const form = slot(page, 'Upload under any name');
  await form.getByLabel('File').setInputFiles(file(wav()));
  await form.getByLabel('Name').fill('Lift Music');
  await button(form, 'Upload').click();
  await expect(form.getByRole('alert')).toContainText('lower-case letters, digits and hyphens');
  await form.getByLabel('Name').fill('lift-music');
  await button(form, 'Upload').click();
  await expect(slot(page, 'lift-music').locator('audio')).toHaveJSProperty('duration', 1);
  await inspect(page, 'assets-sound');
});

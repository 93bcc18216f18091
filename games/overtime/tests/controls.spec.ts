import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { plugIn } from './support/pads.ts';
import {
  button,
  fighter,
  fighting,
  heading,
  option,
  swings,
  ticks,
  train,
} from './support/play.ts';

const legend = (page) => page.getByRole('region', { name: 'Controls' });
const binding = (page, title) => page.getByRole('button', { name: title });
const news = (page) => page.getByRole('dialog', { name: 'Settings' }).getByRole('status');

test('a key is rebound, a clash is swapped, and both are remembered', async ({ page }) => {
  await page.goto('/');
  await button(page, 'Settings').click();
  for (const [title, key, said] of [
    ['Light (Key)', 'F5', /^F5 is kept/],
    ['Light (Key)', 'Escape', /^F5 is kept/],
    ['Light (Key)', 'KeyK', 'Light (Key) is now K. Heavy (Key) had it, and is now J.'],
    ['Special (Key)', 'KeyP', 'Special (Key) is now P.'],
    ['Jump (Key)', 'Space', 'Jump (Key) is now Space.'],
  ]) {
    await binding(page, title).click();
    await expect(news(page)).toContainText('Press a key');
    await page.keyboard.press(key);
    await expect(news(page)).toHaveText(said);
  }
  await button(page, 'Sound, motion').click();
  await page.getByRole('slider', { name: 'Volume' }).fill('25');

  await train(page);
  await expect(legend(page)).toContainText('MoveSpaceASDLightKHeavyJSpecialP');
  await page.keyboard.press('KeyK');
  await expect.poll(() => swings(page, 0)).toEqual(['standLight']);
  await ticks(page, 30);
  // P was the shortcut that pauses.
  await page.keyboard.press('KeyP');
  await expect.poll(() => swings(page, 0)).toEqual(['standLight', 'special']);

  await page.keyboard.press('Escape');
  await expect(page.getByRole('slider', { name: 'Volume' })).toHaveValue('25');
  await button(page, 'Settings').click();
  await button(page, 'Use the defaults').click();
  for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
  await expect(legend(page)).toContainText('MoveWASDLightJHeavyK');
  await page.keyboard.down('KeyW');
  await page.waitForFunction(() => probe.picture.fighters[0].y > 0);
});

test("the settings' tabs leave the close button clear at any width", async ({ page }) => {
  await page.goto('/');
  await button(page, 'Settings').click();
  for (const width of [667, 740, 844, 1280]) {
    await page.setViewportSize({ width, height: 480 });
    const tab = await button(page, 'Sound, motion').boundingBox();
    const close = await button(page, 'Close').boundingBox();
    expect.soft(tab.x + tab.width, `${width} wide`).toBeLessThanOrEqual(close.x);
  }
});

test('damaged storage falls back, and refused storage still takes a change', async ({ page }) => {
  await page.addInitScript(() => {
    localStorage['overtime.settings'] = '{"version":1,"keys":';
    localStorage['overtime.picks'] = '{"version":1,"fighter":"temp","opponent":"boss"}';
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await page.goto('/play/computer');
  await expect(option(page, 'You', 'The Intern')).toHaveAttribute('aria-pressed', 'true');
  await expect(option(page, 'Computer', 'The Boss')).toHaveAttribute('aria-pressed', 'true');
  await button(page, 'Settings').click();
  await binding(page, 'Light (Key): J').click();
  await page.keyboard.press('KeyQ');
  await expect(binding(page, 'Light (Key): Q')).toBeVisible();
});

test('a gamepad alone goes from the lobby to a fight, and rebinds itself there', async ({
  page,
}) => {
  await page.goto('/');
  await heading(page, 'Overtime').waitFor();
  const pad = await plugIn(page);
  await expect(page.getByText('Gamepad 1 connected')).toBeVisible();
  await pad.press('Down', 'Down', 'A');
  await expect(option(page, 'Player 1', 'The Intern')).toBeFocused();
  await pad.press('Right', 'A', 'A', 'A', 'A');
  await fighting(page);
  const { id, x } = await fighter(page, 0);
  expect(id).toBe('auditor');

  await pad.lean(-0.2);
  await ticks(page, 10);
  expect(await fighter(page, 0)).toMatchObject({ x });
  await pad.lean(-0.9);
  await expect.poll(async () => (await fighter(page, 0)).x).toBeLessThan(x);
  await pad.lean(0);
  await pad.press('X');
  await expect.poll(() => swings(page, 0)).toEqual(['standLight']);

  await pad.press('Start', 'Down', 'Down', 'A');
  await expect(button(page, 'Gamepads')).toBeFocused();
  await binding(page, 'Heavy (Gamepad 1)').focus();
  await pad.press('A', 'B');
  await expect(news(page)).toContainText('Heavy (Gamepad 1) is now B. Special (Gamepad 1) had it');
  await pad.press('B', 'Start');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await ticks(page, 30);
  await pad.press('B');
  await expect.poll(() => swings(page, 0)).toEqual(['standLight', 'standHeavy']);
});

test.describe('on a phone held sideways', () => {
  test.use({ viewport: { width: 667, height: 375 }, hasTouch: true, isMobile: true });

  async function middleOf(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  test('two thumbs play at once, and the buttons can be moved', async ({ page }) => {
    await train(page);
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      devtools.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map((point, id) => ({ ...point, id })),
      });
    const stick = () => middleOf(page.locator('.tickwright-stick'));
    const attack = (name) => middleOf(page.locator('.touch-area').getByText(name));

    const [centre, light] = [await stick(), await attack('Light')];
    const below = { x: centre.x, y: centre.y + 45 };
    await touch('touchStart', centre);
    await touch('touchMove', below);
    await expect.poll(() => fighter(page, 0)).toMatchObject({ stance: 'crouching' });
    await touch('touchStart', below, light);
    await expect.poll(() => swings(page, 0)).toEqual(['crouchLight']);
    await touch('touchEnd');
    await expect.poll(() => fighter(page, 0)).toMatchObject({ stance: 'standing', attack: null });

    for (const name of ['Menu', 'Settings', 'Light', 'Heavy']) await button(page, name).tap();
    await train(page);
    await page.touchscreen.tap(light.x, light.y);
    await expect.poll(() => swings(page, 0)).toEqual(['standHeavy']);

    await page.keyboard.press('KeyA');
    await expect(page.locator('.touch-area')).toBeHidden();
  });

  test('every control of the lobby, select and menus is on the screen', async ({ page }) => {
    async function expectToFit(scope) {
      await scope.getByRole('button').first().waitFor();
      for (const control of await scope.locator('a:visible, button:visible').all()) {
        await expect(control).toBeInViewport({ ratio: 0.98 });
      }
    }
    await page.goto('/');
    await expectToFit(page.getByRole('main'));
    await page.goto('/play/computer');
    await expectToFit(page.locator('.selecting'));
    await train(page);
    await expectToFit(page.locator('.office'));
    await button(page, 'Menu').tap();
    await expectToFit(page.getByRole('dialog'));
    await button(page, 'Settings').tap();
    for (const name of ['Keyboard', 'Gamepads', 'Touch']) {
      await button(page, name).tap();
      await expectToFit(page.getByRole('dialog', { name: 'Settings' }));
    }
  });
});

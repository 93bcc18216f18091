import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { button, fighting, train } from './support/play.ts';

const FINGERTIP_PX = 44;

/** Expects each of these to be wholly on the screen, and below the one before. */
async function expectStacked(page, selectors) {
  let bottom = 0;
  for (const selector of selectors) {
    await expect(page.locator(selector)).toBeInViewport({ ratio: 0.99 });
    const { y, height } = await page.locator(selector).boundingBox();
    expect(y, selector).toBeGreaterThanOrEqual(bottom);
    bottom = y + height;
  }
}

/** Expects every button to be high enough for a finger, and within the width of the screen. */
async function expectFingertipButtons(page) {
  for (const control of await page.locator(':is(.button, .choice button):visible').all()) {
    const { x, width, height } = await control.boundingBox();
    const label = await control.textContent();
    expect(Math.round(height), label).toBeGreaterThanOrEqual(FINGERTIP_PX);
    expect(x + width, label).toBeLessThanOrEqual(page.viewportSize().width);
  }
}

for (const viewport of [
  { width: 390, height: 720 },
  { width: 360, height: 560 },
]) {
  test.describe(`on a phone of ${viewport.width} by ${viewport.height}`, () => {
    test.use({ viewport, hasTouch: true, isMobile: true });

    test('training leaves the fight clear, and the move list shows its figures', async ({
      page,
    }) => {
      await train(page);
      await page.locator('.touch-area').getByText('Super').tap();
      await expect(page.locator('.readout')).toContainText('Damage');
      const parts = ['.toolbar', '.stage', '.history', '.readout', '.tickwright-touch-buttons'];
      await expectStacked(page, parts);
      await expectFingertipButtons(page);

      await button(page, 'Menu').tap();
      await button(page, 'Moves').tap();
      const cells = page.getByRole('row', { name: /^Quick Question/ }).getByRole('cell');
      await expect(cells).toHaveCount(8);
      for (const cell of await cells.all()) await expect(cell).toBeInViewport({ ratio: 0.99 });
      await button(page.getByRole('dialog', { name: 'Moves' }), 'Close').tap();
      await button(page, 'Settings').tap();
      await expect(button(page, 'Sound, motion')).toBeInViewport({ ratio: 0.99 });
      await expectFingertipButtons(page);
    });

    test('two on one screen have the whole width for the fight, and no keys', async ({ page }) => {
      await page.goto('/play/together');
      await expect(button(page, 'Fight')).toBeInViewport({ ratio: 0.99 });
      await expectFingertipButtons(page);
      await button(page, 'Fight').tap();
      await fighting(page);
      await expectStacked(page, ['.stage', '.tickwright-touch-buttons', 'footer']);
      expect(await page.locator('.stage').boundingBox()).toMatchObject({
        width: viewport.width,
        height: viewport.width * 0.75,
      });
      await expect(page.locator('kbd')).toHaveCount(0);
    });
  });
}

import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { accept, button, fighter, fighting, invite, swings, useSettings } from './support/play.ts';

/** The buttons held after each change since the last call. */
function changes(page) {
  return page.evaluate(() => window.probe.samples.splice(0));
}

test('a keyboard plays a seat', async ({ page }) => {
  await useSettings(page, { roundSeconds: 99, roundsToWin: 5 });
  await page.goto('/play/bot');
  await fighting(page);
  await changes(page);

  await test.step('keys are read by position, whatever the layout prints on them', async () => {
    const devtools = await page.context().newCDPSession(page);
    // On a French keyboard Q is where a US one has A, and the other way round.
    for (const [code, key] of [
      ['KeyQ', 'a'],
      ['KeyA', 'q'],
    ]) {
      await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', code, key });
      await devtools.send('Input.dispatchKeyEvent', { type: 'keyUp', code, key });
      expect(await changes(page)).toEqual(code === 'KeyA' ? [['left'], []] : []);
    }
  });

  await test.step('a button with two keys is held until both are up', async () => {
    await page.keyboard.down('KeyD');
    await page.keyboard.down('ArrowRight');
    await page.keyboard.up('KeyD');
    expect(await changes(page)).toEqual([['right']]);
    await page.keyboard.up('ArrowRight');
    expect(await changes(page)).toEqual([[]]);
  });

  await test.step('shortcuts and typing are not play, but a key let go in a field is released', async () => {
    await page.keyboard.press('Control+KeyA');
    await page.keyboard.down('KeyD');
    await button(page, 'Watch link').click();
    await page.getByRole('textbox', { name: 'Watch link' }).focus();
    await page.keyboard.press('KeyJ');
    await page.keyboard.up('KeyD');
    expect(await changes(page)).toEqual([['right'], []]);
  });

  await test.step('hiding the tab makes input neutral', async () => {
    await page.getByRole('textbox', { name: 'Watch link' }).blur();
    await page.keyboard.down('KeyS');
    // A browser under automation keeps every tab visible and focused, so the test says otherwise.
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    expect(await changes(page)).toEqual([['down'], []]);
  });
});

test('the other player sees a tap shorter than a frame, and a key let go by losing focus', async ({
  visitor,
}) => {
  const [page, guest] = [await visitor(), await visitor()];
  await accept(guest, await invite(page));
  await fighting(page, guest);

  await page.evaluate(() => {
    for (const type of ['keydown', 'keyup']) {
      document.body.dispatchEvent(new KeyboardEvent(type, { code: 'KeyJ', bubbles: true }));
    }
  });
  await expect.poll(() => swings(guest, 0)).toEqual(['standLight']);

  await page.keyboard.down('KeyS');
  await expect.poll(() => fighter(guest, 0)).toMatchObject({ stance: 'crouching' });
  // Focusing a frame really does take the focus from the page's window.
  await page.evaluate(() => {
    document.body.appendChild(document.createElement('iframe')).contentWindow.focus();
  });
  await expect.poll(() => fighter(guest, 0)).toMatchObject({ stance: 'standing' });
});

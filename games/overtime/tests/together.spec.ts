import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { mashUntil, menusUnlocked } from './support/menus.ts';
import { plugIn } from './support/pads.ts';
import { button, fighter, fighting, frames, heading, option, swings } from './support/play.ts';
import { probed } from './support/probe.ts';

const stances = async (page) => (await probed(page, 'picture')).fighters.map((it) => it.stance);

async function start(page) {
  await page.goto('/play/together');
  await option(page, 'Player 2', 'The Boss').click();
  await button(page, 'Fight').click();
  await fighting(page);
}

test('two share a keyboard, the menu holds the match, and a rematch follows the result', async ({
  page,
}) => {
  await start(page);
  await expect(page.getByRole('region', { name: 'Player 2 controls' })).toContainText('Light,');
  for (const key of ['KeyF', 'Period']) await page.keyboard.press(key);
  await expect.poll(() => swings(page, 0)).toEqual(['standLight']);
  await expect.poll(() => swings(page, 1)).toEqual(['standHeavy']);

  await page.keyboard.press('Escape');
  await expect(heading(page, 'Paused')).toBeVisible();
  await frames(page, 2);
  const tick = await probed(page, 'tick');
  await frames(page, 10);
  expect(await probed(page, 'tick')).toBe(tick);
  await page.keyboard.press('Enter');

  // Both rounds are run out on the clock at once, with player 1 a jab ahead in each.
  for (const round of [1, 2]) {
    await expect.poll(() => probed(page, 'picture')).toMatchObject({ round, phase: 'fight' });
    await expect(async () => {
      await page.keyboard.press('KeyD', { delay: 300 });
      await page.keyboard.press('KeyF', { delay: 100 });
      expect((await fighter(page, 1)).health).toBeLessThan(1000);
    }).toPass({ intervals: [0] });
    await page.evaluate(() => {
      const [match] = probe.offline;
      while (JSON.parse(match.frame()).picture.phase === 'fight') match.step();
      match.setPaused(false);
    });
  }
  await expect(heading(page, 'Player 1 wins')).toBeVisible();
  await expect(page.getByRole('listitem')).toHaveText([/1 match won2$/, /0 matches won0$/]);

  await menusUnlocked(page);
  await page.keyboard.press('Enter');
  await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 1, phase: 'fight' });
  expect(await fighter(page, 1)).toMatchObject({ id: 'boss', health: 1000 });
  expect(await page.evaluate(() => probe.offline.size)).toBe(1);
});

test("the move list has both players' keys", async ({ page }) => {
  await page.goto('/play/together');
  await button(page, 'Moves').click();
  await expect(page.getByRole('row', { name: /Quick Question/ })).toContainText('P1FP2,');
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('keys, a pad and a thumb that go on as the match ends choose nothing', async ({ page }) => {
    await start(page);
    const pad = await plugIn(page);
    // Two drawn rounds are run out on the clock, which leaves the last second of the match.
    await page.evaluate(() => {
      const [match] = probe.offline;
      const isNearlyOver = ({ round, phase, phaseProgress }) =>
        round === 2 && phase === 'outro' && phaseProgress > 0.6;
      while (!isNearlyOver(JSON.parse(match.frame()).picture)) {
        for (let step = 0; step < 20; step++) match.step();
      }
      match.setPaused(false);
    });
    await mashUntil(page, button(page, 'Rematch'), [
      () => pad.press('A'),
      () => pad.press('Right'),
      () => page.keyboard.press('Space'),
      () => page.keyboard.press('KeyD'),
    ]);
    await expect(heading(page, 'Draw')).toBeVisible();
    await expect(button(page, 'Rematch')).toBeFocused();
    await pad.press('A');
    await expect.poll(() => probed(page, 'picture')).toMatchObject({ round: 1 });
  });

  test("player 2's keys leave player 1 the touch controls", async ({ page }) => {
    await start(page);
    await page.locator('.stage').tap();
    await page.keyboard.press('Comma');
    await expect.poll(() => swings(page, 1)).toEqual(['standLight']);
    await expect(page.locator('.tickwright-stick')).toBeVisible();
    await page.keyboard.press('KeyF');
    await expect(page.locator('.tickwright-stick')).toBeHidden();
  });
});

test('unplugging one gamepad leaves the other on its seat', async ({ page }) => {
  await start(page);
  const [first, second] = [await plugIn(page, 0), await plugIn(page, 1)];
  await first.down('Down');
  await expect.poll(() => stances(page)).toEqual(['crouching', 'standing']);

  await first.unplug();
  await expect(page.getByText('Gamepad 1 unplugged')).toBeVisible();
  await second.down('Down');
  await expect.poll(() => stances(page)).toEqual(['standing', 'crouching']);
  await expect(page.getByRole('region', { name: 'Player 1 controls' })).toContainText('LightF');
  await expect(page.getByRole('region', { name: 'Player 2 controls' })).toContainText('LightX');

  await (await plugIn(page, 3)).down('Down');
  await expect.poll(() => stances(page)).toEqual(['crouching', 'crouching']);
});

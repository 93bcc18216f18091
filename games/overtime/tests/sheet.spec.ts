// `npx playwright test sheet` leaves a sheet of each fighter's moves in test-results/sheets.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { pixelTest } from './support/fixtures.ts';
import { loadStage } from './support/load-stage.ts';

pixelTest('every move in the tables is drawn where its boxes are', async ({ page }, info) => {
  await page.goto('/nowhere');
  await loadStage(page);
  const fighters = await page.evaluate(async () => {
    const rules = await stage.loadRules();
    return rules.data.fighters.map(({ id }) => ({
      id,
      sheet: stage.drawSheet(rules, id).toDataURL().split(',')[1],
      moves: stage.measureMoves(rules, id),
    }));
  });

  const folder = join(info.project.outputDir, 'sheets');
  await mkdir(folder, { recursive: true });
  expect(fighters.flatMap(({ moves }) => moves)).toHaveLength(36);
  for (const { id, sheet, moves } of fighters) {
    await writeFile(join(folder, `${id}.png`), sheet, 'base64');
    await writeFile(join(folder, `${id}.json`), JSON.stringify(moves, null, 2));
    for (const { move, isTossed, ...drawn } of moves) {
      const check = (measure) => expect.soft(drawn[measure], `${id}'s ${move}: ${measure}`);
      // About a fist's worth.
      check('areaInHitBox').toBeGreaterThan(500);
      // What is thrown leaves the hand inside its box, and covers the rest itself.
      if (!isTossed) check('shortOfHitBox').toBeLessThan(20);
      check('shareOfHurtBox').toBeGreaterThan(0.45);
      check('changeToStrike').toBeGreaterThan(0.25);
      check('changeToRecovery').toBeGreaterThan(0.1);
    }
  }
});

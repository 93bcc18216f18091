import { writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { limitFrameRate } from '../../../games/overtime/tests/support/drawing.ts';
import { test } from '../../../games/overtime/tests/support/publishing.ts';
import { SKIRMISH } from '../../../games/overtime/tests/support/server.ts';
import { shoot } from '../../../games/overtime/tests/support/shots.ts';
import { run, watchModule } from './support.ts';

test('a match is played through 150 ms and a kill -9 with no desync, and its replay seeks', async ({
  page,
  serve,
}, info) => {
  const server = await serve(SKIRMISH, []);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.addInitScript(limitFrameRate);
  await page.route('**/api/rooms', (route) => {
    const postData = { ...route.request().postDataJSON(), settings: { mode: 'ball', seconds: 25 } };
    return route.continue({ postData });
  });
  const playUntil = (tick) =>
    expect.poll(() => page.evaluate(() => window.drawn?.tick ?? 0)).toBeGreaterThan(tick);
  await page.goto(`${server.url}/play/bot?delay=150`);
  await page.evaluate(watchModule);
  await playUntil(30);
  await page.keyboard.down('KeyW');
  await expect
    .poll(() => page.evaluate(() => drawn.picture.ball.players[0].pose.y))
    .toBeLessThan(-3);
  await page.keyboard.up('KeyW');
  await page.keyboard.press('Space');
  await playUntil(400);
  await shoot(page, 'skirmish');

  await server.kill('SIGKILL');
  await server.start(SKIRMISH);
  await expect(page.locator('[data-phase=countdown]')).toBeVisible();
  await playUntil(1000);
  const { desyncs, rollbacks, pingMs, feed } = await page.evaluate(() => stats);
  expect({ desyncs, feed }).toEqual({ desyncs: 0, feed: 'inputs' });
  expect(rollbacks).toBeGreaterThan(50);
  expect(pingMs).toBeGreaterThan(130);
  const watch = page.getByRole('link', { name: 'Watch the replay' });
  await expect(watch).toBeVisible();
  expect(await page.evaluate(() => stats.desyncs)).toBe(0);

  const { items } = await (await fetch(`${server.url}/api/matches`)).json();
  const replay = await fetch(`${server.url}/api/matches/${items[0].id}/replay`);
  const file = info.outputPath('match.replay');
  await writeFile(file, await replay.bytes());
  expect(run('verify', file).files[0]).toMatchObject({ status: 'ok', ticks: 1500 });

  await watch.click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.evaluate(watchModule);
  for (const tick of [1400, 300, 1025]) {
    await page.getByRole('slider').fill(String(tick));
    await expect.poll(() => page.evaluate(() => window.drawn?.tick)).toBe(tick);
    // The ball is the world's first body.
    const { x, y } = run('inspect', file, '--tick', String(tick)).state.ball.world[0];
    const ball = await page.evaluate(() => drawn.picture.ball.ball);
    expect([ball.x, ball.y].map(Math.fround)).toEqual([x, y].map(Math.fround));
  }
  await shoot(page, 'skirmish-replay');
  expect(errors).toEqual([]);
});

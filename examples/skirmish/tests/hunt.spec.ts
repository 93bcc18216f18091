import { writeFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { limitFrameRate } from '../../../games/overtime/tests/support/drawing.ts';
import { test } from '../../../games/overtime/tests/support/publishing.ts';
import { SKIRMISH } from '../../../games/overtime/tests/support/server.ts';
import { shoot } from '../../../games/overtime/tests/support/shots.ts';
import { run, watchModule } from './support.ts';

/** Runs in the page. Notes the player's hunter on each frame, and what becomes of each own shot. */
async function watchHunter() {
  const { prototype } = (await import('/tickwright/rules.js')).OnlineClient;
  const { frame, pollEvent } = prototype;
  Object.assign(window, { mostSeen: 0, predictedShots: new Map() });
  prototype.frame = function () {
    const json = frame.call(this);
    const hunters = json ? JSON.parse(json).picture.hunt.hunters : [];
    window.own = hunters.find(({ seat }) => seat === 0);
    window.mostSeen = Math.max(mostSeen, hunters.length);
    return json;
  };
  prototype.pollEvent = function () {
    const json = pollEvent.call(this);
    const { id, status } = JSON.parse(json ?? '{}');
    if (status === 'predicted' || predictedShots.has(id)) predictedShots.set(id, status);
    return json;
  };
}

/** Runs in the page. Lets any earlier try end, presses a key, and times how long the hunter takes to move. */
async function msUntilMoved() {
  await new Promise((resolve) => setTimeout(resolve, 750));
  await new Promise(requestAnimationFrame);
  const { x } = own;
  const start = performance.now();
  const elapsed = () => performance.now() - start;
  // A jump is a respawn. A run covers 105 pixels in the time allowed.
  const hasRun = () => own.x > x && own.x < x + 150;
  window.dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyD' }));
  while (!hasRun() && elapsed() < 500) await new Promise(requestAnimationFrame);
  window.dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyD' }));
  return elapsed();
}

test('a hunt is played among 62 bots through 400 ms, is watched late, and replays whole', async ({
  page,
  context,
  serve,
}, info) => {
  const server = await serve(SKIRMISH, []);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack));
  await context.addInitScript(limitFrameRate);
  await page.setViewportSize({ width: 480, height: 360 });
  await page.route('**/api/rooms', (route) => {
    const asked = route.request().postDataJSON();
    const bots = Array(62).fill({ level: 0 });
    return route.continue({
      postData: { ...asked, bots, settings: { ...asked.settings, seconds: 50 } },
    });
  });
  await page.goto(server.url);
  await page.getByRole('link', { name: 'Hunt', exact: true }).click();
  await expect(page.getByText('Up to 64 in a maze')).toBeVisible();
  await shoot(page, 'hunt-home');

  await page.goto(`${server.url}/play/bot?delay=400`);
  await page.evaluate(watchModule);
  await page.evaluate(watchHunter);
  await page.getByRole('button', { name: 'Network' }).click();
  await expect.poll(() => page.evaluate(() => window.stats?.pingMs ?? 0)).toBeGreaterThan(380);
  // Only a prediction can beat the round trip. A try fails if the hunter happens to be down.
  await expect.poll(() => page.evaluate(msUntilMoved)).toBeLessThan(380);

  await page.mouse.move(240, 100);
  await page.mouse.down();
  await expect.poll(() => page.evaluate(() => own.aim)).toBeCloseTo(-Math.PI / 2, 1);
  const confirmed = () => [...predictedShots.values()].filter((it) => it === 'confirmed').length;
  await expect.poll(() => page.evaluate(confirmed)).toBeGreaterThan(3);
  await shoot(page, 'hunt');
  await page.mouse.up();

  // WebGL is drawn in software, so two pages at once must be small.
  await page.setViewportSize({ width: 240, height: 200 });
  const { items } = await (await fetch(`${server.url}/api/rooms`)).json();
  const spectator = await context.newPage();
  await spectator.setViewportSize({ width: 320, height: 240 });
  await spectator.goto(`${server.url}/watch/${items[0].id}`);
  await spectator.evaluate(watchModule);
  await spectator.getByRole('button', { name: 'Go on anyway' }).click();
  await expect(spectator.getByText('You are watching 10 seconds behind')).toBeVisible();

  const tickOf = (tab) => tab.evaluate(() => window.drawn?.tick ?? 0);
  await expect.poll(() => tickOf(spectator)).toBeGreaterThan(0);
  const ticksBehind = async () => (await tickOf(page)) - (await tickOf(spectator));
  await expect.poll(ticksBehind).toBeGreaterThan(9 * 60);
  expect(await spectator.evaluate(() => drawn.picture.hunt.hunters.length)).toBe(63);
  await shoot(spectator, 'hunt-watching');
  await spectator.close();
  await page.setViewportSize({ width: 480, height: 480 });

  const watch = page.getByRole('link', { name: 'Watch the replay' });
  await expect(watch).toBeVisible({ timeout: 60_000 });
  await expect(watch).toBeInViewport();
  await expect(page.getByRole('row', { name: '(you)' })).toBeVisible();
  await shoot(page, 'hunt-result');
  expect(await page.evaluate(() => stats.feed)).toBe('snapshots');
  expect(await page.evaluate(() => mostSeen)).toBeLessThan(16);

  const [match] = (await (await fetch(`${server.url}/api/matches`)).json()).items;
  expect(match.players).toHaveLength(63);
  const file = info.outputPath('match.replay');
  await writeFile(
    file,
    await (await fetch(`${server.url}/api/matches/${match.id}/replay`)).bytes(),
  );
  expect(run('verify', file).files[0]).toMatchObject({ status: 'ok', ticks: 3000 });

  await watch.click();
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.evaluate(watchModule);
  await page.getByRole('slider').fill('1500');
  await expect.poll(() => tickOf(page)).toBe(1500);
  expect(await page.evaluate(() => drawn.picture.hunt.hunters.length)).toBe(63);
  await shoot(page, 'hunt-replay');
  expect(errors).toEqual([]);
});

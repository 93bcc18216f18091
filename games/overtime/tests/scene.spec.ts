import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import { holdings, trackHoldings } from './support/holdings.ts';
import { loadStage } from './support/load-stage.ts';
import { fighting, heading, leave } from './support/play.ts';

/** Runs in the page: shows a match against the computer through a bridge that counts its use. */
async function showCountedFight() {
  const { Api, connect, keyboard, loadRules, mountFight } = window.stage;
  const match = connect(await loadRules(), {
    ...(await new Api().createRoom({ bots: [{ level: 2 }] })),
    feed: 'snapshots',
  });
  match.attach(keyboard({ light: ['KeyJ'] }));

  const count = { listeners: 0, calls: 0, draws: 0 };
  const bridge = Object.create(match, {
    status: { get: () => match.status },
    frame: {
      value() {
        count.draws++;
        return match.frame();
      },
    },
    on: {
      value(kind, listener) {
        count.listeners++;
        const stop = match.on(kind, (value) => {
          count.calls++;
          listener(value);
        });
        return () => {
          count.listeners--;
          stop();
        };
      },
    },
  });
  Object.assign(window, {
    match,
    count,
    fight: mountFight(document.querySelector('main'), bridge),
  });
}

test('after 20 restarts the scene hears and draws everything once, and then leaves nothing', async ({
  page,
}) => {
  await page.addInitScript(trackHoldings);
  await page.goto('/nowhere');
  await loadStage(page);
  const before = await holdings(page);

  await page.evaluate(showCountedFight);
  await fighting(page);
  expect(await holdings(page)).toEqual(
    expect.arrayContaining(['OnlineClient', 'WebSocket', 'setInterval', 'on keydown', 'canvas']),
  );

  const seen = await page.evaluate(async () => {
    const { game } = fight;
    const scene = game.scene.getScene('fight');
    const next = (emitter, name) => new Promise((resolve) => emitter.once(name, resolve));
    for (let restart = 0; restart < 20; restart++) {
      scene.scene.restart();
      await next(scene.events, 'create');
    }

    await next(game.events, 'postrender');
    Object.assign(count, { calls: 0, draws: 0 });
    const earlier = probe.events.length;
    let frames = 0;
    for (; probe.events.length < earlier + 3; frames++) await next(game.events, 'postrender');
    return { ...count, frames, events: probe.events.length - earlier };
  });
  expect(seen).toMatchObject({ listeners: 2, calls: seen.events, draws: seen.frames });

  await page.evaluate(() => fight.destroy());
  await expect.poll(() => page.evaluate(() => count.listeners)).toBe(0);
  await page.evaluate(() => match.close());
  await expect.poll(() => holdings(page)).toEqual(before);
});

test('a scene destroyed before it has started leaves nothing', async ({ page }) => {
  await page.addInitScript(trackHoldings);
  await page.goto('/nowhere');
  await loadStage(page);
  const before = await holdings(page);

  await page.evaluate(`(${showCountedFight})().then(() => {
    fight.destroy();
    match.close();
    return new Promise((resolve) => fight.game.events.once('destroy', () => resolve()));
  })`);
  await expect.poll(() => holdings(page)).toEqual(before);
  expect(await page.evaluate(() => count.listeners)).toBe(0);
});

test('going back to the lobby leaves nothing of a match', async ({ page }) => {
  await page.addInitScript(trackHoldings);
  await page.goto('/');
  // Playwright adds listeners of its own the first time it looks for an element.
  await heading(page, 'Overtime').click();
  const before = await holdings(page);

  await page.getByRole('link', { name: 'Quick fight' }).click();
  await fighting(page);
  await leave(page);
  await expect.poll(() => holdings(page)).toEqual(before);
});

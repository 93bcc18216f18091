import { expect } from '@playwright/test';
import { pixelTest, test } from './support/fixtures.ts';
import { loadStage } from './support/load-stage.ts';

/** Runs in the page: shows a paused training match, with the fighters toe to toe. */
async function showRehearsal(options) {
  const { loadRules, mountFight, rehearsal } = window.stage;
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style = 'position: fixed; inset: 0';
  const { match, hold, approach } = rehearsal(await loadRules(), ['intern', 'boss']);
  approach();
  const fight = mountFight(parent, match, options);
  const drawn = () => new Promise((resolve) => fight.game.events.once('postrender', resolve));
  await drawn();
  await drawn();

  /** Plays a heavy kick up to the tick on which it lands. */
  const kick = () => {
    hold([], (me, { fighters }) => me.action === 'free' && fighters[1].action === 'free');
    approach();
    hold(['heavy'], (_, { hitstop }) => hitstop);
    return drawn();
  };
  /** The pixels of a part of the picture, given in shares of its width and height. */
  const pixels = (left, top, width, height) => {
    const { canvas, context } = fight.game;
    const [w, h] = [canvas.width, canvas.height];
    return context.getImageData(left * w, top * h, width * w, height * h).data;
  };
  Object.assign(window, { fight, hold, drawn, kick, pixels });
}

async function rehearse(page, options) {
  await page.goto('/nowhere');
  await loadStage(page);
  await page.evaluate(showRehearsal, options);
}

pixelTest('reduced motion takes the shake and the flash out of a hit', async ({ page }) => {
  await rehearse(page, { reducedMotion: true });
  const look = (reducedMotion) =>
    page.evaluate(async (reducedMotion) => {
      // The camera has time to come to rest in the corner, where it cannot pan.
      fight.set({ reducedMotion });
      hold(['right'], (_, { fighters }) => fighters[1].x >= 720_000);
      for (let wait = 0; wait < 3; wait++) await kick();
      const white = pixels(0, 0.3, 1, 0.7).filter(
        (_, at, all) => at % 4 === 0 && all[at] + all[at + 1] + all[at + 2] === 765,
      );
      const floor = pixels(0, 0.8, 0.15, 0.2);
      hold([], () => true);
      await drawn();
      const moved = pixels(0, 0.8, 0.15, 0.2).filter(
        (value, at) => Math.abs(value - floor[at]) > 8,
      );
      return { white: white.length, moved: moved.length };
    }, reducedMotion);

  const [calm, lively] = [await look(true), await look(false)];
  expect(calm.moved).toBe(0);
  expect(lively.moved).toBeGreaterThan(100);
  expect(lively.white).toBeGreaterThan(calm.white * 3);
});

pixelTest('boxes come and go while a fight is shown', async ({ page }) => {
  await rehearse(page, {});
  const [before, shown, after] = await page.evaluate(async () => {
    const pictures = [];
    for (const boxes of [false, true, false]) {
      fight.set({ boxes });
      await drawn();
      pictures.push(pixels(0, 0.3, 1, 0.5).reduce((sum, value) => sum + value));
    }
    return pictures;
  });
  expect(shown).not.toBe(before);
  expect(after).toBe(before);
});

test('the canvas has a pixel for each of the screen, at any size and density', async ({ page }) => {
  await rehearse(page, {});
  const devtools = await page.context().newCDPSession(page);
  for (const [width, height, deviceScaleFactor] of [
    [844, 390, 2],
    [844, 390, 1],
    [800, 600, 1],
  ]) {
    await devtools.send('Emulation.setDeviceMetricsOverride', {
      width,
      height,
      deviceScaleFactor,
      mobile: false,
    });
    await expect
      .poll(() => page.evaluate(() => [fight.game.canvas.width, fight.game.canvas.height]))
      .toEqual([width * deviceScaleFactor, height * deviceScaleFactor]);
    expect(await page.evaluate(() => fight.game.canvas.clientWidth)).toBe(width);
  }
});

test('a fight is heard only after a gesture, and not at volume 0', async ({ page }) => {
  await page.addInitScript(() => {
    window.heard = { contexts: 0, tones: 0, hasGestured: false };
    // Playwright's own scripts count as gestures, so only a real key may here.
    addEventListener('keydown', () => Object.assign(heard, { hasGestured: true }));
    Object.defineProperty(UserActivation.prototype, 'hasBeenActive', {
      get: () => heard.hasGestured,
    });
    const counted = (Real, key) =>
      new Proxy(Real, { construct: (_, args) => ++heard[key] && new Real(...args) });
    window.AudioContext = counted(AudioContext, 'contexts');
    window.OscillatorNode = counted(OscillatorNode, 'tones');
  });
  await rehearse(page, { volume: 1 });
  const kicked = (volume) =>
    page.evaluate(async (volume) => {
      fight.set({ volume });
      await kick();
      return heard;
    }, volume);

  expect(await kicked(1)).toMatchObject({ contexts: 0, tones: 0 });
  await page.keyboard.press('KeyJ');
  expect(await kicked(0)).toMatchObject({ contexts: 0, tones: 0 });
  await expect.poll(async () => (await kicked(1)).tones).toBeGreaterThan(0);
  expect(await kicked(1)).toMatchObject({ contexts: 1 });
});

test('every sound can be heard, dies away, and does not clip', async ({ page }) => {
  await page.goto('/nowhere');
  await loadStage(page);
  const sounds = await page.evaluate(() =>
    Promise.all(
      Object.entries(stage.RECIPES).map(async ([name, voices]) => {
        const context = new OfflineAudioContext(1, 22_050 * 3, 22_050);
        const synthesiser = new stage.Synthesiser(context);
        // A new limiter takes a moment to open, and would hide how loud the sound is.
        context.suspend(0.5).then(() => {
          synthesiser.play(voices, 1, 0);
          context.resume();
        });
        const samples = (await context.startRendering()).getChannelData(0);
        const peak = (part) => part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
        return { name, peak: peak(samples), tail: peak(samples.slice(-1000)) };
      }),
    ),
  );
  for (const { name, peak, tail } of sounds) {
    expect.soft(peak, name).toBeGreaterThan(0.03);
    expect.soft(peak, name).toBeLessThan(1);
    expect.soft(tail, name).toBe(0);
  }
});

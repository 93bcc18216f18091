import { test as base, expect } from '@playwright/test';
import { WITHOUT_GPU } from '../../../../games/overtime/tests/support/drawing.ts';
import { bundle } from '../bundle.ts';

/** Allows no inline style or script and no `eval`. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const HTML = `<!doctype html>
<title>Test game</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<canvas width="320" height="180"></canvas>
<script type="module" src="/page.js"></script>`;

export const test = base.extend({
  launchOptions: WITHOUT_GPU,

  client: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
    async ({}, use) => use(await bundle('*')),
    { scope: 'worker' },
  ],

  /**
   * Opens a browser profile in which every page is a bare canvas under a strict content security
   * policy, and runs `main(client, argument)`. An uncaught error or a breach of it fails the test.
   */
  visit: async ({ browser, client }, use) => {
    const contexts = [];
    const errors = [];
    await use(async (url, main, { argument, ...options } = {}) => {
      const context = await browser.newContext({ baseURL: new URL(url).origin, ...options });
      contexts.push(context);
      // A page that a route answers comes from no address, so its own server counts as local network.
      await context.grantPermissions(['local-network-access']);
      context.on('weberror', (error) => errors.push(error.error().stack));
      context.on('console', (message) => {
        if (message.text().includes('Content Security Policy')) errors.push(message.text());
      });
      const scripts = {
        '/client.js': client,
        '/page.js': `import * as client from '/client.js'; (${main})(client, ${JSON.stringify(argument)});`,
      };
      await context.route(/.*/, (route) => {
        const body = scripts[new URL(route.request().url()).pathname];
        if (body !== undefined) return route.fulfill({ body, contentType: 'text/javascript' });
        if (!route.request().isNavigationRequest()) return route.fallback();
        const headers = { 'content-security-policy': POLICY };
        return route.fulfill({ body: HTML, contentType: 'text/html', headers });
      });
      await context.addInitScript(simulatePad);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
});

/** Gives the page `pressPad(...buttons)`, which plugs a pad in and taps each in turn. */
function simulatePad() {
  const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
  const pads = [];
  navigator.getGamepads = () => pads;
  const indices = { south: 0, east: 1, up: 12, down: 13, left: 14, right: 15 };
  const frame = () => new Promise(requestAnimationFrame);
  window.pressPad = async (...names) => {
    if (pads.length === 0) {
      pads.push({ index: 0, id: 'Pad', connected: true, buttons, axes: [0, 0, 0, 0] });
      window.dispatchEvent(new Event('gamepadconnected'));
    }
    for (const name of names) {
      for (const pressed of [true, false]) {
        buttons[indices[name]] = { pressed, value: Number(pressed) };
        await frame().then(frame);
      }
    }
  };
}

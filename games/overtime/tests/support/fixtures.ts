import { test as base, expect } from '@playwright/test';
import { limitFrameRate, skipPainting, WITHOUT_GPU } from './drawing.ts';
import { installProbe } from './probe.ts';
import { startRelay } from './relay.ts';
import { OVERTIME, startServer } from './server.ts';

export const test = base.extend({
  launchOptions: WITHOUT_GPU,

  serverFlags: [[], { option: true }],
  binary: [OVERTIME, { option: true }],
  /** Whether canvases get their pixels. A test that reads them, or takes pictures, turns it on. */
  paints: [process.env.SHOTS !== undefined, { option: true }],

  /** A server of this test's own. */
  server: async ({ binary, serverFlags }, use, info) => {
    const server = await startServer(binary, serverFlags);
    await use(server);
    await server.stop();
    if (info.status !== info.expectedStatus) await info.attach('server log', { body: server.log });
  },

  relay: async ({ server }, use) => {
    const relay = await startRelay(server.url);
    await use(relay);
    relay.stop();
  },

  /** Opens a page in a browser profile of its own. An uncaught error in it fails the test. */
  visitor: async ({ browser, server, paints }, use) => {
    const contexts = [];
    const errors = [];
    await use(async () => {
      const context = await browser.newContext({ baseURL: server.url });
      contexts.push(context);
      context.on('weberror', (error) => errors.push(error.error().stack));
      await installProbe(context);
      await context.addInitScript(limitFrameRate);
      if (!paints) await context.addInitScript(skipPainting);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },

  page: async ({ visitor }, use) => use(await visitor()),
});

/** A test that reads the pixels of a canvas. */
export const pixelTest = test.extend({ paints: true });

/** A test that stalls its relay. Datagrams would go round that, if the page had moved to them. */
export const socketTest = test.extend({ serverFlags: ['--webtransport=off'] });

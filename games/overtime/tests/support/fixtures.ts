import { test as base, expect } from '@playwright/test';
import { installProbe } from './probe.ts';
import { startRelay } from './relay.ts';
import { OVERTIME, startServer } from './server.ts';

export const test = base.extend({
  // The game needs no WebGL, and emulating a graphics card is far slower than doing without.
  launchOptions: [
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: [...launchOptions.args, '--disable-gpu'] }),
    { scope: 'worker' },
  ],

  serverFlags: [[], { option: true }],
  binary: [OVERTIME, { option: true }],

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
  visitor: async ({ browser, server }, use) => {
    const [contexts, errors] = [[], []];
    await use(async () => {
      const context = await browser.newContext({ baseURL: server.url });
      contexts.push(context);
      context.on('weberror', (error) => errors.push(error.error().stack));
      await installProbe(context);
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },

  page: async ({ visitor }, use) => use(await visitor()),
});

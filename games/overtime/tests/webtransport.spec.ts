import { expect } from '@playwright/test';
import { administer } from './support/admin.ts';
import { test as base } from './support/fixtures.ts';
import {
  accept,
  expectToWalk,
  fighter,
  fighting,
  firstSeatWins,
  invite,
  kick,
  kickToTheEnd,
  useSettings,
} from './support/play.ts';
import { probed, stats } from './support/probe.ts';
import { shoot } from './support/shots.ts';
import { startUdpRelay } from './support/udp-relay.ts';

const AT_ONCE = '?transport=webtransport';

/** A test whose server's UDP goes through a relay. */
const relayed = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from the pattern.
  udp: async ({}, use) => {
    const udp = await startUdpRelay();
    await use(udp);
    udp.stop();
  },
  serverFlags: ({ udp }, use) => use(udp.flags),
  server: ({ server, udp }, use) => use(Object.assign(udp, { server }).server),
});

async function expectTransport(transport, ...pages) {
  for (const page of pages) {
    await expect.poll(async () => (await stats(page)).transport).toBe(transport);
  }
}

/** Starts a match over WebTransport, and gives its two pages and the sockets that they open. */
async function duel(visitor, home = '') {
  const [host, guest] = [await visitor(), await visitor()];
  const sockets = [];
  for (const page of [host, guest]) {
    page.on('websocket', (socket) => {
      if (!socket.url().includes('/api/rooms/')) return;
      const seen = { frames: 0 };
      sockets.push(seen);
      socket.on('framereceived', () => seen.frames++);
    });
  }
  await useSettings(host, { roundSeconds: 99, roundsToWin: 1 });
  await accept(guest, (await invite(host, `${home}/${AT_ONCE}`)) + AT_ONCE);
  await fighting(host, guest);
  await expectTransport('webtransport', host, guest);
  return { host, guest, sockets };
}

async function expectOneEnding(host, guest) {
  for (const page of [host, guest]) {
    await expect(await firstSeatWins(page)).toBeVisible();
    await expect.poll(() => probed(page, 'picture')).toMatchObject({ phase: 'over' });
    expect(await stats(page)).toMatchObject({ desyncs: 0, droppedTaps: 0 });
  }
  expect(await probed(guest, 'picture')).toEqual(await probed(host, 'picture'));
}

base('a whole match is played over WebTransport, with no set-up', async ({ visitor, server }) => {
  base.slow();
  const { host, guest, sockets } = await duel(
    visitor,
    server.url.replace('127.0.0.1', 'localhost'),
  );
  await kickToTheEnd(host);
  await expectOneEnding(host, guest);
  // A page that is held up answers late, and the socket then carries some messages too.
  expect(sockets[1].frames).toBeLessThan((await stats(guest)).messagesDown / 2);
});

relayed('a match goes on to its end when UDP is cut halfway', async ({ visitor, udp }) => {
  relayed.slow();
  const { host, guest, sockets } = await duel(visitor);
  await expect(async () => {
    await kick(host);
    expect((await fighter(guest, 1)).health).toBeLessThan(600);
  }).toPass({ intervals: [0] });

  udp.loseOneIn = 1;
  await kickToTheEnd(host);
  await expectOneEnding(host, guest);
  await expectTransport('websocket', host, guest);
  expect(sockets).toHaveLength(2);
});

relayed(
  'the overlay and the console show the transport and the loss',
  async ({ visitor, server, udp }) => {
    const [page, admin] = [await visitor(), await visitor()];
    udp.loseOneIn = 7;
    await useSettings(page, { roundSeconds: 99 });
    await page.goto(`/play/bot${AT_ONCE}`);
    await fighting(page);
    await page.keyboard.press('KeyN');
    const figure = (name) => page.locator(`dt:text-is("${name}") + dd`);
    await expect(figure('Transport')).toHaveText('WebTransport');
    await expect(figure('Loss')).toHaveText(/^([5-9]|\d\d)\.\d%$/);
    await shoot(page, 'webtransport-overlay');

    await administer(admin, server, 'Rooms');
    const [room] = (await probed(page, 'room')).matchId.split('-');
    await admin.getByRole('link', { name: room }).click();
    await expect(admin.getByRole('row').filter({ hasText: 'WebTransport' })).toContainText(
      /[1-9]\S* %/,
    );
    await shoot(admin, 'webtransport-console');
  },
);

relayed(
  'by default a page moves to WebTransport once its socket stalls, and again after a restart',
  async ({ page, server, relay }) => {
    await useSettings(page, { roundSeconds: 99 });
    await page.goto(`${relay.url}/play/bot`);
    await fighting(page);
    await expect(async () => {
      relay.stall();
      await page.waitForTimeout(700);
      relay.mend();
      await page.waitForTimeout(500);
      expect((await stats(page)).transport).toBe('webtransport');
    }).toPass({ intervals: [0] });

    await server.kill('SIGKILL');
    await expectTransport('websocket', page);
    await server.start();
    await expectTransport('webtransport', page);
  },
);

relayed('a browser or a network with no WebTransport just plays', async ({ visitor, udp }) => {
  udp.loseOneIn = 1;
  const [host, guest] = [await visitor(), await visitor()];
  await guest.addInitScript(() => delete window.WebTransport);
  await accept(guest, (await invite(host, `/${AT_ONCE}`)) + AT_ONCE);
  await fighting(host, guest);
  await expectToWalk(host, 'KeyD', 0, guest);
  await expectToWalk(guest, 'KeyD', 1, host);
  await expectTransport('websocket', host, guest);
});

import { expect } from '@playwright/test';
import { test } from './support/fixtures.ts';
import {
  accept,
  button,
  fighter,
  fighting,
  heading,
  invite,
  kick,
  kickToTheEnd,
  useSettings,
} from './support/play.ts';
import { probed } from './support/probe.ts';
import { drop, playhead, simulate, timeline } from './support/replays.ts';
import { REBALANCED } from './support/server.ts';

const replayLink = (page) => page.getByRole('link', { name: 'Watch the replay' });

test('a match is finished across a kill -9, and its replay opens and seeks', async ({
  visitor,
  server,
  relay,
}) => {
  test.slow();
  const [host, guest] = [await visitor(), await visitor()];
  await useSettings(host, { roundSeconds: 99, roundsToWin: 1 });
  await accept(guest, (await invite(host)).replace(server.url, relay.url));
  await fighting(host, guest);
  await expect(async () => {
    await kick(host);
    expect((await fighter(guest, 1)).health).toBeLessThan(800);
  }).toPass({ intervals: [0] });
  const { matchId, epoch } = await probed(host, 'room');

  await server.kill('SIGKILL');
  relay.cut();
  await expect(host.getByRole('status')).toHaveText('Connection lost. Reconnecting');
  await server.start();
  await expect(heading(host, 'Waiting for everyone')).toBeVisible();
  await expect(host.getByRole('listitem')).toHaveText([/Back$/, /On the way$/]);
  relay.mend();
  await expect(host.getByText('Back to work in')).toBeVisible();
  for (const page of [host, guest]) {
    await expect
      .poll(() => probed(page, 'room'))
      .toMatchObject({ matchId, epoch: epoch + 1, phase: 'playing' });
  }
  expect((await fighter(guest, 1)).health).toBeLessThan(1000);

  await kickToTheEnd(host);
  await expect(host.getByText('You won')).toBeVisible();
  await expect(guest.getByText('You lost')).toBeVisible();
  await expect.poll(() => probed(host, 'picture')).toMatchObject({ phase: 'over' });
  const ending = await probed(host, 'picture');

  await replayLink(host).click();
  await expect(host).toHaveURL(`/replay/${matchId}`);
  await timeline(host).press('End');
  await expect(host.getByRole('status')).toHaveText(/^Guest \w{4} wins, 1–0$/);
  await expect.poll(() => probed(host, 'picture')).toEqual(ending);
  await button(host, 'Knockout in round 1').click();
  await expect.poll(() => probed(host, 'picture')).toMatchObject({ phase: 'outro' });

  await button(host, 'Link to tick').click();
  await guest.goto(await host.getByRole('textbox', { name: 'Link to tick' }).inputValue());
  await expect.poll(() => probed(guest, 'picture')).toEqual(await probed(host, 'picture'));
  expect(await playhead(guest)).toBe(await playhead(host));
});

test('a result is not shown as final until it is stored', async ({ page }) => {
  await useSettings(page, { roundSeconds: 5, roundsToWin: 1 });
  await page.goto('/play/bot');
  await fighting(page);
  await page.evaluate(() => {
    const [client] = probe.clients;
    const poll = client.pollStatus.bind(client);
    client.pollStatus = () => {
      const status = poll();
      if (!status?.includes('"stored":true')) return status;
      window.store = () => {
        client.pollStatus = () => {
          client.pollStatus = poll;
          return status;
        };
      };
      return status.replace('"stored":true', '"stored":false');
    };
  });
  await page.waitForFunction(() => window.store);
  await expect(page.getByText('Not final yet')).toBeVisible();
  await expect(replayLink(page)).toBeHidden();

  await page.evaluate(() => window.store());
  await expect(replayLink(page)).toBeVisible();
  await expect(page.getByText('Not final yet')).toBeHidden();

  await button(page, 'Back to the lobby').click();
  await page
    .getByRole('region', { name: 'Recent matches' })
    .getByText(/^Guest \w{4} v/)
    .click();
  await expect.poll(() => playhead(page)).toBeGreaterThan(0);
});

test.describe('when the rules change', () => {
  test.use({ binary: REBALANCED });

  /** Expects the match that one side kick won, which the current rules would never play. */
  async function expectOldMatch(page) {
    await button(page, 'Pause').click();
    await button(page, 'Knockout in round 1').click();
    await expect.poll(() => fighter(page, 1)).toMatchObject({ health: 0 });
    expect((await probed(page, 'timeline')).filter(({ event }) => event.hit)).toHaveLength(1);
    await timeline(page).press('End');
    await expect(page.getByRole('status')).toHaveText(/^(Guest \w{4}|Player 1) wins, 1–0$/);
  }

  test('an old replay plays in its own viewer, by id and as a file', async ({
    visitor,
    server,
  }) => {
    const [host, guest] = [await visitor(), await visitor()];
    await useSettings(host, { roundSeconds: 99, roundsToWin: 1 });
    await accept(guest, await invite(host));
    await fighting(host, guest);
    await kickToTheEnd(host);
    const path = await replayLink(host).getAttribute('href');
    for (const page of [host, guest]) await page.close();
    await server.kill('SIGTERM');
    await server.start();

    const page = await visitor();
    const script = () => page.locator('script[src]').first().getAttribute('src');
    await page.goto(path);
    await expectOldMatch(page);
    const oldScript = await script();

    await page.getByRole('link', { name: 'Overtime' }).click();
    await page.getByRole('link', { name: 'Open a replay file' }).click();
    await heading(page, 'Open a replay').waitFor();
    expect(await script()).not.toBe(oldScript);
    const file = await page.request.get(`/api/matches/${path.split('/').at(-1)}/replay`);
    await drop(page, await file.body());
    await expect(page).toHaveURL(/\/replay\?rules=overtime-/);
    await expectOldMatch(page);
    expect(await script()).toBe(oldScript);

    await drop(page, simulate());
    await expect(page).toHaveURL('/replay?handed');
    await expect(button(page, 'Round 2')).toBeVisible();
  });

  test('a running match is no contest, and its replay is kept', async ({ page, server }) => {
    await page.goto('/play/bot');
    await fighting(page);
    await server.kill('SIGTERM');
    await server.start();
    await expect(heading(page, 'No contest')).toBeVisible();

    await replayLink(page).click();
    await timeline(page).press('End');
    await expect(page.getByRole('status')).toHaveText(/^No contest\. The server could not/);
    expect(await playhead(page)).toBeGreaterThan(60);
  });
});

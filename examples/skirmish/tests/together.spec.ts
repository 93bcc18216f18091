import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { limitFrameRate } from '../../../games/overtime/tests/support/drawing.ts';
import { test as base } from '../../../games/overtime/tests/support/publishing.ts';
import { SKIRMISH } from '../../../games/overtime/tests/support/server.ts';
import { shoot } from '../../../games/overtime/tests/support/shots.ts';
import { watchModule } from './support.ts';

const test = base.extend({
  server: async ({ serve }, use) => use(await serve(SKIRMISH, [], { RANKED_SECONDS: '30' })),
  /** Opens the game in a browser of its own, as a guest or else registered under a name. */
  visitor: async ({ browser, server, afterwards }, use) => {
    const errors = [];
    await use(async (name) => {
      const viewport = { width: 420, height: 400 };
      const context = await browser.newContext({ baseURL: server.url, viewport });
      afterwards(() => context.close());
      context.on('weberror', (error) => errors.push(error.error().stack));
      await context.addInitScript(limitFrameRate);
      const page = await context.newPage();
      // The home page's own match would take a processor.
      await page.emulateMedia({ reducedMotion: 'reduce' });
      if (name === undefined) return page;
      await page.goto('/account');
      await button(page, 'Register').click();
      await page.getByLabel('Name').fill(name);
      await page.getByLabel('Password').fill('correct horse');
      await page.keyboard.press('Enter');
      await expect(heading(page, name)).toBeVisible();
      return page;
    });
    expect(errors).toEqual([]);
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const link = (page, name) => page.getByRole('link', { name, exact: true });
const heading = (page, name) => page.getByRole('heading', { name, exact: true });
const log = (page) => page.getByRole('log');
const invitation = (page) => page.getByLabel('Invitation link').inputValue();

async function say(page, text) {
  await page.getByLabel('Message').fill(text);
  await page.getByLabel('Message').press('Enter');
}

async function playing(...pages) {
  for (const page of pages) await expect(page.locator('[data-phase=playing]')).toBeVisible();
}

async function leaveMatch(page) {
  await button(page, 'Leave').first().click();
  await button(page, 'Leave the match').click();
  await expect(link(page, 'Ranked ball')).toBeVisible();
}

/** The players on the pitch, as this page draws them. */
async function figures(page) {
  await page.evaluate(watchModule);
  await page.waitForFunction(() => window.drawn);
  return page.evaluate(() => drawn.picture.ball.players);
}

test('two friends form a party, beat two strangers, and wear what their coins buy', async ({
  visitor,
}) => {
  test.setTimeout(240_000);
  const [ada, bo] = [await visitor('Ada'), await visitor('Bo')];
  const strangers = [await visitor(), await visitor()];
  await ada.goto('/');
  await expect(button(ada, 'Buy a crown: 30')).toBeDisabled();
  await shoot(ada, 'together-home');
  await button(ada, 'Make a party').click();
  await bo.goto(await invitation(ada));
  await expect(ada.locator('[data-screen=party] li')).toHaveText([/Ada.*Leader/, /Bo/]);
  await say(bo, '<b>مرحبا</b> 世界');
  await expect(log(ada)).toHaveText('Bo <b>مرحبا</b> 世界');
  await bo.reload();
  await expect(log(bo)).toContainText('世界');
  await shoot(ada, 'together-party');

  const polls = [];
  ada.on('request', (it) => /\/api\/queue(\?|$)/.test(it.url()) && polls.push(it.method()));
  await link(ada, 'Ranked ball').click();
  await expect(bo.getByText('Ball · A party of 2')).toBeVisible();
  await expect(ada.getByText(/^0:0[5-9]$|^0:[1-5]\d$/)).toBeVisible();
  // On a busy machine the socket may be slow once or twice, but the page does not ask each second.
  expect(polls.length).toBeLessThan(4);
  await shoot(bo, 'together-queue');
  for (const stranger of strangers) await stranger.goto('/ranked/ball');
  await playing(ada, bo, ...strangers);
  await Promise.all(strangers.map(leaveMatch));

  await button(ada, 'Chat').click();
  await ada.getByLabel('Say to').selectOption('Team');
  await say(ada, 'go left');
  await expect(button(bo, 'Chat (1)')).toBeVisible();
  await shoot(bo, 'together-toast');
  for (const friend of [ada, bo]) {
    await expect(heading(friend, 'You win by forfeit')).toBeVisible();
    await expect(friend.getByText('Your rating is now 1617 (+117).')).toBeVisible();
    await expect(friend.getByText('You now have 30 coins.')).toBeVisible();
  }
  await expect(ada.locator('tbody').first()).toContainText(/Team \d.*(Ada.*Bo|Bo.*Ada)/);
  await expect(ada.locator('tbody').last()).toContainText(/Guest.*Kicks 0 · Rating 1382 \(−118\)/);
  await shoot(ada, 'together-result');

  await bo.goto('/');
  await button(bo, 'Buy a crown: 30').click();
  await expect(button(bo, 'Wearing the crown')).toBeVisible();
  await expect(bo.getByText('You have 0 coins.')).toBeVisible();
  await shoot(bo, 'together-shop');
  // This time the match is made as soon as Bo has followed.
  for (const stranger of strangers) await stranger.goto('/ranked/ball');
  const spareTab = await bo.context().newPage();
  await spareTab.addInitScript(() => Object.defineProperty(document, 'hidden', { value: true }));
  await spareTab.goto('/leaderboard');
  await link(ada, 'Play again').click();
  await playing(ada, bo, ...strangers);
  await expect(heading(spareTab, 'Leaderboard')).toBeVisible();
  const looks = (await figures(strangers[0])).map(({ look }) => look);
  expect(looks.filter(Boolean)).toEqual(['crown']);
  await shoot(strangers[0], 'together-crown');

  await ada.goto('/leaderboard');
  await expect(ada.getByRole('row', { name: /Ada \(you\) 1617/ })).toBeVisible();
  await shoot(ada, 'together-leaderboard');
  await link(ada, 'Bo').click();
  await expect(ada.getByRole('listitem')).toContainText(/Won with Ada against Guest.*Ranked ball/);
  await shoot(ada, 'together-profile');
  await link(ada, 'Account').click();
  await expect(ada.getByText('Ball rating')).toBeVisible();
  await link(ada, 'Leaderboard').click();
  await button(ada, 'Hunt').click();
  await expect(ada.getByText('Nobody is on it yet.')).toBeVisible();
});

test('a lobby arranges a match, outlasts a crash, and is there again afterwards', async ({
  visitor,
  server,
}) => {
  const [host, friend, pest] = [await visitor('Ada'), await visitor(), await visitor()];
  await host.goto('/');
  await button(host, 'Custom match').click();
  const address = await invitation(host);
  for (const page of [friend, pest]) {
    await page.goto(address);
    await expect(button(page, 'Ready')).toBeVisible();
  }
  await say(pest, 'you are all terrible');
  await log(friend).getByRole('button').click();
  await shoot(friend, 'together-mute');
  await button(friend, 'Report').click();
  await expect(friend.getByText('The message has been reported.')).toBeVisible();
  await log(friend).getByRole('button').click();
  await button(friend, 'Mute').click();
  await expect(log(friend)).toBeEmpty();
  const team = (page, number) => page.getByRole('region', { name: `Team ${number}` });
  await button(team(host, 1), 'Remove').click();
  await expect(heading(pest, 'You are not in this lobby')).toBeVisible();
  await expect(log(pest), 'what was said can still be reported').toBeVisible();
  await pest.reload();
  await expect(pest.getByRole('alert')).toHaveText('You have been removed from this lobby.');
  await shoot(pest, 'together-removed');
  await pest.close();

  await server.kill('SIGKILL');
  await server.start(SKIRMISH);
  await say(host, 'still here?');
  await expect(log(friend)).toHaveText('Ada still here?');
  await button(friend, 'Join').click();
  for (const bots of [1, 2]) {
    await button(team(host, 2), 'Add a bot').click();
    await expect(team(host, 2).getByText('Computer')).toHaveCount(bots);
  }
  await host.getByLabel('Seconds').fill('1');
  await host.getByLabel('Seconds').blur();
  await expect(host.getByRole('alert')).toContainText('from 5 to 3600 seconds');
  await expect(host.getByLabel('Seconds')).toHaveValue('120');
  await host.getByLabel('Seconds').fill('6');
  await host.getByLabel('Seconds').blur();
  await expect(friend.getByLabel('Seconds')).toHaveValue('6');
  await expect(friend.getByLabel('Seconds')).toBeDisabled();
  await shoot(host, 'together-lobby');
  await button(friend, 'Ready').click();
  await expect(team(host, 1).getByText('Ready', { exact: true })).toBeVisible();
  await shoot(friend, 'together-lobby-guest');
  await button(host, 'Start the match').click();

  await expect(link(friend, 'Back to the lobby')).toBeVisible();
  await expect(friend.locator('tbody', { hasText: 'Team 1' })).toContainText(/Ada.*Guest.*\(you\)/);
  await button(friend, 'Chat').click();
  await say(friend, 'good game');
  await expect(button(host, 'Chat (1)')).toBeVisible();
  await shoot(friend, 'together-room-chat');
  await button(friend, 'Chat').click();
  await link(friend, 'Back to the lobby').click();
  await expect(button(friend, 'Ready')).toBeVisible();
  await friend.goto('/account');
  await button(friend, 'Unmute').click();
  await expect(friend.getByText('Muted in chat')).toBeHidden();

  execFileSync(SKIRMISH, ['admin', 'grant', 'Ada', '--data', server.data]);
  await host.goto('/admin/reports');
  await expect(host.getByRole('row', { name: /you are all terrible/ })).toContainText('lobby chat');
  await shoot(host, 'together-reports');
  await button(host, 'Dismiss').click();
  await expect(host.getByText('No message has been reported.')).toBeVisible();
});

test('a party waits for a member who is away, who follows on coming back', async ({ visitor }) => {
  const [ada, bo] = [await visitor('Ada'), await visitor('Bo')];
  await ada.goto('/');
  await button(ada, 'Make a party').click();
  await bo.goto(await invitation(ada));
  await expect(heading(bo, 'Your party')).toBeVisible();
  await bo.goto('about:blank');
  await link(ada, 'Ranked hunt').click();
  await expect(ada.getByText('Waiting for Bo.')).toBeVisible();
  await shoot(ada, 'together-roll-call');
  await bo.goto('/');
  await expect(bo.getByText('Hunt · A party of 2')).toBeVisible();
  await expect(ada.getByText('Waiting for Bo.')).toBeHidden();

  await button(ada, 'Cancel').click();
  await expect(heading(bo, 'Search cancelled')).toBeVisible();
  await button(bo, 'Search again').click();
  await expect(heading(bo, 'Waiting for your leader')).toBeVisible();
  await link(ada, 'Ranked ball').click();
  await expect(bo.getByText('Ball · A party of 2')).toBeVisible();
  await button(ada, 'Cancel').click();
  await button(ada, 'Leave the party').click();
  await button(bo, 'Search again').click();
  await expect(bo.getByText('Your rating')).toBeVisible();
});

test('someone who does not come waits, and the others are back in the queue', async ({
  visitor,
}) => {
  test.setTimeout(180_000);
  const pages = [await visitor(), await visitor(), await visitor(), await visitor()];
  const [absent, present] = pages;
  await absent.route('**/room/*', (route) => route.fulfill({ body: 'gone for tea' }));
  for (const page of pages) await page.goto('/ranked/ball');
  await expect(heading(present, 'Waiting for players')).toBeVisible();
  await shoot(present, 'together-waiting');
  await expect(heading(present, 'The match is off')).toBeVisible({ timeout: 60_000 });
  await expect(heading(present, 'Finding a match')).toBeVisible();
  await expect(present.getByText(/^0:[3-5]\d$|^1:\d\d$/)).toBeVisible();
  await absent.goto('/ranked/ball');
  await expect(absent.getByRole('alert')).toContainText('You did not come to a ranked match');
  await shoot(absent, 'together-wait');
});

import { expect } from '@playwright/test';
import { register, signIn } from './support/accounts.ts';
import { inspect } from './support/admin.ts';
import { test } from './support/fixtures.ts';
import { button, fighter, fighting, heading, leave, option } from './support/play.ts';
import { probed } from './support/probe.ts';

const NAME = '<b>Wanda</b> 山田';

const link = (page, name) => page.getByRole('link', { name });

async function forfeit(winner, loser) {
  await fighting(winner, loser);
  await leave(loser);
  await expect(winner.getByText('You won')).toBeVisible();
}

test('a guest registers, wins a ranked match and moves on the leaderboard', async ({ visitor }) => {
  test.slow();
  const [player, rival] = [await visitor(), await visitor()];
  await rival.goto('/account');
  await register(rival, 'Rival');
  await rival.goto('/play/queue');
  await player.goto('/');
  await link(player, 'Ranked').click();
  await option(player, 'You', 'The Boss').click();
  await button(player, 'Find a match').click();
  await fighting(player);
  expect(await fighter(player, (await probed(player, 'room')).seat)).toMatchObject({ id: 'boss' });
  await forfeit(rival, player);

  await link(player, /^Guest /).click();
  await register(player, NAME);
  await expect(player.getByRole('listitem').first()).toContainText(/Lost against Rival.*−\d+/);
  await link(player, 'Leaderboard').click();
  await expect(player.getByRole('rowheader')).toHaveText(['Rival', `${NAME} (you)`]);

  await button(rival, 'Play again').click();
  await expect(heading(rival, 'Finding a match')).toBeVisible();
  await player.goto('/play/queue');
  await forfeit(player, rival);
  const news = player.getByText('Your rating is now');
  await expect(news).toHaveText(/ \d+ \+\d+$/);
  const [rating] = /\d+/.exec(await news.innerText());

  await player.goto('/leaderboard');
  await expect(player.getByRole('rowheader')).toHaveText([`${NAME} (you)`, 'Rival']);
  await expect(player.getByRole('row').nth(1)).toContainText(rating);
  await link(player, NAME).click();
  await expect(player.getByRole('img', { name: `to ${rating}` })).toBeVisible();
  await link(player, 'Replay').first().click();
  await expect(button(player, 'Pause').or(button(player, 'Play'))).toBeVisible();
});

test('the queue can be left, widens its range, and offers the computer', async ({ page }) => {
  const leaving = () => page.waitForResponse((it) => it.request().method() === 'DELETE');
  await page.goto('/play/queue');
  await expect(page.getByText('Range')).toBeVisible();
  const [cancelled] = await Promise.all([leaving(), button(page, 'Cancel').click()]);
  await expect(page).toHaveURL('/');
  const headers = { authorization: await cancelled.request().headerValue('authorization') };
  const ticket = async () => (await page.request.get('/api/queue', { headers })).status();
  expect(await ticket()).toBe(404);

  await page.goto('/play/queue');
  const range = async () => Number((await page.getByText('±').innerText()).slice(1));
  const first = await range();
  await button(page, 'Play the computer').waitFor();
  expect(await range()).toBeGreaterThan(first);
  await button(page, 'Play the computer').click();
  await fighting(page);
  expect((await probed(page, 'room')).seats[1]).toMatchObject({ bot: true });
  expect(await ticket()).toBe(404);
});

test('a search in two browsers is cancelled in both, and matched in one', async ({ visitor }) => {
  const [desk, phone, rival] = [await visitor(), await visitor(), await visitor()];
  await desk.goto('/account');
  await register(desk, 'Ada');
  await phone.goto('/account');
  await signIn(phone, 'Ada');
  await expect(heading(phone, 'Ada')).toBeVisible();
  async function queue(page) {
    await page.goto('/play/queue');
    await expect(page.getByText('Range')).toBeVisible();
  }

  await queue(desk);
  await queue(phone);
  await button(desk, 'Cancel').click();
  await expect(heading(phone, 'Search cancelled')).toBeVisible();
  await inspect(phone, 'search-cancelled');

  await button(phone, 'Search again').click();
  await expect(phone.getByText('Range')).toBeVisible();
  await queue(desk);
  await rival.goto('/play/queue');
  await expect(phone.getByText('in your other browser')).toBeVisible();
  await fighting(desk);
});

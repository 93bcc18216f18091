import { expect } from '@playwright/test';
import { register, signIn } from './support/accounts.ts';
import { createAccount, grantAdmin } from './support/admin.ts';
import { socketTest, test } from './support/fixtures.ts';
import { accept, button, expectToWalk, fighting, heading, invite, leave } from './support/play.ts';
import { probed } from './support/probe.ts';
import { shoot } from './support/shots.ts';

const link = (page, name) => page.getByRole('link', { name });
const seatOf = async (page) => (await probed(page, 'room')).seat;

test('Back in a ranked match leads to a way to return, at every entrance', async ({ visitor }) => {
  const [player, rival] = [await visitor(), await visitor()];
  await rival.goto('/play/queue');
  await player.goto('/');
  await link(player, 'Ranked').click();
  await button(player, 'Find a match').click();
  await fighting(player, rival);
  const seat = await seatOf(player);

  await player.goBack();
  await expect(button(player, 'Return to your match')).toBeVisible();
  await shoot(player, 'return-select');
  await button(player, 'Find a match').click();
  await expect(heading(player, 'You are in a match')).toBeVisible();
  await shoot(player, 'return-queue');
  await button(player, 'Return to your match').click();
  await fighting(player, rival);

  await player.goto('/');
  await expect(button(player, 'Return to your match')).toBeVisible();
  await shoot(player, 'return-lobby');
  await link(player, /Watch/).click();
  await expect(heading(player, 'You are in a match')).toBeVisible();
  await shoot(player, 'return-watch');
  await button(player, 'Return to your match').click();
  await fighting(player, rival);
  expect(await seatOf(player)).toBe(seat);
  await expectToWalk(player, seat === 0 ? 'KeyD' : 'KeyA', seat, rival);
});

test('a host who closes the tab returns by their own link, and a second device takes over', async ({
  visitor,
}) => {
  const [first, phone, friend] = [await visitor(), await visitor(), await visitor()];
  await first.goto('/account');
  await register(first, 'Ada');
  await phone.goto('/account');
  await signIn(phone, 'Ada');
  await expect(heading(phone, 'Ada')).toBeVisible();
  const invitation = await invite(first);
  const host = await first.context().newPage();
  await first.close();

  await host.goto(invitation);
  await expect(host.getByLabel('Invitation link')).toHaveValue(invitation);
  await accept(friend, invitation);
  await fighting(host, friend);

  await phone.goto('/play/queue');
  await expect(heading(phone, 'You are in a match')).toBeVisible();
  await shoot(phone, 'return-second-device');
  await phone.goto(invitation);
  await button(phone, 'Return to your match').click();
  await expect(heading(host, 'Playing in another tab')).toBeVisible();
  await fighting(phone, friend);
  await expectToWalk(phone, 'KeyD', 0, friend);

  await button(host, 'Play here instead').click();
  await expect(heading(phone, 'Playing in another tab')).toBeVisible();
  await fighting(host, friend);
  expect(await seatOf(host)).toBe(0);
});

test('leaving asks first, and the forfeit is named in the room, the lobby, the replay and old links', async ({
  visitor,
}) => {
  const [winner, leaver, stranger] = [await visitor(), await visitor(), await visitor()];
  await winner.goto('/play/queue');
  await leaver.goto('/play/queue');
  await fighting(winner, leaver);
  const invitation = winner.url();
  const { seat, seats, matchId } = await probed(winner, 'room');
  const headline = `${seats[seat].name} wins by forfeit`;
  const cause = `${seats[1 - seat].name} left.`;

  await stranger.goto(invitation);
  await expect(heading(stranger, 'This room is full')).toBeVisible();
  await shoot(stranger, 'full');
  await link(stranger, 'Watch').click();
  await fighting(stranger);

  await link(leaver, 'Overtime').click();
  await expect(leaver.getByRole('dialog')).toContainText('lose rating');
  await shoot(leaver, 'leave');
  await button(leaver, 'Stay').click();
  await expectToWalk(leaver, seat === 0 ? 'KeyA' : 'KeyD', 1 - seat, winner);
  await leave(leaver);
  for (const page of [winner, stranger]) {
    await expect(heading(page, headline)).toBeVisible();
    await expect(page.getByText(cause)).toBeVisible();
  }
  await shoot(winner, 'forfeit');
  await expect(link(leaver, `${headline}. ${cause}`)).toBeVisible();
  await expect(button(leaver, 'Return to your match')).toBeHidden();
  await link(leaver, headline).scrollIntoViewIfNeeded();
  await shoot(leaver, 'forfeit-lobby');

  const expectReplayOffered = async (url) => {
    await stranger.goto(url);
    await expect(heading(stranger, 'The match is over')).toBeVisible();
    await expect(link(stranger, 'Watch the replay')).toHaveAttribute('href', `/replay/${matchId}`);
  };
  await expectReplayOffered(invitation);
  await button(winner, 'Back to the lobby').click();
  const [id] = matchId.split('-');
  await expect
    .poll(async () => (await stranger.request.get(`/api/invitations/${id}`)).status())
    .toBe(404);
  await expectReplayOffered(invitation);
  await expectReplayOffered(`/watch/${id}`);
  await shoot(stranger, 'over');
  await stranger.goto(`/replay/${matchId}?tick=999999`);
  await expect(stranger.getByRole('status')).toHaveText(`${headline}. ${cause}`);
});

test('a ranked room asks for no link to be sent, and says who did not come', async ({
  page,
  server,
}) => {
  const headers = await createAccount(server, 'Ghost');
  await page.goto('/play/queue');
  await expect(page.getByText('Range')).toBeVisible();
  await fetch(`${server.url}/api/queue`, { method: 'POST', headers });
  await expect(heading(page, 'Waiting for your rival')).toBeVisible();
  await expect(page.getByLabel('Invitation link')).toHaveCount(0);
  await shoot(page, 'ranked-waiting');

  await fetch(`${server.url}/api/auth/logout`, { method: 'POST', headers });
  await expect(page.getByText('Ghost did not come. Your rating is unchanged')).toBeVisible();
  await shoot(page, 'no-show');
  await link(page, 'Find another match').click();
  await expect(page.getByText('Range')).toBeVisible();
});

test('a room that an administrator closes says so', async ({ page, server }) => {
  const headers = await createAccount(server, 'Keeper');
  await grantAdmin(server, 'Keeper');
  await page.goto('/play/bot');
  await fighting(page);
  const [id] = (await probed(page, 'room')).matchId.split('-');
  await fetch(`${server.url}/api/admin/rooms/${id}`, { method: 'DELETE', headers });
  await expect(heading(page, 'No contest')).toBeVisible();
  await expect(
    page.getByText('An administrator closed the room. It counts for nobody.'),
  ).toBeVisible();
  await expect(page.getByText('While you were away')).toBeHidden();
  await shoot(page, 'closed');
});

socketTest(
  'lost Wi-Fi pauses the fight while the socket is still open',
  async ({ visitor, relay }) => {
    const [host, guest] = [await visitor(), await visitor()];
    await accept(guest, relay.url + new URL(await invite(host)).pathname);
    await fighting(host, guest);
    let dials = 0;
    guest.on('websocket', () => dials++);

    relay.stall();
    await expect
      .poll(async () => (await probed(host, 'picture')).pause, { intervals: [50] })
      .not.toBeNull();
    relay.mend();
    await fighting(host, guest);
    expect(dials).toBe(0);
  },
);

import { fileURLToPath } from 'node:url';
import { expect } from '@playwright/test';
import { register } from '../../../games/overtime/tests/support/accounts.ts';
import { test } from '../../../games/overtime/tests/support/fixtures.ts';

const JETSAM =
  process.env.JETSAM_BIN ?? fileURLToPath(new URL('../../../target/debug/jetsam', import.meta.url));

test.use({ binary: JETSAM });

test('with no code of its own, it has accounts, ranked play and a leaderboard', async ({
  visitor,
}) => {
  const [player, guest] = [await visitor(), await visitor()];
  await player.goto('/');
  await player.getByRole('link', { name: 'Sign in or register' }).click();
  await register(player, 'Skipper');
  await player.goto('/');
  await player.getByRole('link', { name: 'Ranked match' }).click();
  await guest.goto('/play/ranked');
  await expect(player.locator('[data-phase=playing]')).toBeVisible();
  await guest.getByRole('button', { name: 'Leave' }).click();

  await expect(guest.getByRole('listitem')).toContainText('Skipper');
  await guest.getByRole('link', { name: 'Leaderboard' }).click();
  await expect(guest.getByText('Guests are not listed')).toBeVisible();
  await expect(guest.getByText('Nobody is on it yet')).toBeVisible();
});

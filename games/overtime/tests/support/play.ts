import { expect } from '@playwright/test';
import { probed } from './probe.ts';

export const heading = (page, name) => page.getByRole('heading', { name });
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Has every room that the page makes use these settings, to keep a match short. */
export function useSettings(page, settings) {
  return page.route('**/api/rooms', (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), settings } }),
  );
}

/** Makes a room from the lobby, and returns its invitation link. */
export async function invite(page, lobby = '/') {
  await page.goto(lobby);
  await page.getByRole('button', { name: 'Invite a friend' }).click();
  return page.getByLabel('Invitation link').inputValue();
}

/** Waits until each page is drawing a round in which the fighters can move. */
export async function fighting(...pages) {
  for (const page of pages) {
    await expect.poll(() => probed(page, 'picture')).toMatchObject({ phase: 'fight', pause: null });
  }
}

export async function fighter(page, seat) {
  return (await probed(page, 'picture')).fighters[seat];
}

/** Holds a key until `watcher` has seen that seat's fighter move. */
export async function expectToWalk(page, key, seat, watcher = page) {
  const { x } = await fighter(watcher, seat);
  await page.keyboard.down(key);
  await expect.poll(async () => (await fighter(watcher, seat)).x).not.toBe(x);
  await page.keyboard.up(key);
}

/** Walks right and kicks until the match is over. */
export async function kickToTheEnd(page) {
  await page.keyboard.down('KeyD');
  while ((await probed(page, 'room')).result === null) {
    await page.keyboard.press('KeyK', { delay: 100 });
    await page.waitForTimeout(800);
  }
  await page.keyboard.up('KeyD');
}

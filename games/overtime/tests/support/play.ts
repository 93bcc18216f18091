import { expect } from '@playwright/test';
import { probed } from './probe.ts';

export const heading = (page, name) => page.getByRole('heading', { name });
export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The title of a result, which names the player in the first seat as `page` knows them. */
export async function firstSeatWins(page) {
  return heading(page, `${(await probed(page, 'room')).seats[0].name} wins`);
}

/** Has every room that the page makes use these settings, to keep a match short. */
export function useSettings(page, settings) {
  return page.route('**/api/rooms', (route) => {
    const room = route.request().postDataJSON();
    return route.continue({ postData: { ...room, settings: { ...room.settings, ...settings } } });
  });
}

/** Makes a room from the lobby, and returns its invitation link. */
export async function invite(page, lobby = '/') {
  await page.goto(lobby);
  await page.getByRole('link', { name: 'Invite a friend' }).click();
  await button(page, 'Get the link').click();
  return page.getByLabel('Invitation link').inputValue();
}

/** Opens an invitation and takes the seat, as the fighter that is offered. */
export async function accept(page, link) {
  await page.goto(link);
  await button(page, 'Take the seat').click();
}

/** Leaves a live match, which asks first. */
export async function leave(page) {
  await button(page, 'Leave').click();
  await button(page, 'Leave the match').click();
}

/** One option's button in a labelled choice. */
export const option = (page, choice, name) =>
  page.getByRole('group', { name: choice, exact: true }).getByRole('button', { name });

export async function train(page) {
  await page.goto('/training');
  await fighting(page);
}

/** The rules' fixed data, as the page's own module gives it. */
export function tables(page) {
  return page.evaluate(`import('/tickwright/rules.js').then((rules) => JSON.parse(rules.data()))`);
}

/** The moves that a seat has started, in order. */
export async function swings(page, seat) {
  const events = await probed(page, 'events');
  const mine = events.filter(({ first, event }) => first && event.swing?.seat === seat);
  return mine.map(({ event }) => event.swing.id);
}

/** Waits until the page has drawn this many more frames, however long they take. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Waits until a match has run this many more ticks. */
export async function ticks(page, count) {
  const end = (await probed(page, 'tick')) + count;
  await page.waitForFunction((end) => probe.tick >= end, end);
}

/** Waits until each page is drawing a round in which the fighters can move. */
export async function fighting(...pages) {
  for (const page of pages) {
    await expect
      .poll(() => probed(page, 'picture'), { intervals: [200] })
      .toMatchObject({ phase: 'fight', pause: null });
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

/** Steps to the right, and kicks from standing still. */
export async function kick(page) {
  await page.keyboard.press('KeyD', { delay: 400 });
  await page.keyboard.press('KeyK', { delay: 500 });
}

export async function kickToTheEnd(page) {
  while ((await probed(page, 'room')).result === null) await kick(page);
}

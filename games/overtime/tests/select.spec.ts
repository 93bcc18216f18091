import { expect } from '@playwright/test';
import { pixelTest, test } from './support/fixtures.ts';
import { button, fighting, frames, heading, option, tables } from './support/play.ts';
import { probed } from './support/probe.ts';

async function lineUp(page) {
  const { fighters, stage } = await probed(page, 'picture');
  return [...fighters.map(({ id }) => id), stage];
}

test('fighters, level and stage are picked from the keyboard, and offered again', async ({
  page,
}) => {
  await page.goto('/play/computer');
  await expect(option(page, 'You', 'The Intern')).toBeFocused();
  const created = page.waitForRequest('**/api/rooms');
  for (const keys of [
    ['ArrowRight', 'ArrowRight'],
    ['ArrowLeft'],
    ['ArrowRight', 'ArrowRight'],
    ['ArrowRight'],
    [],
  ]) {
    for (const key of [...keys, 'Enter']) await page.keyboard.press(key);
  }

  expect((await created).postDataJSON().bots).toMatchObject([{ level: 2 }]);
  await fighting(page);
  expect(await lineUp(page)).toEqual(['boss', 'intern', 'boardroom']);

  await page.goto('/play/computer');
  await expect(option(page, 'You', 'The Boss')).toHaveAttribute('aria-pressed', 'true');
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL('/');
});

test('a guest picks before taking the seat, and a reload goes straight back to it', async ({
  visitor,
}) => {
  const [host, guest] = [await visitor(), await visitor()];
  await host.goto('/play/friend');
  await option(host, 'You', 'The Auditor').click();
  await option(host, 'Stage', /boardroom/i).click();
  await button(host, 'Get the link').click();

  await guest.goto(await host.getByLabel('Invitation link').inputValue());
  await option(guest, 'You', 'The Boss').click();
  await expect(heading(guest, 'The Boss')).toBeVisible();
  expect((await probed(host, 'room')).seats[1].presence).toBe('empty');
  await button(guest, 'Take the seat').click();
  await fighting(host);
  expect(await lineUp(host)).toEqual(['auditor', 'boss', 'boardroom']);

  await guest.reload();
  await fighting(guest);
  expect(await probed(guest, 'room')).toMatchObject({ seat: 1 });
});

test("the move list is the rules' own table, for every fighter", async ({ page }) => {
  await page.goto('/play/computer');
  await button(page, 'Moves').click();
  const { fighters, moveLists } = await tables(page);
  const list = page.getByRole('dialog', { name: 'Moves' });

  for (const [index, { name }] of fighters.entries()) {
    await button(list, name).click();
    const column = (nth) => list.locator(`tbody tr > :nth-child(${nth})`);
    await expect(column(1)).toHaveText(moveLists[index].map((move) => move.name + move.about));
    await expect(column(4)).toHaveText(moveLists[index].map((move) => `${move.damage}`));
    await expect(column(5)).toHaveText(moveLists[index].map((move) => `${move.startupTicks}`));
  }
  await expect(list.getByRole('columnheader', { name: /^On hit/ })).toContainText('point-blank');
  await expect(list.getByRole('row', { name: /^Downsizing/ })).toContainText('Knockdown');
  await expect(list.getByRole('row', { name: /^Touch Base/ })).toContainText('Varies');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Moves')).toBeFocused();
});

pixelTest('with reduced motion nothing on the select screen moves', async ({ page }) => {
  const figure = () => page.locator('.figure canvas').first();
  const pixels = () => figure().evaluate((canvas) => canvas.toDataURL());
  await page.goto('/play/computer');
  await frames(page, 2);
  const first = await pixels();
  await expect.poll(pixels).not.toBe(first);

  await page.emulateMedia({ reducedMotion: 'reduce' });
  await button(page, 'Moves').click();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  const still = await pixels();
  await frames(page, 20);
  expect(await pixels()).toBe(still);
});

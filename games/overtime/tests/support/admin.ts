import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { button, heading } from './play.ts';
import { OVERTIME } from './server.ts';

export const PASSWORD = 'correct horse battery';

/** Makes an account outside any browser, and returns the headers that speak for it. */
export async function createAccount(server, name) {
  const response = await fetch(`${server.url}/api/auth/register`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ name, password: PASSWORD }),
  });
  const grant = await response.json();
  expect(grant).toHaveProperty('access_token');
  return { authorization: `Bearer ${grant.access_token}` };
}

export function grantAdmin(server, name, flags = []) {
  return promisify(execFile)(OVERTIME, ['admin', 'grant', name, '--data', server.data, ...flags]);
}

/** Bans the one guest, outside any browser. Returns the function that lifts the ban. */
export async function banTheGuest(server, reason) {
  const headers = await createAccount(server, 'Keeper');
  await grantAdmin(server, 'Keeper');
  const players = `${server.url}/api/admin/players`;
  const { items } = await (await fetch(`${players}?search=guest`, { headers })).json();
  expect(items).toHaveLength(1);
  const ban = `${players}/${items[0].id}/ban`;
  await fetch(ban, { method: 'PUT', headers, body: JSON.stringify({ reason }) });
  return () => fetch(ban, { method: 'DELETE', headers });
}

/** Signs in at the console, which any account may try. */
export async function signInToConsole(page, name, password = PASSWORD) {
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
}

/** Opens one of the console's screens as a new administrator. */
export async function administer(page, server, screen) {
  await createAccount(server, 'Keeper');
  await grantAdmin(server, 'Keeper');
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto(`/admin/${screen.toLowerCase()}`);
  await signInToConsole(page, 'Keeper');
  await expect(heading(page, screen)).toBeVisible();
}

export async function visit(page, screen) {
  await page.getByRole('navigation').getByRole('link', { name: screen }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(screen);
}

export const row = (page, hasText) => page.getByRole('row').filter({ hasText });

export async function agree(page, verb) {
  await button(page.getByRole('dialog'), verb).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** Checks that a screen fits a phone. With SHOTS set to a folder, it is pictured there too. */
export async function inspect(page, name) {
  for (const [device, width] of Object.entries({ phone: 375, desktop: 1280 })) {
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(() => scrollTo(0, 0));
    const overflowing = await page.evaluate(
      () =>
        [...document.querySelectorAll('html, .card')].filter(
          (it) => it.scrollWidth > it.clientWidth,
        ).length,
    );
    const path = process.env.SHOTS && `${process.env.SHOTS}/${name}-${device}.png`;
    if (path) await page.screenshot({ path, fullPage: true });
    expect.soft(overflowing, `${name} on a ${device}`).toBe(0);
  }
}

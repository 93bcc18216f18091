import { expect } from '@playwright/test';

export const PASSWORD = 'correct horse';

async function submit(page, way, action, name, password) {
  await page.getByRole('button', { name: way, exact: true }).first().click();
  const form = page.getByRole('form', { name: way });
  await form.getByLabel('Name').clear();
  // Typed key by key, as the keys that move through a game's menus must still write.
  await form.getByLabel('Name').pressSequentially(name);
  await form.getByLabel('Password').fill(password);
  await form.getByRole('button', { name: action }).click();
}

/** From the account page. */
export async function register(page, name) {
  await submit(page, 'Register', 'Create account', name, PASSWORD);
  await expect(page.getByRole('heading', { name, exact: true })).toBeVisible();
}

/** From the account page. It may be refused. */
export function signIn(page, name, password = PASSWORD) {
  return submit(page, 'Sign in', 'Sign in', name, password);
}

/** Opens one of the account page's folded forms, and sends it with these values by label. */
export async function change(page, title, values) {
  const fold = page.getByRole('group').filter({ hasText: title });
  if ((await fold.getAttribute('open')) === null) await fold.getByText(title).click();
  for (const [label, value] of Object.entries(values)) await fold.getByLabel(label).fill(value);
  await fold.getByRole('button').click();
  return fold;
}

/** Registers Ada in `page`, and then ends that sign-in from the browser `other`. */
export async function registerAndEndElsewhere(page, other) {
  await page.goto('/account');
  await register(page, 'Ada');
  await page.goto('/');
  await expect(page.getByRole('link', { name: 'Ada' })).toBeVisible();
  await other.goto('/account');
  await signIn(other, 'Ada');
  const end = other.getByRole('button', { name: 'End', exact: true });
  await end.click();
  await expect(end).toBeHidden();
}

import type { Api, Schemas } from '../api.ts';
import { button, element, part } from '../elements.ts';
import { collapsible, field, form, passwordField } from './form.ts';
import { errorAlert, fill, note, timestamp } from './screen.ts';

/**
 * Browsers by their mark in a user agent, in the order to try them, as each also claims to be those
 * after it.
 */
const BROWSERS = {
  Edg: 'Edge',
  OPR: 'Opera',
  Firefox: 'Firefox',
  Chrome: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  Android: 'Android',
  iPhone: 'iPhone',
  iPad: 'iPad',
  Windows: 'Windows',
  Macintosh: 'macOS',
  CrOS: 'ChromeOS',
  Linux: 'Linux',
};

export function emailState({ email, email_verified }: Schemas['Me']): (Node | string)[] {
  if (email === null) return ['No email address. Without one, a lost password cannot be reset.'];
  const state = email_verified ? ' is confirmed.' : ' is not confirmed yet. Open the mailed link.';
  return [element('bdi', {}, email), state];
}

export function emailSection(api: Api): HTMLElement {
  const address = field('Email address', { type: 'email', autocomplete: 'email', required: false });
  const password = passwordField('Your password', 'current');
  const hint = note('Give the same address again for a new link, or none to remove it.');
  const change = form({
    body: [address.label, password.label, hint],
    submit: 'Save address',
    async act() {
      const email = address.input.value || null;
      await api.changeEmail(email, password.input.value);
      return email === null ? 'The address is removed.' : 'A link to confirm it is on its way.';
    },
  });
  return collapsible('Change email address', change);
}

export function passwordSection(api: Api, onChange: () => void): HTMLElement {
  const old = passwordField('Current password', 'current');
  const next = passwordField('New password', 'new');
  const change = form({
    body: [old.label, next.label],
    submit: 'Save password',
    async act() {
      await api.changePassword(old.input.value, next.input.value);
      onChange();
      return 'The password is changed, and every other sign-in has ended.';
    },
  });
  return collapsible('Change password', change);
}

export function deletionSection(api: Api, { kind }: Schemas['Me']): HTMLElement {
  const password = kind === 'registered' ? passwordField('Password', 'current') : undefined;
  const warning = 'Your name and rating go for good. Your matches stay, without your name.';
  const deletion = form({
    body: [element('p', {}, warning), ...(password ? [password.label] : [])],
    submit: 'Delete for good',
    isDestructive: true,
    act: async () => void (await api.deleteAccount(password?.input.value)),
  });
  return collapsible('Delete account', deletion);
}

/** Shows in `place` where the player is signed in, with a way to end each of the others. */
export function showSignIns(place: HTMLElement, api: Api): Promise<void> {
  function row({ id, agent, current, used_at }: Schemas['SignIn']): HTMLElement {
    const end = button('End', () => {
      end.disabled = true;
      api.endSignIn(id).then(
        () => showSignIns(place, api),
        (error: unknown) => showSignIns(place, api).then(() => place.append(errorAlert(error))),
      );
    });
    const device = element('span', { title: agent }, deviceOf(agent));
    const text = element('div', {}, device, note('Last used ', timestamp(used_at)));
    return element('li', {}, text, current ? note('This browser') : end);
  }
  return fill(place, async () => [part('ul', 'rows', ...(await api.listSignIns()).map(row))]);
}

function deviceOf(agent: string): string {
  const find = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([mark]) => agent.includes(mark))?.[1];
  return [find(BROWSERS) ?? 'Unknown browser', find(SYSTEMS)].filter(Boolean).join(' on ');
}

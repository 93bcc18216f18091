import type { Api, Page, Schemas } from '../api.ts';
import { button, element, part } from '../elements.ts';
import { read } from '../http.ts';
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

const LAST_ADMINISTRATOR_WARNING =
  'You are the only administrator. Once you are gone, nobody can open Management until “admin grant” is run on the server.';

export function emailState({ email, email_verified }: Schemas['Me']): (Node | string)[] {
  if (email === null) return ['No email address. Without one, a lost password cannot be reset.'];
  const state = email_verified ? ' is confirmed.' : ' is not confirmed yet. Open the mailed link.';
  return [element('bdi', {}, email), state];
}

export function emailSection(api: Api): HTMLElement {
  const address = field('Email address', { type: 'email', autocomplete: 'email', required: false });
  const password = passwordField('Your password', 'current');
  const hint = note('Give an unconfirmed address again for a new link, or none to remove it.');
  const change = form({
    body: [address.label, password.label, hint],
    submit: 'Save address',
    async act() {
      const email = address.input.value || null;
      await api.changeEmail(email, password.input.value);
      if (email === null) return 'The address is removed.';
      if (api.session.player?.email_verified) return 'That address is confirmed already.';
      return 'A link to confirm it is on its way.';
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

export function deletionSection(
  api: Api,
  player: Schemas['Me'],
  onDeleted: () => void,
): HTMLElement {
  const password = player.kind === 'registered' ? passwordField('Password', 'current') : undefined;
  const warning = 'Your name and rating go for good. Your matches stay, without your name.';
  const deletion = form({
    body: [element('p', {}, warning), ...(password ? [password.label] : [])],
    submit: 'Delete for good',
    isDestructive: true,
    async act() {
      await api.deleteAccount(password?.input.value);
      onDeleted();
      return undefined;
    },
  });

  // The form is not shown until it is known what must be said with it.
  const place = part('div', 'stack');
  const fold = collapsible('Delete account', place);
  fold.ontoggle = (): void => {
    place.replaceChildren();
    if (!fold.open) return;
    void fill(place, async () => {
      if (!(await isLastAdministrator(api))) return [deletion];
      return [errorAlert(LAST_ADMINISTRATOR_WARNING), deletion];
    });
  };
  return fold;
}

async function isLastAdministrator({ session }: Api): Promise<boolean> {
  const player = await session.reload();
  if (!player?.admin) return false;
  const { items } = await read<Page<Schemas['Me']>>(session.fetch('/api/admin/administrators'));
  return items.every(({ id, ban }) => id === player.id || ban !== null);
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

import type { Api } from '../api.ts';
import { button, element, part } from '../elements.ts';
import { form, nameField, passwordField } from './form.ts';
import { note } from './screen.ts';

const WAYS = {
  'Sign in': signInForm,
  Register: registerForm,
  'Forgot password': forgotForm,
};

type Way = keyof typeof WAYS;

/** The forms for someone with no account in use, one at a time. */
export function entrance(api: Api, first: Way): HTMLElement {
  const place = part('div', 'stack');
  const tabs = (Object.keys(WAYS) as Way[]).map((way) =>
    button(way, () => {
      show(way);
      place.querySelector('input')?.focus();
    }),
  );
  function show(way: Way): void {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === way);
    place.replaceChildren(Object.assign(WAYS[way](api), { ariaLabel: way }));
  }
  show(first);
  return part('div', 'stack', part('div', 'tabs', ...tabs), place);
}

/** For a game with accounts of its own, whose `identify` hook says who this is. */
export function oneClick(api: Api): HTMLElement {
  return form({
    body: [element('p', {}, 'This game knows you by its own accounts, or else as a guest.')],
    submit: 'Continue',
    act: async () => void (await api.session.ensure()),
  });
}

function signInForm({ session }: Api): HTMLElement {
  const [name, password] = [nameField('Name'), passwordField('Password', 'current')];
  const warning = session.player ? [note('Signing in leaves this guest’s matches behind.')] : [];
  return form({
    body: [name.label, password.label, ...warning],
    submit: 'Sign in',
    act: async () => void (await session.login(name.input.value, password.input.value)),
  });
}

function registerForm({ session }: Api): HTMLElement {
  const [name, password] = [nameField('Name'), passwordField('Password', 'new')];
  return form({
    body: [name.label, password.label, note('Other players see your name. Any script will do.')],
    submit: 'Create account',
    act: async () => void (await session.register(name.input.value, password.input.value)),
  });
}

function forgotForm(api: Api): HTMLElement {
  const account = nameField('Name or email address');
  return form({
    body: [account.label],
    submit: 'Send a reset link',
    async act() {
      await api.forgotPassword(account.input.value);
      return 'If that account has a confirmed address, a link is on its way to it.';
    },
  });
}

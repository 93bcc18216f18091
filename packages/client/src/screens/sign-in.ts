import type { Api } from '../api.ts';
import { button, element, part } from '../elements.ts';
import { form, nameField, passwordField } from './form.ts';
import { note } from './screen.ts';

const GUEST_WARNING = 'Signing in leaves this guest’s matches and rating behind for good.';

const FORMS = {
  'Sign in': signInForm,
  Register: registerForm,
  'Forgot password': forgotForm,
};

type FormName = keyof typeof FORMS;

/** The forms for someone with no account in use, one at a time. */
export function signInForms(api: Api, first: FormName): HTMLElement {
  const place = part('div', 'stack');
  const tabs = (Object.keys(FORMS) as FormName[]).map((name) =>
    button(name, () => {
      show(name);
      place.querySelector('input')?.focus();
    }),
  );
  function show(name: FormName): void {
    for (const tab of tabs) tab.ariaPressed = String(tab.textContent === name);
    place.replaceChildren(Object.assign(FORMS[name](api), { ariaLabel: name }));
  }
  show(first);
  return part('div', 'stack', part('div', 'tabs', ...tabs), place);
}

/**
 * The one-button form of a game with accounts of its own, whose `identify` hook says who this is.
 */
export function identifyForm(api: Api): HTMLElement {
  return form({
    body: [element('p', {}, 'This game knows you by its own accounts, or else as a guest.')],
    submit: 'Continue',
    act: async () => void (await api.session.ensure({ afterSignOut: true })),
  });
}

function signInForm({ session }: Api): HTMLElement {
  const name = nameField('Name or email address');
  const password = passwordField('Password', 'current');
  const warning = session.player ? [note(GUEST_WARNING)] : [];
  return form({
    body: [name.label, password.label, ...warning],
    submit: 'Sign in',
    act: async () => void (await session.login(name.input.value, password.input.value)),
  });
}

function registerForm({ session }: Api): HTMLElement {
  const name = nameField('Name');
  const password = passwordField('Password', 'new');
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

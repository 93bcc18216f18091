import type { Api, Schemas } from '../api.ts';
import { button, element, part } from '../elements.ts';
import { form } from './form.ts';
import { errorAlert } from './screen.ts';

const GUEST_WARNING =
  'A guest cannot sign in again. If you sign out, your rating and your list of matches are lost.';

/** The Sign out button, and the place where it reports an error or has a guest confirm. */
export function signOutControls(
  { session }: Api,
  { kind }: Schemas['Me'],
): Record<'signOut' | 'outcome', HTMLElement> {
  const outcome = part('div', 'stack');
  const signOut = button('Sign out', kind === 'guest' ? ask : signOutNow);

  function signOutNow(): void {
    session.logout().catch((error: unknown) => outcome.replaceChildren(errorAlert(error)));
  }

  function ask(): void {
    const stay = button('Stay signed in', () => {
      outcome.replaceChildren();
      signOut.focus();
    });
    const confirmation = form({
      body: [element('p', { role: 'alert' }, GUEST_WARNING)],
      submit: 'Sign out for good',
      isDestructive: true,
      cancel: stay,
      act: async () => void (await session.logout()),
    });
    outcome.replaceChildren(confirmation);
    stay.focus();
  }

  return { signOut, outcome };
}

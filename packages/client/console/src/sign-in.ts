import type { Schemas } from '@tickwright/client';
import { code, element, paragraph, quoted } from './dom.ts';
import { capitalised } from './format.ts';
import { field, form, input, showCard } from './forms.ts';
import { session } from './server.ts';

const GUEST_WARNING = 'Signing in leaves this guest’s matches and rating behind for good.';

export interface Site {
  game: string;
  /** Whether the server has passwords, which it has not if the game has accounts of its own. */
  passwords: boolean;
}

/** Shows someone who is not an administrator how to sign in, or why they are refused. */
export function showSignInOrRefusal(site: Site, player: Schemas['Me'] | null): void {
  if (player === null || player.kind === 'guest') showSignIn(site, player !== null);
  else showRefusal(site, player);
}

function showSignIn({ game, passwords }: Site, isGuest: boolean): void {
  const lead = paragraph(`For the administrators of ${capitalised(game)}.`);
  const notice = session.signOutNotice !== null && paragraph(session.signOutNotice);
  const warning = isGuest && paragraph(GUEST_WARNING);
  if (!passwords) {
    const submit = async (): Promise<void> => {
      // A guest's sign-in would only be restored.
      if (isGuest) await session.logout();
      await session.ensure({ afterSignOut: true });
    };
    const advice = 'You are a guest here. Sign in to your account for this game, then try again.';
    const signIn = form({ verb: 'Sign in', submit }, isGuest && paragraph(advice), warning);
    showCard('Sign in', lead, notice, signIn);
    return;
  }
  const name = input({ autocomplete: 'username', autocapitalize: 'none' });
  const password = input({ type: 'password', autocomplete: 'current-password' });
  const submit = () => session.login(name.value, password.value);
  const hint = element(
    'small',
    {},
    'To make the first one, register in the game and run ',
    code(`${game} admin grant NAME`),
    '.',
  );
  const fields = [field('Name or email address', name), field('Password', password)];
  showCard('Sign in', lead, notice, form({ verb: 'Sign in', submit }, ...fields, warning), hint);
}

function showRefusal({ game }: Site, { name }: Schemas['Me']): void {
  showCard(
    'Not an administrator',
    paragraph(
      'You are signed in as ',
      quoted(name),
      '. To be let in, run this on the server, then reload:',
    ),
    element('pre', {}, `${game} admin grant ${shellWord(name)}`),
    form({ verb: 'Sign out', submit: () => session.logout() }),
  );
}

/** The command is there to be pasted into a shell, and the name may be anything. */
function shellWord(text: string): string {
  return /^[\p{L}\p{N}_.-]+$/u.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

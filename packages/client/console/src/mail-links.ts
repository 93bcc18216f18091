import { ApiError, type ApiErrorCode } from '@tickwright/client';
import { button, link, paragraph } from './dom.ts';
import { describeError } from './format.ts';
import { field, form, input, showCard } from './forms.ts';
import { send } from './server.ts';

/** After these failures the same link may still work. */
const TRANSIENT: readonly ApiErrorCode[] = [
  'unreachable',
  'bad_gateway',
  'rate_limited',
  'internal',
  'unavailable',
  'server_full',
];

/** The token follows the `#`, so that it reaches no proxy's log. */
export async function openMailLink(): Promise<void> {
  // A second link that is opened in the same tab differs only after the `#`, and loads nothing.
  window.onhashchange = openMailLink;
  const token = location.hash.slice(1);
  if (token && location.pathname === '/mail/verify') await verify(token);
  else if (token && location.pathname === '/mail/reset') reset(token);
  else showOutcome('This link is incomplete', 'Copy the whole of it from the mail, and try again.');
}

async function verify(token: string): Promise<void> {
  showCard('Confirming your address');
  try {
    await send('POST', '/api/auth/verify', { token });
    showOutcome('Address confirmed', 'You can now use it to reset your password.');
  } catch (error) {
    const title = 'The address was not confirmed';
    const isFinal = error instanceof ApiError && !TRANSIENT.includes(error.code);
    if (isFinal) return showOutcome(title, describeError(error));
    showCard(title, paragraph(describeError(error)), button('Try again', openMailLink, 'primary'));
  }
}

function reset(token: string): void {
  const password = input({ type: 'password', autocomplete: 'new-password' });
  const submit = async (): Promise<void> => {
    await send('POST', '/api/auth/reset', { token, password: password.value });
    showOutcome('Password changed', 'You are signed out everywhere. Sign in with the new one.');
  };
  showCard(
    'Reset your password',
    form({ verb: 'Set password', submit }, field('New password', password)),
  );
}

function showOutcome(title: string, text: string): void {
  showCard(title, paragraph(text), link('/', 'Go to the game', 'button primary'));
}

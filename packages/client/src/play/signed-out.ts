import { hasCode } from '../api-error.ts';
import { link } from '../elements.ts';
import { guestButton } from '../screens/guest-button.ts';
import type { Session } from '../session.ts';
import { errorCard, messageCard } from './error-cards.ts';
import type { Card, Page } from './page.ts';

/** Stops the page with an error. Someone who has been signed out is offered the ways to go on. */
export function haltWithError(page: Page, session: Session, error: unknown): void {
  if (error instanceof Error && hasCode(error, 'signed_out'))
    page.halt(signedOutCard(page, session, error.message));
  else page.halt(errorCard(error));
}

/** Stops the page as soon as the player is signed out without having asked to be. */
export function haltOnSignOut(page: Page, session: Session): void {
  session.subscribe(() => {
    const notice = session.signOutNotice;
    if (notice !== null) page.halt(signedOutCard(page, session, notice));
  });
}

function signedOutCard(page: Page, session: Session, notice: string): Card {
  const asGuest = guestButton(
    session,
    () => location.reload(),
    (error) => page.halt(errorCard(error), { replaces: true }),
  );
  return messageCard('You are signed out', notice, link('Sign in', '/account'), asGuest);
}

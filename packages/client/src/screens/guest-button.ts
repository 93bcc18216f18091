import { button } from '../elements.ts';
import type { Session } from '../session.ts';

/** The button by which someone who has been signed out goes on without signing in. */
export function guestButton(
  session: Session,
  onReady: () => void,
  onError: (error: unknown) => void,
): HTMLElement {
  // Another tab may have signed in since.
  const label = session.player === null ? 'Play as a guest' : 'Continue';
  const control = button(label, () => {
    control.disabled = true;
    session.ensure({ afterSignOut: true }).then(onReady, onError);
  });
  return control;
}

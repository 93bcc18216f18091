import { type ReactNode, useState } from 'react';
import { Link } from '../navigation.tsx';
import { api } from '../online/api.ts';
import type { Route } from '../route.ts';
import { Card } from '../ui/card.tsx';
import { PageFrame } from '../ui/page-frame.tsx';
import { usePlayer, useSignOutNotice } from './use-session.ts';

const PAGES_BEFORE_A_SEAT: readonly Route['page'][] = ['computer', 'friend', 'ranked', 'queue'];

/**
 * Stands in front of a page that leads to a seat, from when the player is signed out until they
 * choose how to go on. A sign-in in another tab does not lift it, or this tab would queue unasked.
 */
export function SignOutGate(props: { route: Route; children: ReactNode }): ReactNode {
  const { route, children } = props;
  const notice = useSignOutNotice();
  const [isShut, setIsShut] = useState(false);
  if (notice !== null && !isShut && leadsToSeat(route)) setIsShut(true);
  return isShut ? <SignedOut onReady={() => setIsShut(false)} /> : children;
}

function leadsToSeat(route: Route): boolean {
  if (route.page === 'match') return route.entry.kind !== 'watch';
  return PAGES_BEFORE_A_SEAT.includes(route.page);
}

function SignedOut({ onReady }: { onReady(): void }): ReactNode {
  const player = usePlayer();
  const notice = useSignOutNotice();
  const [failure, setFailure] = useState<string>();
  function goOn(): void {
    api.session
      .ensure({ afterSignOut: true })
      .then(onReady, (error: Error) => setFailure(error.message));
  }

  return (
    <PageFrame>
      <Card label="Security desk" title={player ? 'You are signed in' : 'You are signed out'}>
        {player === null ? (
          <p className="sign-out-notice">{notice ?? 'You have been signed out.'}</p>
        ) : (
          <p>
            You will play as <bdi>{player.name}</bdi>.
          </p>
        )}
        {failure && (
          <p className="detail" role="alert">
            {failure}
          </p>
        )}
        <div className="actions">
          {player === null && (
            <Link to="/account" className="button primary">
              Sign in
            </Link>
          )}
          <button type="button" className={player ? 'button primary' : 'button'} onClick={goOn}>
            {player ? 'Continue' : 'Play as a guest'}
          </button>
          <Link to="/" className="button" isBack>
            Back to the lobby
          </Link>
        </div>
      </Card>
    </PageFrame>
  );
}

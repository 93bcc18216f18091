import type { ReactNode } from 'react';
import { Link } from '../navigation.tsx';
import { usePlayer, useSignOutNotice } from './use-session.ts';

/** Who is signed in, as a link to their account. */
export function AccountLink(): ReactNode {
  const player = usePlayer();
  const wasSignedOut = useSignOutNotice() !== null;
  return (
    <Link to="/account" className="button small pass">
      {player === null ? (
        <>{wasSignedOut && <span>Signed out</span>} Sign in</>
      ) : (
        <>
          <bdi>{player.name}</bdi> <span>{player.rating}</span>
        </>
      )}
    </Link>
  );
}

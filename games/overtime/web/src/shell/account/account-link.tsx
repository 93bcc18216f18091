import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { Link } from '../navigation.tsx';
import { api } from '../online/api.ts';

const { session } = api;
const subscribe = (onChange: () => void): (() => void) => session.subscribe(onChange);

/** Who is signed in, as a link to their account. */
export function AccountLink(): ReactNode {
  const player = useSyncExternalStore(subscribe, () => session.player);
  // A failure is reported by the page that this leads to.
  useEffect(() => void session.reload().catch(() => {}), []);
  return (
    <Link to="/account" className="button small pass">
      {player === null ? (
        'Sign in'
      ) : (
        <>
          <bdi>{player.name}</bdi> <span>{player.rating}</span>
        </>
      )}
    </Link>
  );
}

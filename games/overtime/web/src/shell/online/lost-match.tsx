import type { StoredMatch } from '@tickwright/client';
import { type ReactNode, useEffect, useState } from 'react';
import { Link, PageLoads } from '../navigation.tsx';
import { Card } from '../ui/card.tsx';
import { api } from './api.ts';

/** A server that has just started may still be storing the match. */
const TRIES = 5;
const RETRY_MS = 1000;

/**
 * What became of a match whose room went before its end was heard, as when the server restarts
 * with other rules. Shows `children` unless the server has a record of it.
 */
export function LostMatch({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const [stored, setStored] = useState<StoredMatch>();
  const [tries, setTries] = useState(1);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    api.getMatch(id).then(setStored, () => {
      if (tries < TRIES) timer = setTimeout(() => setTries(tries + 1), RETRY_MS);
    });
    return () => clearTimeout(timer);
  }, [id, tries]);
  if (stored === undefined) return children;

  const isDecided = stored.ending === 'result';
  // The game may have been updated, and this page with it.
  return (
    <PageLoads value={true}>
      <div className="scrim">
        <Card label="While you were away" title={isDecided ? 'The match is over' : 'No contest'}>
          <p>
            {isDecided
              ? 'The replay shows how it ended.'
              : 'The server could not go on with this match. It counts for nobody.'}
          </p>
          <div className="actions">
            <Link to="/" className="button primary">
              Back to the lobby
            </Link>
            <Link to={`/replay/${id}`} className="button">
              Watch the replay
            </Link>
          </div>
        </Card>
      </div>
    </PageLoads>
  );
}

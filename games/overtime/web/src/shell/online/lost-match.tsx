import type { Closed, StoredMatch } from '@tickwright/client';
import { type ReactNode, useEffect, useState } from 'react';
import { PageLoads } from '../navigation.tsx';
import { asSentence } from '../ui/error-message.ts';
import { api } from './api.ts';
import { FinishedMatch } from './finished-match.tsx';

/** A server that has just started may still be storing the match. */
const TRIES = 5;
const RETRY_MS = 1000;

interface LostMatchProps {
  id: string;
  closed: Closed;
  children: ReactNode;
}

/**
 * What became of a match whose room went before its end was heard, as when the server restarts
 * with other rules. Shows `children` unless the server has a record of it.
 */
export function LostMatch({ id, closed, children }: LostMatchProps): ReactNode {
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

  // Only a player who was connected is told that the room is closing, and why.
  const wasThere = closed.reason === 'room-closed';
  // The game may have been updated, and this page with it.
  return (
    <PageLoads value={true}>
      <FinishedMatch
        label={wasThere ? 'Meeting cancelled' : 'While you were away'}
        match={stored}
        why={wasThere ? asSentence(closed.message) : undefined}
      />
    </PageLoads>
  );
}

import type { Status } from '@tickwright/client';
import { useEffect, useState } from 'react';
import type { Entry } from '../route.ts';
import { openSession, type Session } from './session.ts';

export type SessionState =
  | { stage: 'opening' }
  | { stage: 'failed'; error: unknown }
  | { stage: 'open'; session: Session; status: Status };

/**
 * Keeps a session open while the component is mounted; `entry` is read once. Also returns the
 * function that starts it afresh.
 */
export function useSession(entry: Entry): [SessionState, () => void] {
  const [state, setState] = useState<SessionState>({ stage: 'opening' });
  const [attempt, setAttempt] = useState({ entry, first: true });

  useEffect(() => {
    const life = new AbortController();

    function follow(session: Session): void {
      function show(status: Status): void {
        // A remembered ticket may have outlived its room. It is forgotten by now, so ask anew.
        const stale = session.forgetIfGone(status) && status.room === null;
        if (stale && attempt.first) {
          setAttempt({ ...attempt, first: false });
        } else {
          setState({ stage: 'open', session, status });
        }
      }
      session.match.on('status', show);
      show(session.match.status);
    }

    setState({ stage: 'opening' });
    openSession(attempt.entry, life.signal).then(follow, (error: unknown) => {
      if (!life.signal.aborted) setState({ stage: 'failed', error });
    });
    return () => life.abort();
  }, [attempt]);

  return [state, () => setAttempt({ ...attempt, first: true })];
}

import { type ReactNode, useEffect, useState } from 'react';
import { Card } from './card.tsx';
import { describeError } from './error-message.ts';
import { ErrorPanel } from './error-panel.tsx';
import { PageFrame } from './page-frame.tsx';

interface LoadingProps<T> {
  /** Fetches what the page needs. It must be the same function on every render. */
  load(): Promise<T>;
  children(loaded: T): ReactNode;
}

/** A page that first needs something from the server, and says so if that fails. */
export function Loading<T>({ load, children }: LoadingProps<T>): ReactNode {
  const [outcome, setOutcome] = useState<{ loaded: T } | { error: unknown } | null>(null);
  const isWaiting = outcome === null;
  useEffect(() => {
    if (!isWaiting) return;
    let isWanted = true;
    load().then(
      (loaded) => isWanted && setOutcome({ loaded }),
      (error: unknown) => isWanted && setOutcome({ error }),
    );
    return () => {
      isWanted = false;
    };
  }, [load, isWaiting]);

  if (outcome !== null && 'loaded' in outcome) return children(outcome.loaded);
  return (
    <PageFrame>
      {outcome === null ? (
        <Card label="Please hold" title="Loading">
          <p className="busy">Calling everyone in</p>
        </Card>
      ) : (
        <ErrorPanel message={describeError(outcome.error)} onRetry={() => setOutcome(null)} />
      )}
    </PageFrame>
  );
}

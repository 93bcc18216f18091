import { type FoundRoom, findRoom } from '@tickwright/client';
import { type ReactNode, useEffect, useState } from 'react';
import { Link } from '../navigation.tsx';
import { Card } from '../ui/card.tsx';
import { api } from './api.ts';
import { FinishedMatch } from './finished-match.tsx';

/**
 * What there is to see of a room that could not be entered, by its code or its id. Shows `children`
 * if there is nothing.
 */
export function ShutOut({ code, children }: { code: string; children: ReactNode }): ReactNode {
  const [found, setFound] = useState<FoundRoom>();
  useEffect(() => {
    findRoom(api, code).then(setFound, () => setFound({ kind: 'none' }));
  }, [code]);

  if (found === undefined) return null;
  if (found.kind === 'none') return children;
  if (found.kind === 'finished') return <FinishedMatch label="You missed it" match={found.match} />;
  return (
    <div className="scrim">
      <Card label="Standing room only" title="This room is full">
        <p>Both seats are taken, but you can watch.</p>
        <div className="actions">
          <Link to={`/watch/${found.room.id}`} className="button primary">
            Watch
          </Link>
          <Link to="/" className="button" isBack>
            Back to the lobby
          </Link>
        </div>
      </Card>
    </div>
  );
}

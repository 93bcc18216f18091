import { describeResult, type StoredMatch } from '@tickwright/client';
import type { ReactNode } from 'react';
import { resultLine } from '../fight/result-line.ts';
import { Link } from '../navigation.tsx';
import { Card } from '../ui/card.tsx';

interface FinishedMatchProps {
  label: string;
  match: StoredMatch;
  /** Why the room closed, where that says more than the stored match does. */
  why?: string | undefined;
}

/** How a stored match ended, and the way to its replay. */
export function FinishedMatch({ label, match, why }: FinishedMatchProps): ReactNode {
  const isDecided = match.players.some(({ placing }) => placing !== null);
  const { headline, cause } = describeResult(match);
  return (
    <div className="scrim">
      <Card label={label} title={isDecided ? 'The match is over' : headline}>
        {isDecided && why && <p>{why}</p>}
        <p>{isDecided ? resultLine(match) : `${why ?? cause} It counts for nobody.`}</p>
        <div className="actions">
          {match.has_replay && (
            <Link to={`/replay/${match.id}`} className="button primary">
              Watch the replay
            </Link>
          )}
          <Link to="/" className="button" isBack>
            Back to the lobby
          </Link>
        </div>
      </Card>
    </div>
  );
}

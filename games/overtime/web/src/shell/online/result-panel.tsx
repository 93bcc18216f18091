import {
  describeResult,
  type MatchResult,
  type OnlineMatch,
  type RoomStatus,
  type SeatStatus,
  type StoredPlayer,
} from '@tickwright/client';
import { type ReactNode, use, useState } from 'react';
import type { FighterId, Overtime } from '../../generated/overtime.ts';
import { MatchupContext } from '../fight/matchup.ts';
import { Roster } from '../fight/roster.tsx';
import { verdict } from '../fight/verdict.ts';
import { Link } from '../navigation.tsx';
import { FighterTiles } from '../select/fighter-tiles.tsx';
import { rememberPicks } from '../select/picks.ts';
import { Card } from '../ui/card.tsx';
import { api } from './api.ts';
import { Chat } from './chat.tsx';
import { useRankedResult } from './use-ranked-result.ts';

/** Until a result is on disk, a crash can take it back. */
const PROVISIONAL = { label: 'Not final yet', tone: 'yellow' } as const;

interface ResultPanelProps {
  match: OnlineMatch<Overtime>;
  /** The room's id. */
  id: string;
  room: RoomStatus;
  result: MatchResult;
  canRematch: boolean;
  /** Gives the seat up and goes to that page. */
  onLeave(to: string): void;
}

export function ResultPanel(props: ResultPanelProps): ReactNode {
  const { match, id, room, result, canRematch, onLeave } = props;
  const final = verdict(room, result);
  const { cause } = describeResult(result);
  const isAgainstBot = room.seat !== null && room.seats.some(({ bot }) => bot);
  const canChat = room.seat !== null && !isAgainstBot && api.session.player !== null;
  const ranked = useRankedResult(room);

  return (
    <div className="result">
      <Card {...(result.stored ? final : { ...final, ...PROVISIONAL })}>
        {cause !== '' && <p>{cause}</p>}
        {result.ending !== 'result' && <p>It counts for nobody.</p>}
        <Roster room={room} remark={remark} />
        {room.seat !== null && canRematch && <Rematch match={match} room={room} seat={room.seat} />}
        {ranked !== null && <RatingChange record={ranked} />}
        <div className="actions">
          {ranked !== null && (
            <button type="button" className="button primary" onClick={() => onLeave('/play/queue')}>
              Play again
            </button>
          )}
          {isAgainstBot && (
            <button type="button" className="button" onClick={() => onLeave('/play/computer')}>
              Change opponent
            </button>
          )}
          <button type="button" className="button" onClick={() => onLeave('/')}>
            Back to the lobby
          </button>
        </div>
        {canChat && <Chat room={id} />}
        <p className="small-print" aria-live="polite">
          {result.stored ? (
            <>
              On the record. <Link to={`/replay/${room.matchId}`}>Watch the replay</Link>
            </>
          ) : (
            'Saving the result…'
          )}
        </p>
      </Card>
    </div>
  );
}

function RatingChange({ record: { rating, rating_change } }: { record: StoredPlayer }): ReactNode {
  if (rating_change === null) return <p className="rating-change">Your rating stays as it was.</p>;
  return (
    <p className="rating-change">
      Your rating is now {rating}{' '}
      <b>{rating_change < 0 ? `−${-rating_change}` : `+${rating_change}`}</b>
    </p>
  );
}

interface RematchProps extends Pick<ResultPanelProps, 'match' | 'room'> {
  seat: number;
}

/** Asks for another match, as the same fighter or a new one. */
function Rematch({ match, room, seat }: RematchProps): ReactNode {
  const [changed, setChanged] = useState(() => recallRematchPick(room.matchId));
  const fighter = changed ?? use(MatchupContext)?.[seat];
  const hasAsked = room.seats[seat]?.wantsRematch;

  function pick(picked: FighterId): void {
    history.replaceState({ ...history.state, rematch: { after: room.matchId, picked } }, '');
    setChanged(picked);
  }

  function ask(): void {
    if (changed !== undefined) rememberPicks({ fighter: changed });
    // The room may have another fighter from an earlier request, so the ticked one is always sent.
    match.rematch(fighter === undefined ? undefined : { fighter });
  }

  return (
    <div className="rematch">
      {fighter !== undefined && (
        <FighterTiles
          label="Your fighter for the rematch"
          tables={match.data}
          value={fighter}
          onChange={pick}
          disabled={hasAsked}
        />
      )}
      <button
        type="button"
        className="button primary go"
        data-first
        aria-disabled={hasAsked}
        onClick={ask}
      >
        {hasAsked ? 'Rematch asked' : 'Rematch'}
      </button>
    </div>
  );
}

/** The fighter that was picked after this match, before the page was reloaded. */
function recallRematchPick(matchId: string): FighterId | undefined {
  const rematch: { after: string; picked: FighterId } | undefined = history.state?.rematch;
  return rematch?.after === matchId ? rematch.picked : undefined;
}

function remark({ bot, presence, wantsRematch }: SeatStatus): string {
  if (bot) return 'Never goes home';
  if (presence === 'left') return 'Has left';
  if (presence === 'absent') return 'Away';
  return wantsRematch ? 'Wants a rematch' : 'Still here';
}

import type { MatchResult, RoomStatus, SeatStatus } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Memo } from '../ui/memo.tsx';
import { Link } from '../navigation.tsx';
import { Roster } from './roster.tsx';
import { seatName } from './seat-name.ts';

/** Until a result is on disk, a crash can take it back. */
const PROVISIONAL = { label: 'Not final yet', tone: 'yellow' } as const;

interface ResultPanelProps {
  room: RoomStatus;
  result: MatchResult;
  /** Null when there can be none. */
  onRematch: (() => void) | null;
  onLeave(): void;
}

export function ResultPanel({ room, result, onRematch, onLeave }: ResultPanelProps): ReactNode {
  const mine = room.seat === null ? undefined : room.seats[room.seat];
  const final = verdict(room, result);
  const scores = result.standings.map(({ score }) => score);

  return (
    <div className="result">
      <Memo {...(result.stored ? final : { ...final, ...PROVISIONAL })}>
        {result.ending !== 'result' && <p>It counts for nobody.</p>}
        <Roster room={room} remark={remark} scores={scores} />
        <div className="actions">
          {mine !== undefined && onRematch !== null && (
            <button
              type="button"
              className="button primary"
              aria-disabled={mine.wantsRematch}
              onClick={onRematch}
            >
              {mine.wantsRematch ? 'Rematch asked' : 'Rematch'}
            </button>
          )}
          <button type="button" className="button" onClick={onLeave}>
            Back to the lobby
          </button>
        </div>
        <p className="small-print" aria-live="polite">
          {result.stored ? (
            <>
              On the record. <Link to={`/replay/${room.matchId}`}>Watch the replay</Link>
            </>
          ) : (
            'Saving the result…'
          )}
        </p>
      </Memo>
    </div>
  );
}

interface Verdict {
  label: string;
  /** The same for everyone in the room. */
  title: string;
  tone: 'yellow' | 'red' | 'teal';
}

export function verdict(room: RoomStatus, { ending, winners }: MatchResult): Verdict {
  if (ending !== 'result') {
    const label = ending === 'panic' ? 'The match crashed' : 'The match was stopped';
    return { label, title: 'No contest', tone: 'yellow' };
  }
  const [winner] = winners;
  if (winner === undefined || winners.length > 1) {
    return { label: 'Nobody goes home', title: 'Draw', tone: 'yellow' };
  }
  const title = `${seatName(room, winner)} wins`;
  if (room.seat === null) return { label: 'Meeting adjourned', title, tone: 'yellow' };
  return winner === room.seat
    ? { label: 'You won. Go home', title, tone: 'teal' }
    : { label: 'You lost. Back to your desk', title, tone: 'red' };
}

function remark({ bot, presence, wantsRematch }: SeatStatus): string {
  if (bot) return 'Never goes home';
  if (presence === 'left') return 'Has left';
  if (presence === 'absent') return 'Away';
  return wantsRematch ? 'Wants a rematch' : 'Still here';
}

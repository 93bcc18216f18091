import type { RoomStatus, SeatStatus } from '@tickwright/client';
import { type ReactNode, use } from 'react';
import { Portrait } from '../ui/drawing.tsx';
import { type Matchup, MatchupContext, wearsAlternate } from './matchup.ts';
import { seatName } from './seat-name.ts';

interface RosterProps {
  room: RoomStatus;
  remark(status: SeatStatus, seat: number): string | undefined;
}

/** A name badge for each seat, with a face once the fight has begun and a score once it is over. */
export function Roster({ room, remark }: RosterProps): ReactNode {
  const matchup = use(MatchupContext);
  return (
    <ul className="roster" aria-live="polite">
      {[...room.seats.entries()].map(([seat, status]) => (
        <li key={seat} className={`${status.presence} seat-${seat}`}>
          {matchup && <Face matchup={matchup} seat={seat} winners={room.result?.winners} />}
          <strong>
            <bdi>{status.presence === 'empty' ? 'Vacant' : seatName(room, seat)}</bdi>
            {seat === room.seat && ' (you)'}
          </strong>
          <span className="badge-note">{remark(status, seat)}</span>
          {room.result && <b className="score">{room.result.standings[seat]?.score}</b>}
        </li>
      ))}
    </ul>
  );
}

interface FaceProps {
  matchup: Matchup;
  seat: number;
  winners: readonly number[] | undefined;
}

function Face({ matchup, seat, winners = [] }: FaceProps): ReactNode {
  const mood = winners.includes(seat) ? 'happy' : 'glum';
  return (
    <Portrait
      fighter={matchup[seat === 0 ? 0 : 1]}
      face={winners.length === 0 ? 'calm' : mood}
      alternate={wearsAlternate(matchup, seat)}
    />
  );
}

import type { RoomStatus, SeatStatus } from '@tickwright/client';
import type { ReactNode } from 'react';
import { seatName } from './seat-name.ts';

interface RosterProps {
  room: RoomStatus;
  remark(seat: SeatStatus): string;
  /** By seat. */
  scores?: number[];
}

/** A name badge for each seat. */
export function Roster({ room, remark, scores }: RosterProps): ReactNode {
  return (
    <ul className="roster" aria-live="polite">
      {[...room.seats.entries()].map(([seat, status]) => (
        <li key={seat} className={status.presence}>
          <strong>
            {status.presence === 'empty' ? 'Vacant' : seatName(room, seat)}
            {seat === room.seat && ' (you)'}
          </strong>
          <span>{remark(status)}</span>
          {scores && <b className="score">{scores[seat]}</b>}
        </li>
      ))}
    </ul>
  );
}

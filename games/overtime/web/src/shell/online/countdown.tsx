import type { RoomStatus, SeatStatus } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Roster } from '../fight/roster.tsx';
import { Card } from '../ui/card.tsx';

/** With this many seconds left, the fighters must be in view whoever is missing. */
const LAST_SECONDS = 3;

/** The wait before a match goes on, after the server has restarted. */
export function Countdown({ room }: { room: RoomStatus }): ReactNode {
  const seconds = room.countdownSeconds;
  if (seconds <= LAST_SECONDS) {
    return (
      <p className="countdown slip" role="timer">
        Back to work in <b>{Math.max(seconds, 1)}</b>
      </p>
    );
  }
  return (
    <div className="scrim">
      <Card label="The server restarted" title="Waiting for everyone">
        <p>
          The match was saved. It goes on when both are back, or in{' '}
          <b role="timer">{seconds}&nbsp;s</b>.
        </p>
        <Roster room={room} remark={remark} />
      </Card>
    </div>
  );
}

function remark({ presence }: SeatStatus): string {
  if (presence === 'left') return 'Has left';
  return presence === 'present' ? 'Back' : 'On the way';
}

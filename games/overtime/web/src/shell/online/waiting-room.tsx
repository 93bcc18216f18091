import type { Closed, Presence, RoomStatus } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Roster } from '../fight/roster.tsx';
import { Link } from '../navigation.tsx';
import { Card } from '../ui/card.tsx';
import { asSentence } from '../ui/error-message.ts';
import { LinkField } from '../ui/link-field.tsx';

const REMARKS: Record<Presence, string> = {
  empty: 'Not here yet',
  present: 'Ready',
  absent: 'On the way',
  left: 'Has left',
};

/** Shows who has come so far. `code` is null for a spectator, who has no invitation to give. */
export function WaitingRoom({ room, code }: { room: RoomStatus; code: string | null }): ReactNode {
  const hasFreeSeat = room.seats.some(({ presence }) => presence === 'empty');
  const colleague = room.ranked ? 'your rival' : 'a colleague';
  return (
    <Card
      label={room.ranked ? 'Performance review' : 'Meeting request'}
      title={`Waiting for ${code === null ? 'the players' : colleague}`}
    >
      {room.ranked && <p>If someone does not come, the match is off and no rating changes.</p>}
      {code !== null && hasFreeSeat && (
        <LinkField
          label="Invitation link"
          path={`/room/${code}`}
          effect="The fight starts when they join."
        />
      )}
      <Roster room={room} remark={({ presence }) => REMARKS[presence]} />
    </Card>
  );
}

/** Says why a ranked match never began. */
export function CalledOff({ room, closed }: { room: RoomStatus; closed: Closed }): ReactNode {
  const missing = room.seats.filter(({ presence }) => presence !== 'present');
  const names = missing.map(({ name }) => name).join(' and ');
  const isPlayer = room.seat !== null;
  return (
    <Card label="Meeting cancelled" title="The match is off">
      <p>
        {missing.length > 0 ? `${names} did not come.` : asSentence(closed.message)}
        {isPlayer &&
          ' Your rating is unchanged, and you keep your place at the front of the queue.'}
      </p>
      <div className="actions">
        {isPlayer && (
          <Link to="/play/queue" className="button primary">
            Find another match
          </Link>
        )}
        <Link to="/" className="button" isBack>
          Back to the lobby
        </Link>
      </div>
    </Card>
  );
}

import type { Presence, RoomStatus } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Roster } from '../fight/roster.tsx';
import { Card } from '../ui/card.tsx';
import { LinkField } from '../ui/link-field.tsx';

const REMARKS: Record<Presence, string> = {
  empty: 'Not here yet',
  present: 'Ready',
  absent: 'On the way',
  left: 'Has left',
};

/** Shows who has come so far. `code` is null for a spectator, who has no invitation to give. */
export function WaitingRoom({ room, code }: { room: RoomStatus; code: string | null }): ReactNode {
  return (
    <Card
      label="Meeting request"
      title={code === null ? 'Waiting for the players' : 'Waiting for a colleague'}
    >
      {code !== null && (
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

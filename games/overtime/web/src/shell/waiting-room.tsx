import type { Presence, RoomStatus } from '@tickwright/client';
import { type ReactNode, useRef, useState } from 'react';
import { Memo } from './memo.tsx';
import { Roster } from './roster.tsx';

const REMARKS: Record<Presence, string> = {
  empty: 'Not here yet',
  present: 'Ready',
  absent: 'On the way',
  left: 'Has left',
};

/** `code` is null for a spectator, who has no invitation to give. */
export function WaitingRoom({ room, code }: { room: RoomStatus; code: string | null }): ReactNode {
  return (
    <Memo
      label="Meeting request"
      title={code === null ? 'Waiting for the players' : 'Waiting for a colleague'}
    >
      {code !== null && <Invitation url={`${location.origin}/room/${code}`} />}
      <Roster room={room} remark={({ presence }) => REMARKS[presence]} />
    </Memo>
  );
}

function Invitation({ url }: { url: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  const [hint, setHint] = useState('Send this link. The fight starts when they open it.');

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      setHint('Copied. The fight starts when they open it.');
    } catch {
      // A page served over plain HTTP, as on a home network, has no clipboard.
      field.current?.select();
      setHint('The link is selected: copy it from there.');
    }
  }

  return (
    <>
      <p aria-live="polite">{hint}</p>
      <div className="invitation">
        <input
          ref={field}
          aria-label="Invitation link"
          value={url}
          readOnly
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" className="button primary" onClick={copy}>
          Copy link
        </button>
      </div>
    </>
  );
}

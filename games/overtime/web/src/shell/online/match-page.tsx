import { networkSettings, type Status } from '@tickwright/client';
import { type ReactNode, useState } from 'react';
import { Controls } from '../controls/controls.tsx';
import { Countdown } from './countdown.tsx';
import { Fight } from '../fight/fight.tsx';
import { LinkLight, LinkNotice } from './link-state.tsx';
import { LostMatch } from './lost-match.tsx';
import { Memo } from '../ui/memo.tsx';
import { navigate } from '../navigation.tsx';
import { NetworkPanel } from './network-panel.tsx';
import { Office } from '../ui/office.tsx';
import { ResultPanel } from '../fight/result-panel.tsx';
import type { Entry } from '../route.ts';
import type { Session } from './session.ts';
import { Share } from '../ui/share.tsx';
import { isRoomGone, troubleFromClose, troubleFromError } from '../ui/trouble.ts';
import { TroublePanel } from '../ui/trouble-panel.tsx';
import { useSession } from './use-session.ts';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import { WaitingRoom } from './waiting-room.tsx';

/** A room from entering to leaving, for a player or a spectator. */
export function MatchPage({ entry }: { entry: Entry }): ReactNode {
  const [state, retry] = useSession(entry);
  // Lag that came with the address is shown, so that nobody suffers it unawares.
  const [showsNetwork, setShowsNetwork] = useState(isLagAskedFor);
  const toggleNetwork = (): void => setShowsNetwork(!showsNetwork);
  useShortcuts({ KeyN: ({ repeat }) => repeat || toggleNetwork() });
  const footer = entry.kind === 'watch' ? <p className="watching">Spectating</p> : <Controls />;

  if (state.stage === 'failed') {
    return (
      <Office>
        <TroublePanel trouble={troubleFromError(state.error)} onRetry={retry} />
      </Office>
    );
  }
  if (state.stage === 'opening') {
    return (
      <Office footer={footer}>
        <Connecting />
      </Office>
    );
  }

  const { session, status } = state;
  function leave(): void {
    session.match.leave();
    navigate('/');
  }
  const tools = (
    <>
      <LinkLight match={session.match} link={status.link} />
      <button
        type="button"
        className="button small"
        title="Network (N)"
        aria-pressed={showsNetwork}
        onClick={toggleNetwork}
      >
        Network
      </button>
      <Share label="Watch link" path={`/watch/${session.roomId}`} effect="It lets anyone watch." />
      <button type="button" className="button small" onClick={leave}>
        Leave
      </button>
    </>
  );
  return (
    <Office tools={tools} footer={footer}>
      {status.room !== null && status.room.phase !== 'waiting' && (
        <Fight bridge={session.match} mount={session.mountFight} />
      )}
      <LinkNotice status={status} />
      <Panel entry={entry} session={session} status={status} onRetry={retry} onLeave={leave} />
      {showsNetwork && <NetworkPanel match={session.match} />}
    </Office>
  );
}

function isLagAskedFor(): boolean {
  const { delayMs, jitterMs } = networkSettings().lag;
  return delayMs + jitterMs > 0;
}

interface PanelProps {
  entry: Entry;
  session: Session;
  status: Status;
  onRetry(): void;
  onLeave(): void;
}

/** The one sheet of paper, if any, that lies over the fight. */
function Panel({ entry, session, status, onRetry, onLeave }: PanelProps): ReactNode {
  const { room, closed } = status;
  const isGone = isRoomGone(closed);
  // A room closes some time after its match, which is no reason to take a final result away.
  if (closed !== null && !(isGone && room?.result?.stored)) {
    const trouble = <TroublePanel trouble={troubleFromClose(closed)} onRetry={onRetry} />;
    const wasPlaying = room !== null && room.phase !== 'waiting';
    return isGone && wasPlaying ? <LostMatch id={room.matchId}>{trouble}</LostMatch> : trouble;
  }
  if (room === null) return <Connecting />;
  if (room.result !== null) {
    const onRematch = room.canRematch && closed === null ? () => session.match.rematch() : null;
    return <ResultPanel room={room} result={room.result} onRematch={onRematch} onLeave={onLeave} />;
  }
  if (room.phase === 'countdown' && status.link === 'open') return <Countdown room={room} />;
  if (room.phase !== 'waiting') return null;
  if (entry.kind === 'bot') return <Connecting />;
  return <WaitingRoom room={room} code={entry.kind === 'room' ? entry.code : null} />;
}

function Connecting(): ReactNode {
  return (
    <Memo label="Please hold" title="Connecting">
      <p className="busy">Finding the meeting room</p>
    </Memo>
  );
}

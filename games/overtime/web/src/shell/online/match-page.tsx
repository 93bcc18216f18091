import { ApiError, networkSettings } from '@tickwright/client';
import { type ReactNode, useState } from 'react';
import { Legend } from '../controls/legend.tsx';
import { FightScreen } from '../fight/fight-screen.tsx';
import { LinkGuard, navigate } from '../navigation.tsx';
import type { Entry } from '../route.ts';
import { Card } from '../ui/card.tsx';
import { describeClose, describeError, isRoomGone } from '../ui/error-message.ts';
import { ErrorPanel } from '../ui/error-panel.tsx';
import { PageFrame } from '../ui/page-frame.tsx';
import { Share } from '../ui/share.tsx';
import { once } from '../ui/use-shortcuts.ts';
import { ConnectionIndicator, ConnectionNotice } from './connection-state.tsx';
import { Countdown } from './countdown.tsx';
import { isLive, LeaveDialog } from './leave-dialog.tsx';
import { LostMatch } from './lost-match.tsx';
import { NetworkPanel } from './network-panel.tsx';
import { ResultPanel } from './result-panel.tsx';
import { ReturnCard } from './return-offer.tsx';
import { ShutOut } from './shut-out.tsx';
import { type EnteredRoom, type OnlineRoom, useOnlineRoom } from './use-online-room.ts';
import { CalledOff, WaitingRoom } from './waiting-room.tsx';

/** A room from entering to leaving, for a player or a spectator. */
export function MatchPage({ entry }: { entry: Entry }): ReactNode {
  const [state, retry] = useOnlineRoom(entry);
  // Lag that came with the address is shown, so that nobody suffers it unawares.
  const [showsNetwork, setShowsNetwork] = useState(isLagAskedFor);
  const toggleNetwork = (): void => setShowsNetwork(!showsNetwork);
  const [leavingFor, setLeavingFor] = useState<string | null>(null);

  if (state.kind !== 'entered') {
    return (
      <PageFrame>
        <Doorway entry={entry} state={state} onRetry={retry} />
      </PageFrame>
    );
  }

  const { match, status } = state;
  const { room, closed } = status;
  const seat = room?.seat ?? null;
  const hasBegun = room !== null && room.phase !== 'waiting';
  const leave = (to: string): void => {
    state.leave();
    navigate(to);
  };
  const asksFirst = isLive(status);
  if (!asksFirst && leavingFor !== null) setLeavingFor(null);
  const tools = (
    <>
      <button
        type="button"
        className="button small"
        aria-pressed={showsNetwork}
        onClick={toggleNetwork}
      >
        Network
      </button>
      <Share label="Watch link" path={`/watch/${state.id}`} effect="It lets anyone watch." />
      <button
        type="button"
        className="button small"
        onClick={() => (asksFirst ? setLeavingFor : leave)('/')}
      >
        Leave
      </button>
    </>
  );
  return (
    <LinkGuard value={asksFirst ? setLeavingFor : null}>
      <FightScreen
        bridge={match}
        mount={state.mountFight}
        localPlayers={seat === null || leavingFor !== null ? null : { match, seat }}
        stage={hasBegun ? (closed === null && room.result === null ? 'live' : 'over') : 'empty'}
        light={<ConnectionIndicator match={match} link={status.link} />}
        tools={tools}
        footer={
          entry.kind === 'watch' ? (
            closed === null && <p className="watching">Spectating</p>
          ) : (
            <Legend />
          )
        }
        shortcuts={{ KeyN: once(toggleNetwork) }}
      >
        <ConnectionNotice status={status} />
        <Panel entry={entry} entered={state} onRetry={retry} onLeave={leave} />
        {showsNetwork && <NetworkPanel match={match} />}
      </FightScreen>
      {leavingFor !== null && room !== null && (
        <LeaveDialog
          room={room}
          onStay={() => setLeavingFor(null)}
          onLeave={() => leave(leavingFor)}
        />
      )}
    </LinkGuard>
  );
}

function isLagAskedFor(): boolean {
  const { delayMs, jitterMs } = networkSettings().lag;
  return delayMs + jitterMs > 0;
}

interface DoorwayProps {
  entry: Entry;
  state: Exclude<OnlineRoom, EnteredRoom>;
  onRetry(): void;
}

/** What is shown until the page is in the room. */
function Doorway({ entry, state, onRetry }: DoorwayProps): ReactNode {
  if (state.kind === 'entering') return <Connecting />;
  if (state.kind === 'offering') {
    return <ReturnCard held={state.held} onDecline={state.decline} onAlreadyThere={onRetry} />;
  }
  const { error } = state;
  const errorPanel = <ErrorPanel message={describeError(error)} onRetry={onRetry} />;
  const isShutOut =
    error instanceof ApiError && (error.code === 'room_full' || error.code === 'no_such_room');
  return entry.kind === 'room' && isShutOut ? (
    <ShutOut code={entry.code}>{errorPanel}</ShutOut>
  ) : (
    errorPanel
  );
}

interface PanelProps {
  entry: Entry;
  entered: EnteredRoom;
  onRetry(): void;
  onLeave(to: string): void;
}

/** The one sheet of paper, if any, that lies over the fight. */
function Panel({ entry, entered, onRetry, onLeave }: PanelProps): ReactNode {
  const { match, status } = entered;
  const { room, closed } = status;
  const isGone = isRoomGone(closed);
  // A room closes some time after its match, which is no reason to take a final result away.
  if (closed !== null && !(isGone && room?.result?.stored)) {
    const errorPanel = <ErrorPanel message={describeClose(closed)} onRetry={onRetry} />;
    if (room === null && closed.reason === 'no-such-room') {
      return <ShutOut code={entered.id}>{errorPanel}</ShutOut>;
    }
    if (room === null || !isGone) return errorPanel;
    if (room.phase === 'waiting')
      return room.ranked ? <CalledOff room={room} closed={closed} /> : errorPanel;
    return (
      <LostMatch id={room.matchId} closed={closed}>
        {errorPanel}
      </LostMatch>
    );
  }
  if (room === null) return <Connecting />;
  if (room.result !== null) {
    const canRematch = room.canRematch && closed === null;
    const { result } = room;
    return <ResultPanel id={entered.id} {...{ match, room, result, canRematch, onLeave }} />;
  }
  if (room.phase === 'countdown' && status.link === 'open') return <Countdown room={room} />;
  if (room.phase !== 'waiting') return null;
  if (entry.kind === 'bot') return <Connecting />;
  return <WaitingRoom room={room} code={entry.kind === 'room' ? entry.code : null} />;
}

function Connecting(): ReactNode {
  return (
    <Card label="Please hold" title="Connecting">
      <p className="busy">Finding the meeting room</p>
    </Card>
  );
}

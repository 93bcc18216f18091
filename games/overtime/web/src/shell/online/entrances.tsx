import type { Rules } from '@tickwright/client';
import { type ReactNode, useCallback, useState } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { loadRulesFirst } from '../game.ts';
import { navigate } from '../navigation.tsx';
import type { Entry } from '../route.ts';
import type { Picks } from '../select/picks.ts';
import { Select } from '../select/select.tsx';
import { describeError, type ErrorMessage } from '../ui/error-message.ts';
import { Loading } from '../ui/loading.tsx';
import { api, seats } from './api.ts';
import { MatchPage } from './match-page.tsx';

/** The picks for a match against the computer, which `/play/bot` then starts. */
export function ComputerPage(): ReactNode {
  return (
    <Loading load={loadRulesFirst}>
      {({ data }) => <Select mode="computer" tables={data} onDone={() => navigate('/play/bot')} />}
    </Loading>
  );
}

/** The picks of someone who makes a room, and then its making. */
export function FriendPage(): ReactNode {
  const [isCreating, setIsCreating] = useState(false);
  const [failure, setFailure] = useState<ErrorMessage>();

  async function createRoom({ fighter, stage }: Picks): Promise<void> {
    if (isCreating) return;
    const { pathname } = location;
    setIsCreating(true);
    setFailure(undefined);
    try {
      const { code } = await seats.create({ options: { fighter }, settings: { stage } });
      if (location.pathname === pathname) navigate(`/room/${code}`);
    } catch (error) {
      setFailure(describeError(error));
    } finally {
      setIsCreating(false);
    }
  }

  return (
    <Loading load={loadRulesFirst}>
      {({ data }) => (
        <Select mode="host" tables={data} isBusy={isCreating} onDone={createRoom}>
          {failure && (
            <p className="slip red" role="alert">
              <strong>{failure.title}.</strong> {failure.detail}
            </p>
          )}
        </Select>
      )}
    </Loading>
  );
}

/** A room by its code. Someone who has no seat in it yet picks a fighter first. */
export function InvitationPage({ entry }: { entry: Entry & { kind: 'room' } }): ReactNode {
  const { code } = entry;
  const [isReady, setIsReady] = useState(() => seats.recall(code) !== undefined);
  const look = useCallback(async (): Promise<Rules<Overtime> | 'full'> => {
    const [rules, room] = await Promise.all([loadRulesFirst(), api.getInvitation(code)]);
    return room.free_seats > 0 ? rules : 'full';
  }, [code]);

  if (isReady) return <MatchPage entry={entry} />;
  return (
    <Loading load={look}>
      {(found) =>
        // A full room may hold a seat that another tab of this browser has.
        found === 'full' ? (
          <MatchPage entry={entry} />
        ) : (
          <Select mode="guest" tables={found.data} onDone={() => setIsReady(true)} />
        )
      }
    </Loading>
  );
}

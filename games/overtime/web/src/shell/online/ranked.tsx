import { mountQuickMatch } from '@tickwright/client';
import { type ReactNode, useCallback } from 'react';
import type { Tables } from '../../generated/overtime.ts';
import { Screen } from '../account/screen.tsx';
import { loadGame, loadRulesFirst } from '../game.ts';
import { navigate, redirect } from '../navigation.tsx';
import { recallPicks } from '../select/picks.ts';
import { Select } from '../select/select.tsx';
import { Loading } from '../ui/loading.tsx';
import { api, seats } from './api.ts';
import { ReturnOffer } from './return-offer.tsx';

/** The pick for a ranked match, which `/play/queue` then waits for. */
export function RankedPage(): ReactNode {
  return (
    <Loading load={loadRulesFirst}>
      {({ data }) => (
        <Select mode="ranked" tables={data} onDone={() => navigate('/play/queue')}>
          <ReturnOffer />
        </Select>
      )}
    </Loading>
  );
}

/**
 * The wait for a ranked match. The downloads come first, so that no opponent has to wait for them.
 */
export function QueuePage(): ReactNode {
  return <Loading load={loadGame}>{({ rules }) => <Queue tables={rules.data} />}</Loading>;
}

function Queue({ tables }: { tables: Tables }): ReactNode {
  const mount = useCallback(
    (parent: HTMLElement) =>
      mountQuickMatch(parent, api, {
        options: { fighter: recallPicks(tables).fighter },
        onSeat: (seat) => redirect(`/room/${seats.remember(seat).code}`),
        onCancel: () => redirect('/'),
        onBot: () => redirect('/play/bot'),
      }),
    [tables],
  );
  return <Screen label="Performance review" mount={mount} isAlone />;
}

import { keyboard, type LocalMatch } from '@tickwright/client';
import { type ReactNode, useCallback, useEffect, useSyncExternalStore } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { Controls } from '../controls/controls.tsx';
import { Fight } from '../fight/fight.tsx';
import { KEYS } from '../controls/keys.ts';
import { Memo } from '../ui/memo.tsx';
import { Office } from '../ui/office.tsx';
import { verdict } from '../fight/result-panel.tsx';
import { useShortcuts } from '../ui/use-shortcuts.ts';
import type { Viewing } from './viewing.ts';

interface TakeoverProps {
  match: LocalMatch<Overtime>;
  mountFight: Viewing['mountFight'];
  /** Starts again from the same tick. */
  onAgain(): void;
  onBack(): void;
}

/** Playing on from a tick of a replay, against the computer. */
export function Takeover({ match, mountFight, onAgain, onBack }: TakeoverProps): ReactNode {
  const subscribe = useCallback((listener: () => void) => match.on('status', listener), [match]);
  const { room } = useSyncExternalStore(subscribe, () => match.status);
  useEffect(() => match.attach(keyboard(KEYS)), [match]);
  useShortcuts({ Escape: onBack, KeyR: ({ repeat }) => repeat || onAgain() });

  const actions = (size: string): ReactNode => (
    <>
      <button type="button" className={`button ${size}`} title="Try again (R)" onClick={onAgain}>
        Try again
      </button>
      <button type="button" className={`button ${size}`} title="Back (Esc)" onClick={onBack}>
        Back to the replay
      </button>
    </>
  );
  return (
    <Office tools={room?.result ? null : actions('small')} footer={<Controls />}>
      <Fight bridge={match} mount={mountFight} />
      {room?.result && (
        <div className="result">
          <Memo {...verdict(room, room.result)}>
            <p>That is how it might have gone. The record stands.</p>
            <div className="actions">{actions('')}</div>
          </Memo>
        </div>
      )}
    </Office>
  );
}

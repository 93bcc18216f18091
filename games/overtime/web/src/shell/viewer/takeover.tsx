import type { LocalMatch } from '@tickwright/client';
import type { ReactNode } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { Legend } from '../controls/legend.tsx';
import { FightScreen } from '../fight/fight-screen.tsx';
import { useRoom } from '../fight/use-room.ts';
import { verdict } from '../fight/verdict.ts';
import { Card } from '../ui/card.tsx';
import { once } from '../ui/use-shortcuts.ts';
import type { LoadedReplay } from './loaded-replay.ts';

interface TakeoverProps {
  match: LocalMatch<Overtime>;
  seat: number;
  mountFight: LoadedReplay['mountFight'];
  /** Starts again from the same tick. */
  onAgain(): void;
  onBack(): void;
}

/** Playing on from a tick of a replay, against the computer. */
export function Takeover({ match, seat, mountFight, onAgain, onBack }: TakeoverProps): ReactNode {
  const room = useRoom(match);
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
    <FightScreen
      bridge={match}
      mount={mountFight}
      localPlayers={{ match, seat }}
      stage={room?.result ? 'over' : 'live'}
      onPause={(isPaused) => match.setPaused(isPaused)}
      tools={room?.result ? null : actions('small')}
      footer={<Legend />}
      shortcuts={{ Escape: onBack, KeyR: once(onAgain) }}
    >
      {room?.result && (
        <div className="result">
          <Card {...verdict(room, room.result)}>
            <p>That is how it might have gone. The record stands.</p>
            <div className="actions">{actions('')}</div>
          </Card>
        </div>
      )}
    </FightScreen>
  );
}

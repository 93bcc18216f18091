import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { Tables } from '../../generated/overtime.ts';
import { Legend, Legends } from '../controls/legend.tsx';
import { MovesButton } from '../moves/moves-dialog.tsx';
import { Link } from '../navigation.tsx';
import { SettingsButton } from '../settings/settings-dialog.tsx';
import { Choice } from '../ui/choice.tsx';
import { Scenery, Title } from '../ui/drawing.tsx';
import { PageFrame } from '../ui/page-frame.tsx';
import { Corner, FarCorner } from './corner.tsx';
import { type Picks, recallPicks, rememberPicks } from './picks.ts';

interface Mode {
  title: string;
  corners: readonly [string, string];
  /** Said in place of a choice of opponent. */
  note?: string;
  /** Whether someone else chooses the stage. */
  isStageSet?: boolean;
  go: string;
}

const MODES = {
  computer: { title: 'Play the computer', corners: ['You', 'Computer'], go: 'Fight' },
  together: { title: 'Same screen', corners: ['Player 1', 'Player 2'], go: 'Fight' },
  training: { title: 'Training', corners: ['You', 'Dummy'], go: 'Train' },
  host: {
    title: 'Invite a friend',
    corners: ['You', 'Your friend'],
    note: 'They pick a fighter when they open your link.',
    go: 'Get the link',
  },
  guest: {
    title: 'You are invited',
    corners: ['You', 'Your host'],
    note: 'They have picked a fighter and a room, and are waiting for you.',
    isStageSet: true,
    go: 'Take the seat',
  },
  ranked: {
    title: 'Ranked',
    corners: ['You', 'Your rival'],
    note: 'Someone near your rating. Leaving the match is a loss.',
    isStageSet: true,
    go: 'Find a match',
  },
} as const satisfies Record<string, Mode>;

interface SelectProps {
  mode: keyof typeof MODES;
  tables: Tables;
  /** The picks are remembered by now. */
  onDone(picks: Picks): void;
  /** Where going back leads, if not to the lobby. */
  onBack?: (() => void) | undefined;
  isBusy?: boolean;
  children?: ReactNode;
}

/** The choice of fighters, and of whatever else the kind of match leaves open. */
export function Select({ mode, tables, onDone, onBack, isBusy, children }: SelectProps): ReactNode {
  const { title, corners, note, isStageSet, go }: Mode = MODES[mode];
  const [picks, setPicks] = useState(() => recallPicks(tables));
  const pick = (change: Partial<Picks>): void => setPicks({ ...picks, ...change });
  const screen = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => screen.current?.querySelector<HTMLElement>('[aria-pressed=true]')?.focus(),
    [],
  );

  function finish(): void {
    rememberPicks(picks);
    onDone(picks);
  }

  const tools = (
    <>
      <h1 className="page-title">{title}</h1>
      <MovesButton
        className="button small"
        tables={tables}
        fighter={picks.fighter}
        isShared={mode === 'together'}
      />
      <SettingsButton className="button small" />
      {onBack ? (
        <button type="button" className="button small" data-back onClick={onBack}>
          Back
        </button>
      ) : (
        <Link to="/" className="button small" isBack>
          Back
        </Link>
      )}
    </>
  );
  const footer = mode === 'together' ? <Legends /> : <Legend />;
  return (
    <PageFrame className="selecting" tools={tools} footer={footer}>
      <div ref={screen} className="select">
        {!isStageSet && <Scenery stage={picks.stage} />}
        <Corner
          seat={0}
          label={corners[0]}
          tables={tables}
          value={picks.fighter}
          onChange={(fighter) => pick({ fighter })}
        />
        <p className="versus">
          <Title text="vs" />
        </p>
        {note === undefined ? (
          <Corner
            seat={1}
            label={corners[1]}
            tables={tables}
            value={picks.opponent}
            onChange={(opponent) => pick({ opponent })}
            twin={picks.fighter}
          />
        ) : (
          <FarCorner label={corners[1]} note={note} />
        )}
        <div className="terms">
          {mode === 'computer' && (
            <Choice
              label="Level"
              leadsOn
              options={[...tables.botLevels.keys()]}
              value={picks.level}
              onChange={(level) => pick({ level })}
              show={(level) => tables.botLevels[level]}
            />
          )}
          {!isStageSet && (
            <Choice
              label="Stage"
              leadsOn
              options={tables.stages.map(({ id }) => id)}
              value={picks.stage}
              onChange={(stage) => pick({ stage })}
              show={(_, index) => tables.stages[index]?.name}
            />
          )}
          <button type="button" className="button primary go" aria-busy={isBusy} onClick={finish}>
            {go}
          </button>
        </div>
        {children}
      </div>
    </PageFrame>
  );
}

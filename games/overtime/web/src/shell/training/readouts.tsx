import type { ReactNode } from 'react';
import type { MovePart } from '../../generated/overtime.ts';
import { ATTACKS, BUTTON_NAMES, type GameButton } from '../controls/buttons.ts';
import { Arrow, AttackSign } from '../controls/signs.tsx';
import { signed } from '../moves/signed.ts';
import { type Source, useValue } from '../store.ts';
import type { Step } from './history.ts';
import type { Measure, NamedTally } from './measure.ts';

const PARTS: Record<MovePart, string> = {
  startup: 'Start-up',
  active: 'Active',
  recovery: 'Recovery',
  hold: 'Holding',
};

/** The last exchange, and the move that the player is making now. */
export function Readout({ measured }: { measured: Source<Measure | null> }): ReactNode {
  const now = useValue(measured);
  if (now === null) return null;
  const { advantage, dealt, taken, current } = now;
  return (
    <div className="readouts">
      <section className="readout" aria-label="Last exchange">
        {dealt !== null && <Attack attack={dealt} isTaken={false} />}
        {taken !== null && <Attack attack={taken} isTaken />}
        <dl>
          <dt>Advantage</dt>
          <dd data-sign={Math.sign(advantage ?? 0)}>
            {advantage === null ? '–' : signed(advantage)}
          </dd>
        </dl>
      </section>
      {current !== null && (
        <p className="current-move">
          {current.name}: <b>{PARTS[current.part]}</b>
        </p>
      )}
    </div>
  );
}

/** What one fighter did to the other, under the name of the move that did it. */
function Attack({ attack, isTaken }: { attack: NamedTally; isTaken: boolean }): ReactNode {
  const { title, damage, hits, blocked } = attack;
  return (
    <div className="attack">
      <h2>{title}</h2>
      <dl>
        <dt>{isTaken ? 'Damage taken' : 'Damage'}</dt>
        <dd data-sign={isTaken ? -1 : 0}>{damage}</dd>
        {hits > 0 && (
          <>
            <dt>Hits</dt>
            <dd>{hits}</dd>
          </>
        )}
        {blocked > 0 && (
          <>
            <dt>Blocked</dt>
            <dd>{blocked}</dd>
          </>
        )}
      </dl>
    </div>
  );
}

/** What was held and for how many ticks, newest first. */
export function InputHistory({ history }: { history: Source<readonly Step[]> }): ReactNode {
  return (
    <ol className="history" aria-label="Input history">
      {useValue(history).map(({ from, held, ticks }) => (
        <li key={from} aria-label={held.map((it) => BUTTON_NAMES[it]).join(' + ') || 'Nothing'}>
          <span className="ticks">{ticks}</span>
          {arrowsOf(held).map((sign) => (
            <Arrow key={sign} sign={sign} />
          ))}
          {ATTACKS.map((it) => held.includes(it) && <AttackSign key={it} attack={it} />)}
        </li>
      ))}
    </ol>
  );
}

/** Opposite directions are both shown: what comes of them is for the rules to say. */
function arrowsOf(held: readonly GameButton[]): string[] {
  const signs = { left: '←', right: '→', up: '↑', down: '↓' } as const;
  const diagonals: Record<string, string> = { '←↑': '↖', '→↑': '↗', '←↓': '↙', '→↓': '↘' };
  const arrows = Object.entries(signs).flatMap(([way, sign]) =>
    held.some((button) => button === way) ? [sign] : [],
  );
  const diagonal = diagonals[arrows.join('')];
  return diagonal === undefined ? arrows : [diagonal];
}

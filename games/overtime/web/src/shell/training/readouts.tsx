import type { ReactNode } from 'react';
import type { MovePart, Picture, Tables } from '../../generated/overtime.ts';
import { ATTACKS, BUTTON_NAMES, type GameButton } from '../controls/buttons.ts';
import { Arrow, AttackSign } from '../controls/signs.tsx';
import { signed } from '../moves/signed.ts';
import { type Source, useValue } from '../store.ts';
import type { Step } from './history.ts';

const PARTS: Record<MovePart, string> = {
  startup: 'Start-up',
  active: 'Active',
  recovery: 'Recovery',
  hold: 'Holding',
};

/** What the readout shows. */
export interface Measure {
  advantage: number | null;
  hits: number;
  damage: number;
  /** The player's move, or their last. */
  move: string | null;
  part: MovePart | null;
}

/** Reads a picture. It gives `before` itself if nothing has changed. */
export function measure(picture: Picture, tables: Tables, before: Measure | null): Measure | null {
  if (picture.training === null) return null;
  const { advantage, exchange } = picture.training;
  const [{ id, attack }] = picture.fighters;
  const cards = tables.moveLists[tables.fighters.findIndex((fighter) => fighter.id === id)];
  const move = cards?.find((card) => card.id === attack?.id)?.name ?? before?.move ?? null;
  const now = { advantage, ...exchange, move, part: attack?.part ?? null };
  return JSON.stringify(now) === JSON.stringify(before) ? before : now;
}

export function Readout({ measured }: { measured: Source<Measure | null> }): ReactNode {
  const now = useValue(measured);
  if (now === null) return null;
  const { advantage, hits, damage, move, part } = now;
  return (
    <section className="readout" aria-label="Last exchange">
      <dl>
        <dt>Advantage</dt>
        <dd data-sign={Math.sign(advantage ?? 0)}>{signed(advantage)}</dd>
        <dt>Damage</dt>
        <dd>{damage}</dd>
        <dt>Hits</dt>
        <dd>{hits}</dd>
      </dl>
      {move !== null && (
        <p>
          <b>{move}</b>
          <span>{part === null ? 'Done' : PARTS[part]}</span>
        </p>
      )}
    </section>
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

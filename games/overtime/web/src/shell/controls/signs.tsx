import type { ReactNode } from 'react';
import type { Button } from '../../generated/overtime.ts';
import { ATTACK_SIGNS, BUTTON_NAMES } from './buttons.ts';
import type { Column } from './layout.ts';

/** Clockwise from the right, an eighth of a turn apart. */
const ARROWS = [...'→↘↓↙←↖↑↗'];

/** One of the eight arrows. It is drawn, since some systems show the characters as emoji. */
export function Arrow({ sign }: { sign: string }): ReactNode {
  return (
    <svg className="arrow" viewBox="-8 -8 16 16" role="img" aria-label={sign}>
      <path transform={`rotate(${45 * ARROWS.indexOf(sign)})`} d="M-7-2h6v-4l8 6-8 6V2h-6z" />
    </svg>
  );
}

/** An attack button's letter, in its colour. */
export function AttackSign({ attack }: { attack: Button }): ReactNode {
  return (
    <b className="attack-sign" data-control={attack} role="img" aria-label={BUTTON_NAMES[attack]}>
      {ATTACK_SIGNS[attack]}
    </b>
  );
}

/** Marks what belongs to one of two players at this screen. */
export function SeatTag({ seat }: { seat: Column }): ReactNode {
  return <b className={`seat-tag seat-${seat}`}>P{seat + 1}</b>;
}

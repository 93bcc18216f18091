import type { MoveCard } from '../../generated/overtime.ts';
import { signed } from './signed.ts';

/** A column of the move list's frame data. */
interface Figure {
  title: string;
  /** When the figure holds, unless it always does. */
  note?: string;
  of(move: MoveCard): string | number;
}

export const FIGURES: readonly Figure[] = [
  { title: 'Damage', of: (move) => move.damage },
  { title: 'Start-up', of: (move) => move.startupTicks },
  { title: 'Active', of: (move) => move.activeTicks },
  { title: 'Recovery', of: (move) => move.recoveryTicks },
  { title: 'On hit', note: 'point-blank', of: onHit },
  { title: 'On block', note: 'point-blank', of: onBlock },
];

function onHit(move: MoveCard): string {
  if (move.knocksDown) return 'Knockdown';
  return move.onHit === null ? 'Varies' : signed(move.onHit);
}

function onBlock(move: MoveCard): string {
  if (move.height === null) return 'Throw';
  return move.onBlock === null ? 'Varies' : signed(move.onBlock);
}

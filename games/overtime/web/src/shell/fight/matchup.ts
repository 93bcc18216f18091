import { type Context, createContext } from 'react';
import type { FighterId } from '../../generated/overtime.ts';

export type Matchup = readonly [FighterId, FighterId];

/** Who is fighting, by seat, once the fight has been drawn. */
export const MatchupContext: Context<Matchup | null> = createContext<Matchup | null>(null);

/** Whether that seat's fighter is in the second costume, as the scene dresses them. */
export function wearsAlternate([first, second]: Matchup, seat: number): boolean {
  return seat === 1 && first === second;
}

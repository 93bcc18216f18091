import type { FighterId } from '../generated/overtime.ts';
import { AUDITOR } from './figure/auditor.ts';
import type { Dressed } from './figure/body.ts';
import { BOSS } from './figure/boss.ts';
import type { Character } from './figure/character.ts';
import { INTERN } from './figure/intern.ts';

export const CAST: Record<FighterId, Character> = { intern: INTERN, auditor: AUDITOR, boss: BOSS };

export function dress(fighter: FighterId, alternate = false): Dressed {
  const character = CAST[fighter];
  return { character, outfit: character.outfits[alternate ? 1 : 0] };
}

/** The CSS colour that stands for a fighter. */
export function accentOf(fighter: FighterId, alternate = false): string {
  return dress(fighter, alternate).outfit.accent;
}

import type { LocalPlayer } from '@tickwright/client';
import type { FighterId, Overtime, StageId, Tables } from '../../generated/overtime.ts';
import { type Fields, oneOf, StoredRecord } from '../stored.ts';

/** What is chosen before a match. */
export interface Picks {
  fighter: FighterId;
  /** The computer's fighter, the second player's or the dummy's. */
  opponent: FighterId;
  stage: StageId;
  /** The computer's. */
  level: number;
}

export const storedPicks: StoredRecord = new StoredRecord('overtime.picks', 1);

/** The picks that were made last. One that these rules do not have takes a newcomer's default. */
export function recallPicks(tables: Tables, stored: Fields = storedPicks.read()): Picks {
  const fighters = tables.fighters.map(({ id }) => id);
  const stages = tables.stages.map(({ id }) => id);
  return {
    fighter: oneOf(fighters, stored.fighter) ?? 'intern',
    opponent: oneOf(fighters, stored.opponent) ?? 'auditor',
    stage: oneOf(stages, stored.stage) ?? 'openPlan',
    level: oneOf([...tables.botLevels.keys()], stored.level) ?? 0,
  };
}

export function rememberPicks(picks: Partial<Picks>): void {
  storedPicks.write(picks);
}

/** The two seats of a match on this machine. */
export function seatsOf({
  fighter,
  opponent,
}: Picks): [LocalPlayer<Overtime>, LocalPlayer<Overtime>] {
  return [{ options: { fighter } }, { options: { fighter: opponent } }];
}

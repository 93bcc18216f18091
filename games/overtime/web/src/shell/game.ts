import { loadRules, type Rules } from '@tickwright/client';
import type { Overtime } from '../generated/overtime.ts';
import type { mountFight } from '../scene/mount.ts';

/** The two large downloads that a fight needs. The lobby needs neither. */
export interface Game {
  rules: Rules<Overtime>;
  mountFight: typeof mountFight;
}

export async function loadGame(): Promise<Game> {
  const [rules, scene] = await Promise.all([loadRules<Overtime>(), import('../scene/mount.ts')]);
  return { rules, mountFight: scene.mountFight };
}

/** The rules alone, for choosing fighters. The scene is fetched while the player chooses. */
export async function loadRulesFirst(): Promise<Rules<Overtime>> {
  const rules = await loadRules<Overtime>();
  // A failure is reported by the page that goes on to need it.
  loadGame().catch(() => {});
  return rules;
}

import type { Api, Bot, GameTypes, Rules } from '../index.ts';
import type { PlayOptions } from './options.ts';
import type { Page } from './page.ts';
import type { Stage } from './stage.ts';

const PLAYERS_WITH_BOTS = 4;

/** What every address has to work with. */
export interface Site<G extends GameTypes> {
  readonly api: Api<G>;
  readonly page: Page;
  readonly stage: Stage<G>;
  readonly rules: Rules<G>;
  readonly options: PlayOptions<G>;
  /** Leaves the player with an error and a way to reload, and logs it for the author. */
  fail(error: unknown): void;
}

/** Whom `/play/bot` seats beside the player. With none, the player is alone. */
export function botsOf<G extends GameTypes>({ rules, options }: Site<G>): readonly Bot<G>[] {
  const { hasBot, minSeats, maxSeats } = rules.game;
  const players = Math.min(Math.max(PLAYERS_WITH_BOTS, minSeats), maxSeats);
  return options.bots ?? Array.from({ length: hasBot ? players - 1 : 0 }, () => ({ level: 0 }));
}

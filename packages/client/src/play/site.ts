import { pageUrl } from '../addresses.ts';
import type { Api, Bot, GameInfo, GameTypes, Rules, Schemas, Seats } from '../index.ts';
import { gameWith } from '../rules.ts';
import type { PlayOptions, RendererOptions } from './options.ts';
import type { Page } from './page.ts';
import type { Router } from './router.ts';
import type { Stage } from './stage.ts';

const PLAYERS_WITH_BOTS = 4;

/** What a visit to an address has to work with. */
export interface Site<G extends GameTypes> {
  readonly api: Api<G>;
  readonly seats: Seats<G>;
  readonly page: Page;
  readonly router: Router;
  readonly stage: Stage<G>;
  readonly rules: Rules<G>;
  /** The ranked queues that the page offers. */
  readonly queues: Promise<readonly Schemas['QueueInfo'][]>;
  readonly options: PlayOptions<G> | RendererOptions<G>;
  /** Aborts when the page goes on to another address without a load. */
  readonly signal: AbortSignal;
  /** Leaves the player with an error and a way to reload, and logs it for the author. */
  fail(error: unknown): void;
}

/** Has `cleanUp` called when the visit is over. */
export function onLeave({ signal }: { signal: AbortSignal }, cleanUp: () => void): void {
  signal.addEventListener('abort', cleanUp);
}

/** The game, with the seats that this page's settings give it. */
export function gameOf<G extends GameTypes>({ rules, options }: Site<G>): GameInfo {
  return gameWith(rules, options.settings);
}

/** Whom `/play/bot` seats beside the player. With none, the player is alone. */
export function botsOf<G extends GameTypes>(site: Site<G>): readonly Bot<G>[] {
  const { hasBot, minSeats, maxSeats } = gameOf(site);
  const players = Math.min(Math.max(PLAYERS_WITH_BOTS, minSeats), maxSeats);
  return (
    site.options.bots ?? Array.from({ length: hasBot ? players - 1 : 0 }, () => ({ level: 0 }))
  );
}

/** The link to pass on for `path`, if there is one. A portal that fails to give it ends no match. */
export async function shareLink<G extends GameTypes>(
  { options }: Site<G>,
  path: string,
): Promise<string | undefined> {
  if (options.shareLink === undefined) return pageUrl(path);
  try {
    return (await options.shareLink(path)) ?? undefined;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

/** The address at which a player waits in a queue. */
export function queuePath(queue: string): string {
  return queue === '' ? '/play/ranked' : `/ranked/${queue}`;
}

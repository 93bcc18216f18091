import { pageSetting, serverUrl } from './addresses.ts';
import type { GameTypes } from './bridge.ts';
import type { GameInfo } from './generated/engine.ts';
import type { RulesModule } from './rules-module.ts';

/** The key of a game's WASM module, whose shape is private to this package and the engine. */
export const MODULE: unique symbol = Symbol('rules module');

/** A game's rules, compiled to WASM and ready to run. */
export interface Rules<G extends GameTypes = GameTypes> {
  /** The game's name, tick rate, seats and controls. */
  readonly game: GameInfo;
  /** The game's fixed data. */
  readonly data: G['data'];
  readonly [MODULE]: RulesModule;
}

const loading = new Map<string, Promise<RulesModule>>();

/**
 * Loads `rules.js` and `rules.wasm` from the folder `base`, once a page. The default is the content
 * of `<meta name="tickwright-rules">`, or else the server's `/tickwright/`.
 *
 * @throws {Error} If the module cannot be fetched or started. A later call tries again.
 * @example
 * const rules = await loadRules<Pong>();
 */
export async function loadRules<G extends GameTypes>(base: string = pageBase()): Promise<Rules<G>> {
  const folder = new URL(base.endsWith('/') ? base : `${base}/`, document.baseURI).href;
  const module = loading.get(folder) ?? instantiate(folder);
  loading.set(folder, module);
  try {
    return rulesOf(await module);
  } catch (cause) {
    loading.delete(folder);
    const origin = globalThis.location?.origin;
    const isElsewhere = origin !== undefined && new URL(folder).origin !== origin;
    const need = isElsewhere ? `, whose server needs --allow-origin ${origin}` : '';
    throw new Error(`The game's rules could not be loaded from ${folder}${need}`, { cause });
  }
}

/** Wraps a module that is already instantiated. */
export function rulesOf<G extends GameTypes>(module: RulesModule): Rules<G> {
  return { game: JSON.parse(module.info()), data: JSON.parse(module.data()), [MODULE]: module };
}

function pageBase(): string {
  return pageSetting('rules') ?? serverUrl('/tickwright/');
}

async function instantiate(folder: string): Promise<RulesModule> {
  const module: RulesModule = await import(/* @vite-ignore */ `${folder}rules.js`);
  await module.default({ module_or_path: `${folder}rules.wasm` });
  return module;
}

/** The game, with the seats and the teams that `settings` give it. */
export function gameWith<G extends GameTypes>(
  rules: Rules<G>,
  settings: Partial<G['settings']> | undefined,
): GameInfo {
  if (settings === undefined) return rules.game;
  return JSON.parse(rules[MODULE].info(JSON.stringify(settings)));
}

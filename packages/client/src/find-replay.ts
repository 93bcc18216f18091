import { Api, type StoredMatch } from './api.ts';
import { hasCode } from './api-error.ts';
import type { GameTypes } from './bridge.ts';
import { describeReplay, readReplayFile } from './replay-file.ts';
import { handedReplay, handOffReplay, type ReplayFile } from './replay-handoff.ts';
import type { Rules } from './rules.ts';

/** With neither `file` nor `id`, it is the file that another page handed to this one, if any. */
export interface FindReplayOptions {
  /** A file that was dropped or chosen. It is not uploaded. */
  file?: File | undefined;
  /** A stored match, as in `/replay/{id}`. */
  id?: string | undefined;
  /** Once it aborts, the page is not left. */
  signal?: AbortSignal | undefined;
}

export type FoundReplay =
  /** These rules can open it. */
  | { kind: 'found'; file: ReplayFile; match?: StoredMatch }
  /** The server has no page for the rules that it was recorded under. */
  | { kind: 'other-rules'; file: ReplayFile; rulesId: string }
  /** No match of that id has finished. */
  | { kind: 'not-stored' }
  /** The match is on record, but its replay is no longer kept. */
  | { kind: 'expired' }
  /** Nothing was asked for, so let the player choose a file. */
  | { kind: 'none' }
  /** The browser is on its way to the page that can play it. */
  | { kind: 'leaving' };

/**
 * Finds the replay for a page to show. The server keeps the page of every version of the rules that
 * it has run, and a file from another version is passed on to its own, at `/replay`. Rejects with a
 * `ReplayError` or an `ApiError`.
 */
export async function findReplay<G extends GameTypes>(
  rules: Rules<G>,
  { file, id, signal }: FindReplayOptions = {},
): Promise<FoundReplay> {
  function judge(found: ReplayFile): FoundReplay {
    const { rulesId } = describeReplay(rules, found.bytes);
    if (rulesId === rules.game.rulesId) return { kind: 'found', file: found };
    return { kind: 'other-rules', file: found, rulesId };
  }

  async function passOn(found: ReplayFile, query: string): Promise<FoundReplay> {
    await handOffReplay(found);
    signal?.throwIfAborted();
    // Replaced, so that going back does not land on a page that passes the file on again.
    if (location.pathname === '/replay') location.replace(`/replay?${query}`);
    else location.assign(`/replay?${query}`);
    return { kind: 'leaving' };
  }

  async function judgeOrPassOn(found: ReplayFile): Promise<FoundReplay> {
    const judged = judge(found);
    return judged.kind === 'other-rules' ? passOn(found, `rules=${judged.rulesId}`) : judged;
  }

  if (file !== undefined) {
    const chosen = { name: file.name, bytes: await readReplayFile(file) };
    // Any other address may be an archived page, too old to read the file's format.
    const isCurrent = location.pathname + location.search === '/replay';
    return isCurrent ? judgeOrPassOn(chosen) : passOn(chosen, 'handed');
  }

  if (id !== undefined) {
    const stored = await fetchStored(id);
    if (typeof stored === 'string') return { kind: stored };
    // The server has already chosen this page by that match's rules.
    const judged = judge({ name: `${rules.game.name}-${id}.replay`, bytes: stored.bytes });
    return judged.kind === 'found' ? { ...judged, match: stored.match } : judged;
  }

  const query = new URLSearchParams(location.search);
  const handed = query.has('rules') || query.has('handed') ? await handedReplay() : undefined;
  if (handed === undefined) return { kind: 'none' };
  if (query.has('handed')) return judgeOrPassOn(handed);
  // Only the last file handed off is kept, which need not be the one that this address was for.
  const judged = judge(handed);
  const isAnother = judged.kind === 'other-rules' && judged.rulesId !== query.get('rules');
  return isAnother ? { kind: 'none' } : judged;
}

async function fetchStored(
  id: string,
): Promise<{ match: StoredMatch; bytes: Uint8Array<ArrayBuffer> } | 'not-stored' | 'expired'> {
  const api = new Api();
  try {
    const [match, bytes] = await Promise.all([api.getMatch(id), api.getReplay(id)]);
    return { match, bytes };
  } catch (error) {
    if (hasCode(error, 'no_such_match', 'not_found')) return 'not-stored';
    if (hasCode(error, 'replay_removed', 'gone')) return 'expired';
    throw error;
  }
}

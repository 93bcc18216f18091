import {
  ApiError,
  describeReplay,
  handedReplay,
  handOffReplay,
  loadRules,
  openReplay,
  type ReplayFile,
  type ReplayOptions,
  type ReplayPlayer,
  readReplayFile,
} from '@tickwright/client';
import type { Overtime } from '../../generated/overtime.ts';
import type { mountFight } from '../../scene/mount.ts';
import { parseTick } from '../route.ts';
import { api } from '../online/seating.ts';

/** A replay that is open on this page. */
export interface Viewing {
  player: ReplayPlayer<Overtime>;
  mountFight: typeof mountFight;
  file: ReplayFile;
  /** The stored match that it is of; null for a file of the player's own. */
  id: string | null;
}

/** What comes of opening a replay, unless it fails. */
export type Opened =
  | { stage: 'open'; viewing: Viewing }
  | { stage: 'opening' }
  | { stage: 'choosing' }
  | { stage: 'not-stored' }
  | { stage: 'no-viewer'; rulesId: string; file: ReplayFile };

/** Opens a stored match. The server has already chosen this page by that match's rules. */
export async function openStored(id: string, signal: AbortSignal): Promise<Opened> {
  try {
    const [match, bytes] = await Promise.all([api.getMatch(id), api.getReplay(id)]);
    return await open({ name: `overtime-${id}.replay`, bytes }, match, signal);
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return { stage: 'not-stored' };
    throw error;
  }
}

/** Opens the file that another page handed to this one, if the address says that one did. */
export async function openHanded(signal: AbortSignal): Promise<Opened> {
  const query = new URLSearchParams(location.search);
  const file = query.has('rules') || query.has('handed') ? await handedReplay() : undefined;
  if (file === undefined) return { stage: 'choosing' };
  if (query.has('handed')) return openOrPassOn(file, signal);

  const opened = await open(file, {}, signal);
  // Only the last file handed off is kept, which need not be the one that this address was for.
  const isOther = opened.stage === 'no-viewer' && opened.rulesId !== query.get('rules');
  return isOther ? { stage: 'choosing' } : opened;
}

/** Opens a file that was dropped or chosen. */
export async function openChosen(chosen: File, signal: AbortSignal): Promise<Opened> {
  const file = { name: chosen.name, bytes: await readReplayFile(chosen) };
  // Any other address may be an archived page, too old to read the file's format.
  const isCurrent = location.pathname + location.search === '/replay';
  return isCurrent ? openOrPassOn(file, signal) : passOn(file, 'handed', signal);
}

async function openOrPassOn(file: ReplayFile, signal: AbortSignal): Promise<Opened> {
  const opened = await open(file, {}, signal);
  return opened.stage === 'no-viewer' ? passOn(file, `rules=${opened.rulesId}`, signal) : opened;
}

async function passOn(file: ReplayFile, query: string, signal: AbortSignal): Promise<Opened> {
  await handOffReplay(file);
  signal.throwIfAborted();
  // Replaced, so that going back does not land on a page that passes the file on again.
  location.replace(`/replay?${query}`);
  return { stage: 'opening' };
}

async function open(file: ReplayFile, about: ReplayOptions, signal: AbortSignal): Promise<Opened> {
  const [rules, scene] = await Promise.all([loadRules<Overtime>(), import('../../scene/mount.ts')]);
  signal.throwIfAborted();
  const { rulesId } = describeReplay(rules, file.bytes);
  if (rulesId !== rules.game.rulesId) return { stage: 'no-viewer', rulesId, file };

  const player = openReplay(rules, file.bytes, about);
  signal.addEventListener('abort', () => player.close());
  const tick = parseTick(location.search);
  if (tick === undefined) player.play();
  else player.seek(tick);
  const viewing = { player, mountFight: scene.mountFight, file, id: about.id ?? null };
  return { stage: 'open', viewing };
}

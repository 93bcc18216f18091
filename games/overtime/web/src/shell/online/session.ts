import {
  connect,
  keyboard,
  loadRules,
  networkSettings,
  type OnlineMatch,
} from '@tickwright/client';
import type { Overtime } from '../../generated/overtime.ts';
import type { mountFight } from '../../scene/mount.ts';
import { KEYS } from '../controls/keys.ts';
import { type Entry, parseFeed } from '../route.ts';
import { seats, takeSeat } from './seating.ts';
import { isSeatGone } from '../ui/trouble.ts';

/** A page's time in a room. */
export interface Session {
  roomId: string;
  match: OnlineMatch<Overtime>;
  mountFight: typeof mountFight;
}

/** Loads the game and enters the room. The session lasts until `signal` aborts. */
export async function openSession(entry: Entry, signal: AbortSignal): Promise<Session> {
  // Connecting can start the match, so the downloads come first.
  const [rules, scene] = await Promise.all([loadRules<Overtime>(), import('../../scene/mount.ts')]);
  signal.throwIfAborted();
  const room = entry.kind === 'watch' ? { id: entry.id } : await takeSeat(entry);
  signal.throwIfAborted();

  const match = connect(rules, { ...room, ...networkSettings(), feed: parseFeed(location.search) });
  signal.addEventListener('abort', () => match.close());
  if ('ticket' in room) {
    match.attach(keyboard(KEYS));
    match.on('status', ({ closed }) => {
      if (isSeatGone(closed)) seats.forget(room);
    });
  }
  return { roomId: room.id, match, mountFight: scene.mountFight };
}

import { connect, networkSettings, type OnlineMatch, type Status } from '@tickwright/client';
import type { Overtime } from '../../generated/overtime.ts';
import { type Game, loadGame } from '../game.ts';
import { type Entry, parseFeed } from '../route.ts';
import { seats, takeSeat } from './seating.ts';

/** A page's time in a room. */
export interface Session {
  roomId: string;
  match: OnlineMatch<Overtime>;
  mountFight: Game['mountFight'];
  /** Drops the ticket if this status says that it is of no more use, and tells whether it did. */
  forgetIfGone(status: Status): boolean;
}

/** Loads the game and enters the room. The session lasts until `signal` aborts. */
export async function openSession(entry: Entry, signal: AbortSignal): Promise<Session> {
  // Connecting can start the match, so the downloads come first.
  const { rules, mountFight } = await loadGame();
  signal.throwIfAborted();
  const room = entry.kind === 'watch' ? { id: entry.id } : await takeSeat(entry, rules.data);
  signal.throwIfAborted();

  const match = connect(rules, { ...room, ...networkSettings(), feed: parseFeed(location.search) });
  signal.addEventListener('abort', () => match.close());
  const forgetIfGone = (status: Status): boolean =>
    'ticket' in room && seats.forgetIfGone(room, status);
  return { roomId: room.id, match, mountFight, forgetIfGone };
}

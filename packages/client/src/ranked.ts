import { type Api, EVENTS, type Schemas, type Seat, type StoredPlayer } from './api.ts';
import { ApiError, hasCode, isTransient } from './api-error.ts';
import type { GameTypes } from './bridge.ts';
import type { EventsSocket } from './events.ts';
import type { RoomStatus } from './generated/engine.ts';
import { pause } from './pause.ts';
import { signedOutError } from './session.ts';

/** The time between polls while there is no events socket. */
const POLL_MS = 1000;
/** How long the events socket may fail to send the ticket before it is asked for. */
const PUSH_LIMIT_MS = 3000;
/** The time between polls once a match has been made, as its seat is then moments away. */
const MATCH_MADE_POLL_MS = 200;
const MAX_FAILURES_IN_A_ROW = 10;

type Ticket = Schemas['QueueTicket'];

/** The latest search of each `Api`. */
const searches = new WeakMap<object, { signal: AbortSignal | undefined; end: Promise<unknown> }>();

/** How `findMatch` waits. */
export interface FindMatchOptions<G extends GameTypes = GameTypes> {
  /** The queue's name. The default is the unnamed queue. */
  queue?: string | undefined;
  /** The game's options for the seat. */
  options?: Partial<G['options']> | undefined;
  /** Hears about once a second how the wait stands. */
  onWait?: ((ticket: Schemas['QueueTicket']) => void) | undefined;
  /** Aborting this leaves the queue. */
  signal?: AbortSignal | undefined;
}

/**
 * Waits in the queue for a ranked match, and gives its seat, or null once `signal` has cancelled
 * the wait. A cancel that comes too late gives the seat all the same, as the match is on.
 *
 * A party's leader queues them all. Each other member calls this once the party's `queue` is set.
 *
 * @throws {ApiError} `queue_cancelled` if the search is cancelled elsewhere or by the party, `match_made`
 * if another browser of theirs gets the seat, and `signed_out` if they are no longer the one signed
 * in. Also if the server refuses, or after ten requests in a row have failed.
 * @example
 * const seat = await findMatch(api, { onWait: (ticket) => show(ticket.waited_seconds) });
 * if (seat !== null) location.assign(pageHref(`/room/${seats.remember(seat).code}`));
 */
export function findMatch<G extends GameTypes>(
  api: Api<G>,
  options: FindMatchOptions<NoInfer<G>> = {},
): Promise<Seat | null> {
  // A search that is still leaving the queue would cancel this one.
  const earlier = searches.get(api);
  const found = earlier?.signal?.aborted
    ? earlier.end.then(() => search(api, options))
    : search(api, options);
  searches.set(api, { signal: options.signal, end: found.catch(() => {}) });
  return found;
}

async function search<G extends GameTypes>(
  api: Api<G>,
  { queue, options, onWait, signal }: FindMatchOptions<G>,
): Promise<Seat | null> {
  if (signal?.aborted) return null;
  let ticket: Ticket | null = await api.joinQueue(options, queue);
  const player = api.session.player?.id;

  async function nextTicket(): Promise<Ticket | null> {
    const pushed = await pushes.next(signal);
    if (api.session.player?.id !== player) throw signedOutError(api.session);
    if (pushed?.seat) return pushed;
    if (signal?.aborted && (await tryToLeave(api))) {
      // The socket may have been handed the seat meanwhile, and leaving does not undo that.
      const last = api[EVENTS].isOpen ? await api.getQueueTicket().catch(() => null) : null;
      return last?.seat ? last : null;
    }
    try {
      return pushed ?? (await api.getQueueTicket());
    } catch (error) {
      if (!hasCode(error, 'not_in_queue', 'not_found')) throw error;
      // A ticket lapses while a tab sleeps or the server restarts.
      return signal?.aborted ? null : api.joinQueue(options, queue);
    }
  }

  const pushes = new PushedTickets(api[EVENTS]);
  let failures = 0;
  try {
    while (ticket !== null && ticket.seat === null) {
      if (ticket.matched_elsewhere)
        throw new ApiError(409, 'Your match has been made, in another browser.', {
          code: 'match_made',
        });
      if (!signal?.aborted) onWait?.(ticket);
      try {
        ticket = await nextTicket();
        failures = 0;
      } catch (error) {
        failures++;
        if (isTransient(error) && failures < MAX_FAILURES_IN_A_ROW) continue;
        if (signal?.aborted) return null;
        throw error;
      }
    }
  } finally {
    pushes.stop();
  }
  return ticket?.seat ?? null;
}

/** The tickets that the events socket sends about once a second. */
class PushedTickets {
  readonly stop: () => void;
  readonly #events: EventsSocket;
  #latest: Ticket | null = null;
  #waiting = new AbortController();

  constructor(events: EventsSocket) {
    this.#events = events;
    this.stop = events.watchQueue((ticket) => {
      this.#latest = ticket;
      this.#waiting.abort();
    });
  }

  /** Waits for the next, or gives null when it is time to ask the server instead. */
  async next(signal: AbortSignal | undefined): Promise<Ticket | null> {
    const wake = (): void => this.#waiting.abort();
    const limitMs = this.#events.isOpen ? PUSH_LIMIT_MS : POLL_MS;
    this.#latest = null;
    this.#waiting = new AbortController();
    signal?.addEventListener('abort', wake);
    await pause(signal?.aborted ? MATCH_MADE_POLL_MS : limitMs, this.#waiting.signal);
    signal?.removeEventListener('abort', wake);
    return this.#latest;
  }
}

/**
 * Fetches the local player's record, with their new `rating` and its `rating_change`. Gives null
 * unless the room's match was ranked and its result is stored.
 *
 * @throws {ApiError} If the match cannot be fetched.
 * @example
 * const { room } = match.status;
 * if (room !== null) show((await rankedResult(api, room))?.rating_change);
 */
export async function rankedResult<G extends GameTypes>(
  api: Api<G>,
  {
    matchId,
    seat,
    canRematch,
    result,
  }: Pick<RoomStatus, 'matchId' | 'seat' | 'canRematch' | 'result'>,
): Promise<StoredPlayer | null> {
  // A ranked room never offers a rematch.
  if (seat === null || canRematch || !result?.stored) return null;
  const { ranked, players } = await api.getMatch(matchId);
  if (!ranked) return null;
  return players.find((player) => player.seat === seat) ?? null;
}

/** Leaves the queue, and gives false if it is too late because a match has been made. */
async function tryToLeave<G extends GameTypes>(api: Api<G>): Promise<boolean> {
  try {
    await api.leaveQueue();
    return true;
  } catch (error) {
    if (hasCode(error, 'match_made', 'conflict')) return false;
    throw error;
  }
}

import type { Api, NewRoom, Seat } from './api.ts';
import { isRoomFull } from './api-error.ts';
import type { GameTypes } from './bridge.ts';
import type { CloseReason, Status } from './generated/engine.ts';
import { SeatStore } from './seat-store.ts';

/** The reasons for a close after which a ticket never opens its seat again. */
const TICKET_ENDING_REASONS: readonly CloseReason[] = [
  'bad-ticket',
  'no-such-room',
  'room-closed',
  'left',
  'signed-out',
];

/**
 * Takes seats and remembers their tickets, so that a reload returns to the same seat.
 *
 * Each tab has seats of its own: someone who opens their invitation in a second tab joins as the
 * other player. Only when the room is full does a tab use another's ticket, taking that seat over.
 *
 * @example
 * const seats = new Seats(api);
 * const { code } = await seats.create({ seats: 2 });
 * location.assign(`/room/${code}`);
 */
export class Seats<G extends GameTypes = GameTypes> {
  readonly #api: Api<G>;
  readonly #thisTab = new SeatStore('sessionStorage');
  readonly #anyTab = new SeatStore('localStorage');
  readonly #joining = new Map<string, Promise<Seat>>();

  constructor(api: Api<G>) {
    this.#api = api;
  }

  /**
   * Makes a room, takes a seat in it, and remembers the ticket.
   *
   * @throws {ApiError} `server_full`, `refused` or `invalid_request`, as `Api.createRoom` does.
   */
  async create(room?: NewRoom<G>): Promise<Seat> {
    return this.remember(await this.#api.createRoom(room));
  }

  /**
   * Gives this tab's seat in a room, taking one if it has none. Calls that overlap share one seat.
   *
   * @throws {ApiError} `no_such_room`, `room_full` or `refused`, as `Api.joinRoom` does.
   */
  async join(code: string, options?: Partial<G['options']>): Promise<Seat> {
    const known = this.recall(code) ?? this.#joining.get(code);
    if (known !== undefined) return known;
    const joining = this.#take(code, options).finally(() => this.#joining.delete(code));
    this.#joining.set(code, joining);
    return joining;
  }

  /** Keeps a seat that came by another way, such as the queue, for `join` and `recall` to find. */
  remember(seat: Seat): Seat {
    this.#thisTab.add(seat);
    this.#anyTab.add(seat);
    return seat;
  }

  /** This tab's seat in a room, if it has one. The room may have closed since. */
  recall(code: string): Seat | undefined {
    return this.#thisTab.find(code);
  }

  /** Drops a ticket that was given up, or that the server no longer knows. */
  forget(seat: Seat): void {
    this.#thisTab.remove(seat);
    this.#anyTab.remove(seat);
  }

  /** Forgets the seat if its match's status shows that it is gone for good, and says whether so. */
  forgetIfGone(seat: Seat, { closed }: Status): boolean {
    const isGone = closed !== null && TICKET_ENDING_REASONS.includes(closed.reason);
    if (isGone) this.forget(seat);
    // The session then has the whole reason, in every tab. The next request reports a failure.
    if (closed?.reason === 'signed-out') this.#api.session.reload().catch(() => {});
    return isGone;
  }

  async #take(code: string, options?: Partial<G['options']>): Promise<Seat> {
    try {
      return this.remember(await this.#api.joinRoom(code, options));
    } catch (error) {
      const seat = isRoomFull(error) ? this.#anyTab.find(code) : undefined;
      if (seat === undefined) throw error;
      return this.remember(seat);
    }
  }
}

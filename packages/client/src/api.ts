import type { GameTypes } from './bridge.ts';
import type { Ending, Phase } from './generated/engine.ts';

const TIMEOUT_MS = 15_000;
const DOWNLOAD_TIMEOUT_MS = 120_000;

/** One player's place in a room. */
export interface Seat {
  /** The room's id, for connecting and watching. */
  id: string;
  /** The room's invitation code. */
  code: string;
  seat: number;
  /** The secret that opens the seat. */
  ticket: string;
}

/** A computer player. */
export interface Bot<G extends GameTypes = GameTypes> {
  /** Counted from 0. */
  level: number;
  /** The game's options for its seat. */
  options?: Partial<G['options']> | undefined;
}

export interface NewRoom<G extends GameTypes = GameTypes> {
  /** They take the last seats. */
  bots?: readonly Bot<G>[] | undefined;
  /** The game's options for the creator's seat. */
  options?: Partial<G['options']> | undefined;
  /** The game's settings for the match. */
  settings?: Partial<G['settings']> | undefined;
  /** How many seats the room has, where the game allows a choice. */
  seats?: number | undefined;
  /** Lists the room for spectators. By default only a match against bots is listed. */
  public?: boolean | undefined;
}

export interface RoomListing {
  id: string;
  phase: Phase;
  players: string[];
  seats: number;
  /** How many more could join now. */
  free_seats: number;
}

/** A finished match, as the server keeps it. */
export interface StoredMatch {
  id: string;
  /** The id of the rules that it was played under. */
  rules: string;
  ending: Ending;
  ticks: number;
  tick_rate: number;
  /** Milliseconds since 1970. */
  ended_at: number;
  players: StoredPlayer[];
}

export interface StoredPlayer {
  seat: number;
  name: string;
  bot: boolean;
  /** Null, as is the score, unless the rules ended the match. */
  placing: number | null;
  score: number | null;
}

export interface Page<T> {
  items: T[];
  /** The cursor of the next page, or null on the last. */
  next: string | null;
}

export interface PageQuery {
  /** The `next` of the page before. */
  after?: string | undefined;
  /** The most items wanted, from 1 to 200. The default is 50. */
  limit?: number | undefined;
}

export interface ApiOptions {
  /** The server's origin. The default is the page's. */
  server?: string;
}

/** A request that failed. The message is fit to show to a player. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** The HTTP status, or null if no answer came within 15 s (2 minutes for a file). */
  readonly status: number | null;

  constructor(status: number | null, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

/** The server's HTTP API. Every method rejects with an `ApiError`. */
export class Api<G extends GameTypes = GameTypes> {
  readonly #server: string;

  constructor({ server = location.origin }: ApiOptions = {}) {
    this.#server = server;
  }

  /** Makes a room and takes a seat in it. The status is 503 when the server is full. */
  createRoom(room: NewRoom<G> = {}): Promise<Seat> {
    return this.#request('/api/rooms', post(room));
  }

  /**
   * Takes a free seat. A public room's id serves as its code. The status is 404 for an unknown code
   * and 409 for a full room.
   */
  joinRoom(code: string, options?: Partial<G['options']>): Promise<Seat> {
    return this.#request('/api/rooms/join', post({ code, options }));
  }

  /** The room that a code opens, without taking a seat. The status is 404 for an unknown code. */
  getInvitation(code: string): Promise<RoomListing> {
    return this.#request(`/api/invitations/${encodeURIComponent(code)}`);
  }

  /** Public rooms with a match under way or a seat free, newest first. */
  listRooms(query?: PageQuery): Promise<Page<RoomListing>> {
    return this.#request(paged('/api/rooms', query));
  }

  /** Finished public matches, newest first. */
  listMatches(query?: PageQuery): Promise<Page<StoredMatch>> {
    return this.#request(paged('/api/matches', query));
  }

  /** A finished match, public or not. The status is 404 until it is stored. */
  getMatch(id: string): Promise<StoredMatch> {
    return this.#request(`/api/matches/${encodeURIComponent(id)}`);
  }

  /** A finished match's replay file. */
  async getReplay(id: string): Promise<Uint8Array<ArrayBuffer>> {
    const path = `/api/matches/${encodeURIComponent(id)}/replay`;
    const response = await this.#fetch(path, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    try {
      return new Uint8Array(await response.arrayBuffer());
    } catch (cause) {
      throw new ApiError(null, 'The download broke off.', { cause });
    }
  }

  async #request<T>(path: string, init?: RequestInit): Promise<T> {
    const response = await this.#fetch(path, init);
    return response.json().catch(() => Promise.reject(unreadable(response)));
  }

  /** Gives only a successful response. */
  async #fetch(path: string, init?: RequestInit): Promise<Response> {
    const url = new URL(path, this.#server);
    let response: Response;
    try {
      response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
    } catch (cause) {
      throw new ApiError(null, 'The server could not be reached.', { cause });
    }
    if (response.ok) return response;
    const problem = describeProblem(await response.json().catch(() => undefined));
    throw problem === undefined ? unreadable(response) : new ApiError(response.status, problem);
  }
}

/** A proxy in front of the server may answer with anything. */
function unreadable({ status }: Response): ApiError {
  return new ApiError(status, `The server's answer (${status}) is unreadable.`);
}

function paged(path: string, { after, limit }: PageQuery = {}): string {
  const query = new URLSearchParams();
  if (after !== undefined) query.set('after', after);
  if (limit !== undefined) query.set('limit', String(limit));
  return query.size === 0 ? path : `${path}?${query}`;
}

function post(body: object): RequestInit {
  return {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  };
}

/** The most specific text in an `application/problem+json` body. */
function describeProblem(body: unknown): string | undefined {
  const { detail, title } = (body ?? {}) as Record<string, unknown>;
  return [detail, title].find((text) => typeof text === 'string');
}

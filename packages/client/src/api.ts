import { ApiError, isServerBusy, isUnauthorized } from './api-error.ts';
import type { GameTypes } from './bridge.ts';
import type { components } from './generated/api.ts';
import type { Ending, Phase } from './generated/engine.ts';
import { type ApiOptions, json, read, send } from './http.ts';
import { Session } from './session.ts';

const DOWNLOAD_TIMEOUT_MS = 120_000;

/** Every body that the server takes or gives, by its name in `/api/openapi.json`. */
export type Schemas = components['schemas'];

/** One player's place in a room, and the secret that opens it. */
export type Seat = Schemas['Seat'];

export type RoomListing = Schemas['RoomListing'] & { phase: Phase };

/** A finished match, as the server keeps it. */
export type StoredMatch = Schemas['StoredMatch'] & { ending: Ending };

export type StoredPlayer = Schemas['MatchPlayer'];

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

/**
 * The server's HTTP API. Every method rejects with an `ApiError`. Taking a seat or a place in the
 * queue signs a newcomer in as a guest.
 */
export class Api<G extends GameTypes = GameTypes> {
  readonly session: Session;
  readonly #options: ApiOptions;

  constructor(options: ApiOptions = {}) {
    this.#options = options;
    this.session = new Session(options);
  }

  /** Makes a room and takes a seat in it. The status is 503 when the server is full. */
  createRoom(room: NewRoom<G> = {}): Promise<Seat> {
    return this.#play('/api/rooms', room, 'or anonymously');
  }

  /**
   * Takes a free seat. A public room's id serves as its code. The status is 404 for an unknown code
   * and 409 for a full room.
   */
  joinRoom(code: string, options?: Partial<G['options']>): Promise<Seat> {
    return this.#play('/api/rooms/join', { code, options }, 'or anonymously');
  }

  /** The room that a code opens, without taking a seat. The status is 404 for an unknown code. */
  getInvitation(code: string): Promise<RoomListing> {
    return this.#get(`/api/invitations/${encodeURIComponent(code)}`);
  }

  /** Public rooms with a match under way or a seat free, newest first. */
  listRooms(query?: PageQuery): Promise<Page<RoomListing>> {
    return this.#get(paged('/api/rooms', query));
  }

  /** Finished public matches, newest first. */
  listMatches(query?: PageQuery): Promise<Page<StoredMatch>> {
    return this.#get(paged('/api/matches', query));
  }

  /** A finished match, public or not. The status is 404 until it is stored. */
  getMatch(id: string): Promise<StoredMatch> {
    return this.#get(`/api/matches/${encodeURIComponent(id)}`);
  }

  /** A finished match's replay file. The status is 410 once it is no longer kept. */
  async getReplay(id: string): Promise<Uint8Array<ArrayBuffer>> {
    const path = `/api/matches/${encodeURIComponent(id)}/replay`;
    const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
    const response = await send(this.#options, path, { signal });
    try {
      return new Uint8Array(await response.arrayBuffer());
    } catch (cause) {
      throw new ApiError(null, 'The download broke off.', { cause });
    }
  }

  /** The images and sounds that administrators have uploaded. */
  async listAssets(): Promise<Schemas['Asset'][]> {
    return (await this.#get<Page<Schemas['Asset']>>('/api/assets')).items;
  }

  /** Joins the queue for a ranked match. `findMatch` does this and the waiting. */
  joinQueue(options?: Partial<G['options']>): Promise<Schemas['QueueTicket']> {
    return this.#play('/api/queue', { options }, 'signed in');
  }

  /** The ticket lapses, to a 404, unless this is asked every few seconds. */
  getQueueTicket(): Promise<Schemas['QueueTicket']> {
    return read(this.session.fetch('/api/queue'));
  }

  /** The status is 409 if a match has just been made. */
  async leaveQueue(): Promise<void> {
    await this.session.fetch('/api/queue', { method: 'DELETE', keepalive: true });
  }

  /** The leaderboard, best first. */
  listLeaders(query?: PageQuery): Promise<Page<Schemas['Leader']>> {
    return this.#get(paged('/api/leaderboard', query));
  }

  getProfile(player: string): Promise<Schemas['Profile']> {
    return this.#get(`/api/players/${encodeURIComponent(player)}`);
  }

  /** A player's public matches, newest first. */
  listPlayerMatches(player: string, query?: PageQuery): Promise<Page<StoredMatch>> {
    return this.#get(paged(`/api/players/${encodeURIComponent(player)}/matches`, query));
  }

  /** All of the signed-in player's matches, newest first. */
  listMyMatches(query?: PageQuery): Promise<Page<StoredMatch>> {
    return read(this.session.fetch(paged('/api/me/matches', query)));
  }

  /** Whether the server has passwords, or leaves accounts to the game. */
  getSignInMethods(): Promise<Schemas['Methods']> {
    return this.#get('/api/auth/methods');
  }

  /** Has a reset link mailed, if that name or address is of an account with a verified address. */
  async forgotPassword(account: string): Promise<void> {
    await send(this.#options, '/api/auth/forgot', json('POST', { account }));
  }

  /** Ends every other sign-in too. The status is 403 for a wrong password, here and below. */
  async changePassword(password: string, newPassword: string): Promise<void> {
    const change: Schemas['PasswordChange'] = { password, new_password: newPassword };
    await this.session.fetch('/api/me/password', json('PUT', change));
  }

  /** Sets the address and mails it a link that verifies it, or with null removes it. */
  async changeEmail(email: string | null, password: string): Promise<void> {
    await this.session.fetch('/api/me/email', json('PUT', { email, password }));
    await this.session.reload();
  }

  /** Only a registered player has to give a password. */
  async deleteAccount(password?: string): Promise<void> {
    await this.session.fetch('/api/me', json('DELETE', { password }));
    await this.session.logout();
  }

  async listSignIns(): Promise<Schemas['SignIn'][]> {
    return (await read<Page<Schemas['SignIn']>>(this.session.fetch('/api/me/sign-ins'))).items;
  }

  async endSignIn(id: string): Promise<void> {
    await this.session.fetch(`/api/me/sign-ins/${encodeURIComponent(id)}`, { method: 'DELETE' });
  }

  #get<T>(path: string): Promise<T> {
    return read(send(this.#options, path));
  }

  async #play<T>(path: string, body: object, as: 'signed in' | 'or anonymously'): Promise<T> {
    const attempt = async (): Promise<T> => {
      await this.session.ensure().catch((error: unknown) => {
        if (as === 'signed in' || !isServerBusy(error)) throw error;
      });
      return read(this.session.fetch(path, json('POST', body)));
    };
    // A sign-in may have ended unnoticed, which leaves a newcomer.
    return attempt().catch((error) => (isUnauthorized(error) ? attempt() : Promise.reject(error)));
  }
}

function paged(path: string, { after, limit }: PageQuery = {}): string {
  const query = new URLSearchParams();
  if (after !== undefined) query.set('after', after);
  if (limit !== undefined) query.set('limit', String(limit));
  return query.size === 0 ? path : `${path}?${query}`;
}

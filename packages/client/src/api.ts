import { pageSetting, serverUrl } from './addresses.ts';
import { ApiError, isServerBusy } from './api-error.ts';
import type { GameTypes } from './bridge.ts';
import { ChatApi } from './chat.ts';
import { EventsSocket } from './events.ts';
import type { components } from './generated/api.ts';
import type { Ending, GameInfo, Phase } from './generated/engine.ts';
import { type ApiParts, LobbyApi, PartyApi } from './groups.ts';
import { type ApiOptions, json, read, send } from './http.ts';
import { Session } from './session.ts';

const DOWNLOAD_TIMEOUT_MS = 120_000;

/** The key of an `Api`'s events socket, which only this package uses. */
export const EVENTS: unique symbol = Symbol('events');

/** Every body that the server takes or gives, by its name in `/api/openapi.json`. */
export type Schemas = components['schemas'];

/** One player's place in a room, and the secret that opens it. */
export type Seat = Schemas['Seat'];

/** A room as the server lists it: who is in it, its phase, and how many seats are free. */
export type RoomListing = Schemas['RoomListing'] & { phase: Phase };

/** A seat that the signed-in player holds now, on this device or another. */
export type HeldSeat = Schemas['HeldSeat'] & { phase: Phase };

/** A finished match, as the server keeps it. */
export type StoredMatch = Schemas['StoredMatch'] & { ending: Ending };

/** One seat of a finished match: who held it, their placing and score, and any change of rating. */
export type StoredPlayer = Schemas['MatchPlayer'];

/** A computer player. */
export interface Bot<G extends GameTypes = GameTypes> {
  /** How strong the bot is, counted from 0. */
  level: number;
  /** The game's options for the bot's seat. */
  options?: Partial<G['options']> | undefined;
}

/** What a new room is made with. Every field has a default. */
export interface NewRoom<G extends GameTypes = GameTypes> {
  /** The computer players, which take the last seats. */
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

/** One page of a list that the server gives a page at a time. */
export interface Page<T> {
  /** The items on this page, in the order of the list. */
  items: T[];
  /** The cursor of the next page, or null on the last. */
  next: string | null;
}

/** Which page of a list to fetch. The default is the first. */
export interface PageQuery {
  /** The `next` of the page before. */
  after?: string | undefined;
  /** The most items wanted, from 1 to 200. The default is 50. */
  limit?: number | undefined;
}

/**
 * The server's HTTP API. Every method rejects with an `ApiError` if its request fails. Taking a
 * seat or a place in the queue signs a newcomer in as a guest, and fails with `signed_out` for
 * someone whose sign-in has ended.
 *
 * @example
 * const api = new Api<Pong>();
 * const { items } = await api.listRooms({ limit: 5 });
 */
export class Api<G extends GameTypes = GameTypes> {
  /** Who is signed in, and the calls that change it. */
  readonly session: Session;
  /** The server's address, if it was given one. */
  readonly server: string | undefined;
  /** The player's party. */
  readonly party: PartyApi<G>;
  /** The player's lobby. */
  readonly lobby: LobbyApi<G>;
  /** Chat in a party, a lobby, a room and a team. */
  readonly chat: ChatApi;
  readonly [EVENTS]: EventsSocket;
  readonly #options: ApiOptions;

  constructor(options: ApiOptions = {}) {
    this.#options = options;
    this.server = options.server;
    this.session = new Session(options);
    this[EVENTS] = new EventsSocket(this.session, options.server);
    const parts: ApiParts = {
      session: this.session,
      events: this[EVENTS],
      postAsPlayer: (path, body) => this.#postAsPlayer(path, body, { allowAnonymous: false }),
    };
    this.party = new PartyApi(parts, 'party');
    this.lobby = new LobbyApi(parts, 'lobby');
    this.chat = new ChatApi(parts);
  }

  /**
   * Makes a room and takes a seat in it. `Seats.create` also remembers the ticket.
   *
   * @throws {ApiError} `server_full` if the server takes no more rooms, `refused` if the game's
   * hook says no, or `invalid_request` if the game refuses the settings or options.
   */
  createRoom(room: NewRoom<G> = {}): Promise<Seat> {
    return this.#postAsPlayer('/api/rooms', room, { allowAnonymous: true });
  }

  /**
   * Takes a free seat. A public room's id serves as its code. `Seats.join` also remembers the
   * ticket.
   *
   * @throws {ApiError} `no_such_room`, `room_full`, or `refused` if the game's hook says no.
   */
  joinRoom(code: string, options?: Partial<G['options']>): Promise<Seat> {
    return this.#postAsPlayer('/api/rooms/join', { code, options }, { allowAnonymous: true });
  }

  /**
   * Fetches the room that a code opens, without taking a seat.
   *
   * @throws {ApiError} `no_such_room` for an unknown code.
   */
  getInvitation(code: string): Promise<RoomListing> {
    return this.#get(`/api/invitations/${encodeURIComponent(code)}`);
  }

  /** Lists the seats that the player holds now, newest first. Whoever is not signed in has none. */
  async listSeats(): Promise<HeldSeat[]> {
    if ((await this.session.restore()) === null) return [];
    return (await read<Page<HeldSeat>>(this.session.fetch('/api/me/seats'))).items;
  }

  /**
   * Takes over the player's seat in the room with this id, from whichever device had it.
   * `Seats.resume` also remembers the ticket.
   *
   * @throws {ApiError} `no_such_room`, or `not_found` if the player holds no seat there.
   */
  async resumeSeat(id: string): Promise<Seat> {
    await this.#checkRules();
    return read(this.session.fetch(`/api/me/seats/${encodeURIComponent(id)}`, { method: 'POST' }));
  }

  /** Lists the public rooms that have a match under way or a seat free, newest first. */
  listRooms(query?: PageQuery): Promise<Page<RoomListing>> {
    return this.#get(paged('/api/rooms', query));
  }

  /** Lists finished public matches, newest first. */
  listMatches(query?: PageQuery): Promise<Page<StoredMatch>> {
    return this.#get<Page<StoredMatch>>(paged('/api/matches', query)).then(upgradeMatches);
  }

  /**
   * Fetches a finished match, public or not.
   *
   * @throws {ApiError} `no_such_match` until the match is stored.
   */
  getMatch(id: string): Promise<StoredMatch> {
    return this.#get<StoredMatch>(`/api/matches/${encodeURIComponent(id)}`).then(upgradeMatch);
  }

  /**
   * Calls `listener` with one of the player's matches once it is stored, and again once its
   * `rewards_stored` is true. It may repeat a call. Returns the function that stops.
   */
  watchMatch(id: string, listener: (match: StoredMatch) => void): () => void {
    return this[EVENTS].follow({
      after: ['result'],
      load: () => this.getMatch(id),
      onLoad: listener,
    });
  }

  /** Fetches what the game has saved for the player, which is null if there is nothing. */
  async getData<Data = unknown>(): Promise<Data | null> {
    if ((await this.session.restore()) === null) return null;
    return (await read<{ data: Data | null }>(this.session.fetch('/api/me/data'))).data;
  }

  /**
   * Calls `listener` with what `getData` gives, now and whenever that may have changed. Returns the
   * function that stops.
   */
  watchData<Data = unknown>(listener: (data: Data | null) => void): () => void {
    return this[EVENTS].follow({
      after: ['data'],
      load: () => this.getData<Data>(),
      onLoad: listener,
    });
  }

  /**
   * Fetches the last finished match of a room, open or closed, by its id or its invitation code.
   *
   * @throws {ApiError} `no_such_match` if there is none.
   */
  getLastMatch(room: string): Promise<StoredMatch> {
    return this.#get(`/api/rooms/${encodeURIComponent(room)}/last-match`);
  }

  /**
   * Downloads a finished match's replay file.
   *
   * @throws {ApiError} `no_such_match` until the match is stored, or `replay_removed` once its
   * replay is no longer kept.
   */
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

  /** Lists the images and sounds that administrators have uploaded. */
  async listAssets(): Promise<Schemas['Asset'][]> {
    const { items } = await this.#get<Page<Schemas['Asset']>>('/api/assets');
    const isAtRoot = serverUrl('/', this.server) === `${globalThis.location?.origin}/`;
    if (isAtRoot) return items;
    return items.map((asset) => ({ ...asset, url: serverUrl(asset.url, this.server) }));
  }

  /** Lists the ranked queues: the unnamed one, and then those that the game declares. */
  async listQueues(): Promise<Schemas['QueueInfo'][]> {
    return (await this.#get<Page<Schemas['QueueInfo']>>('/api/queues')).items;
  }

  /**
   * Joins a ranked queue, by default the unnamed one. `findMatch` does this and the waiting. A
   * party is not matched until each of its members has done the same.
   *
   * @throws {ApiError} `not_leader` in a party that is not searching, unless the player leads it.
   * `missed_match` for a short while after one of them did not come to a match.
   */
  joinQueue(options?: Partial<G['options']>, queue?: string): Promise<Schemas['QueueTicket']> {
    const body = { options, queue: queue || undefined };
    return this.#postAsPlayer('/api/queue?roll_call=true', body, { allowAnonymous: false });
  }

  /**
   * Fetches the player's place in the queue, which lapses unless this is called every few seconds.
   *
   * @throws {ApiError} `not_in_queue` once the place has lapsed, or `queue_cancelled` if the player
   * has just left the queue, in any browser.
   */
  getQueueTicket(): Promise<Schemas['QueueTicket']> {
    return read(this.session.fetch('/api/queue'));
  }

  /**
   * Leaves the queue for a ranked match.
   *
   * @throws {ApiError} `match_made` if it is too late, as a match has just been made.
   */
  async leaveQueue(): Promise<void> {
    await this.session.fetch('/api/queue', { method: 'DELETE', keepalive: true });
  }

  /** Lists a queue's leaderboard, best first. By default it is that of the unnamed queue. */
  listLeaders(query?: PageQuery, queue?: string): Promise<Page<Schemas['Leader']>> {
    return this.#get(paged('/api/leaderboard', query, queue));
  }

  /**
   * Fetches a player's public profile by their id. Its `ratings` are those of `queue`.
   *
   * @throws {ApiError} `not_found` if there is no such player.
   */
  getProfile(player: string, queue?: string): Promise<Schemas['Profile']> {
    return this.#get(paged(`/api/players/${encodeURIComponent(player)}`, {}, queue));
  }

  /** Lists a player's public matches, newest first. */
  listPlayerMatches(player: string, query?: PageQuery): Promise<Page<StoredMatch>> {
    const path = paged(`/api/players/${encodeURIComponent(player)}/matches`, query);
    return this.#get<Page<StoredMatch>>(path).then(upgradeMatches);
  }

  /** Lists all of the signed-in player's matches, newest first. */
  listMyMatches(query?: PageQuery): Promise<Page<StoredMatch>> {
    const response = this.session.fetch(paged('/api/me/matches', query));
    return read<Page<StoredMatch>>(response).then(upgradeMatches);
  }

  /** Asks whether this page may use passwords. The game or the page's export may leave them out. */
  async getSignInMethods(): Promise<Schemas['Methods']> {
    const methods = await this.#get<Schemas['Methods']>('/api/auth/methods');
    return pageSetting('passwords') === 'off' ? { ...methods, passwords: false } : methods;
  }

  /** Has a reset link mailed, if that name or address is of an account with a verified address. */
  async forgotPassword(account: string): Promise<void> {
    await send(this.#options, '/api/auth/forgot', json('POST', { account }));
  }

  /**
   * Changes the signed-in player's password, and ends their other sign-ins.
   *
   * @throws {ApiError} `wrong_password` if `password` is not the current one.
   */
  async changePassword(password: string, newPassword: string): Promise<void> {
    const change: Schemas['PasswordChange'] = { password, new_password: newPassword };
    await this.session.fetch('/api/me/password', json('PUT', change));
  }

  /**
   * Sets the player's address and mails it a link that verifies it, or with null removes it. Giving
   * the verified address again changes nothing.
   *
   * @throws {ApiError} `wrong_password` if `password` is not the current one.
   */
  async changeEmail(email: string | null, password: string): Promise<void> {
    await this.session.fetch('/api/me/email', json('PUT', { email, password }));
    await this.session.reload();
  }

  /**
   * Deletes the signed-in player's account and signs out. Only a registered player has to give a
   * password.
   *
   * @throws {ApiError} `wrong_password` if `password` is not the current one.
   */
  async deleteAccount(password?: string): Promise<void> {
    await this.session.fetch('/api/me', json('DELETE', { password }));
    await this.session.logout();
  }

  /** Lists the browsers in which the player is signed in. */
  async listSignIns(): Promise<Schemas['SignIn'][]> {
    return (await read<Page<Schemas['SignIn']>>(this.session.fetch('/api/me/sign-ins'))).items;
  }

  /** Signs the player out of one browser, by an id from `listSignIns`. */
  async endSignIn(id: string): Promise<void> {
    await this.session.fetch(`/api/me/sign-ins/${encodeURIComponent(id)}`, { method: 'DELETE' });
  }

  #get<T>(path: string): Promise<T> {
    return read(send(this.#options, path));
  }

  /** An exported page must take no seat that its rules cannot play, as others would wait for it. */
  async #checkRules(): Promise<void> {
    const own = pageSetting('rules-id');
    if (own === undefined || own === (await this.#get<GameInfo>('/api/game')).rulesId) return;
    const message = 'This copy of the game is out of date, and cannot play on the server.';
    throw new ApiError(410, message, { code: 'out_of_date' });
  }

  /** Posts as the signed-in player, after making a newcomer a guest. */
  async #postAsPlayer<T>(
    path: string,
    body: object,
    { allowAnonymous }: { allowAnonymous: boolean },
  ): Promise<T> {
    await this.#checkRules();
    try {
      await this.session.ensure();
    } catch (error) {
      const isNewcomer = this.session.signOutNotice === null;
      const goesOnAnonymously = allowAnonymous && isNewcomer && isServerBusy(error);
      if (!goesOnAnonymously) throw error;
    }
    try {
      return await read(this.session.fetch(path, json('POST', body)));
    } catch (error) {
      // The sign-in had ended unnoticed. Failing through `ensure` counts as telling the player.
      if (this.session.signOutNotice !== null) await this.session.ensure();
      throw error;
    }
  }
}

function paged(path: string, { after, limit }: PageQuery = {}, queue?: string): string {
  const query = new URLSearchParams();
  if (queue) query.set('queue', queue);
  if (after !== undefined) query.set('after', after);
  if (limit !== undefined) query.set('limit', String(limit));
  return query.size === 0 ? path : `${path}?${query}`;
}

/** During a deploy, a node of the first release may answer, which has fewer fields. */
function upgradeMatch(match: StoredMatch): StoredMatch {
  if (match.winners !== undefined) return match;
  const players = match.players.map((it) => ({ ...it, forfeit: null, team: null, figures: {} }));
  const placings = players.flatMap(({ placing }) => placing ?? []);
  const best = Math.min(...placings);
  const winners = players.filter(({ placing }) => placing === best).map(({ seat }) => seat);
  const isDraw = winners.length > 1 && winners.length === placings.length;
  return { ...match, queue: '', rewards_stored: true, players, winners: isDraw ? [] : winners };
}

function upgradeMatches(page: Page<StoredMatch>): Page<StoredMatch> {
  return { ...page, items: page.items.map(upgradeMatch) };
}

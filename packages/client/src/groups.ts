import type { Schemas } from './api.ts';
import type { GameTypes } from './bridge.ts';
import type { EventsSocket } from './events.ts';
import { json, read } from './http.ts';
import type { Session } from './session.ts';

/** Friends who queue as one, and land on one team. */
export type Party = Schemas['Party'];

/** Where a private match is arranged. */
export type Lobby = Schemas['Lobby'];

/** What the parts of an `Api` send their requests with. */
export interface ApiParts {
  session: Session;
  events: EventsSocket;
  /** Posts as the signed-in player, after making a newcomer a guest. */
  postAsPlayer<T>(path: string, body: object): Promise<T>;
}

/** The calls that a party and a lobby have in common. A player may be in one of each. */
class GroupApi<G extends GameTypes, Group> {
  readonly #parts: ApiParts;
  readonly #kind: 'party' | 'lobby';

  constructor(parts: ApiParts, kind: 'party' | 'lobby') {
    this.#parts = parts;
    this.#kind = kind;
  }

  /**
   * Joins by an invitation's code, and leaves any other.
   *
   * @throws {ApiError} `not_found` for an unknown code, `conflict` if it is full, or `forbidden` if
   * the player has been removed from it.
   */
  join(code: string, options?: Partial<G['options']>): Promise<Group> {
    return this.enter('/join', { code, options });
  }

  /** Fetches the player's own, or null if they are in none. */
  async get(): Promise<Group | null> {
    const { session } = this.#parts;
    if ((await session.restore()) === null) return null;
    return read(session.fetch(`/api/${this.#kind}?optional=true`));
  }

  /**
   * Calls `listener` with what `get` gives, now and whenever that may have changed. Returns the
   * function that stops.
   */
  watch(listener: (group: Group | null) => void): () => void {
    const after = this.#kind === 'party' ? (['party', 'queue'] as const) : [this.#kind];
    return this.#parts.events.follow({ after, load: () => this.get(), onLoad: listener });
  }

  /** Leaves. If the player led it, whoever came next does. */
  leave(): Promise<void> {
    return this.send('', { method: 'DELETE' });
  }

  /**
   * Removes another member for good, by their id.
   *
   * @throws {ApiError} `not_leader` unless the player leads it.
   */
  remove(player: string): Promise<void> {
    return this.send(`/members/${encodeURIComponent(player)}`, { method: 'DELETE' });
  }

  protected async enter(path: string, body: object): Promise<Group> {
    const group = await this.#parts.postAsPlayer<Group>(`/api/${this.#kind}${path}`, body);
    this.#parts.events.emit(this.#kind, {});
    return group;
  }

  protected async send(path: string, init: RequestInit): Promise<void> {
    try {
      await this.#parts.session.fetch(`/api/${this.#kind}${path}`, init);
    } finally {
      this.#parts.events.emit(this.#kind, {});
    }
  }
}

/**
 * The player's party. When its leader joins a queue, they all do.
 *
 * @example
 * const { code } = await api.party.create();
 * api.party.watch((party) => show(party?.members.length));
 */
export class PartyApi<G extends GameTypes = GameTypes> extends GroupApi<G, Party> {
  /** Makes a party that the player leads, unless they are in one. `options` are for their seats. */
  create(options?: Partial<G['options']>): Promise<Party> {
    return this.enter('', { options });
  }

  /** Sets the options that the player brings when the leader next queues. */
  setOptions(options: Partial<G['options']>): Promise<void> {
    return this.send('/me', json('PUT', { options }));
  }
}

/**
 * The player's lobby. A change that is refused rejects with the reason.
 *
 * @example
 * await api.lobby.create();
 * await api.lobby.change({ bots: [{ level: 0 }] });
 * await api.lobby.start();
 */
export class LobbyApi<G extends GameTypes = GameTypes> extends GroupApi<G, Lobby> {
  /** Makes a lobby that the player hosts, and leaves any other. */
  create(
    lobby: {
      settings?: Partial<G['settings']> | undefined;
      options?: Partial<G['options']> | undefined;
    } = {},
  ): Promise<Lobby> {
    return this.enter('', lobby);
  }

  /** Has the host replace the settings, which makes everyone not ready, or the bots. */
  change(change: {
    settings?: Partial<G['settings']>;
    bots?: readonly Schemas['LobbyBot'][];
  }): Promise<void> {
    return this.send('', json('PUT', change));
  }

  /** Changes the player's own team or options, or says whether they are ready. */
  choose(choice: {
    team?: number;
    options?: Partial<G['options']>;
    ready?: boolean;
  }): Promise<void> {
    return this.send('/me', json('PUT', choice));
  }

  /** Has the host open the room. The lobby's `room` is then its id, for `Api.resumeSeat`. */
  start(): Promise<void> {
    return this.send('/start', { method: 'POST' });
  }
}

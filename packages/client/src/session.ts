import type { Schemas } from './api.ts';
import { ApiError, isUnauthorized } from './api-error.ts';
import { type ApiOptions, json, read, send } from './http.ts';
import { Listeners } from './listeners.ts';
import { Tabs } from './tabs.ts';

/** Scripts cannot see the refresh cookie, so this key says that there is one. */
const MARK = 'tickwright.signed-in';
/** The share of a token's life after which it is renewed instead of sent. */
const USEFUL_LIFE = 0.9;

type Me = Schemas['Me'];

interface Pass {
  token: string;
  /** On the wall clock, which tabs share and which runs while a machine sleeps. */
  renewAtMs: number;
  player: Me;
}

/**
 * Who is signed in, in every tab of the site. The access token is held only in memory, and renewed
 * when a request needs it. Only a 401 from renewing it signs the player out.
 */
export class Session {
  readonly #options: ApiOptions;
  readonly #listeners = new Listeners<{ change: Me | null }>();
  #openTabs: Tabs<Pass | null> | undefined;
  #pass: Pass | null = null;
  /** Counts new tokens and sign-outs, so that an answer can tell that it has been overtaken. */
  #changes = 0;
  #renewal: Promise<void> | undefined;

  constructor(options: ApiOptions) {
    this.#options = options;
  }

  /** Null until a sign-in is restored or made. */
  get player(): Me | null {
    return this.#pass?.player ?? null;
  }

  /** Hears each change of `player`, made in any tab. Returns the function that stops it. */
  subscribe(listener: (player: Me | null) => void): () => void {
    this.#tabs();
    return this.#listeners.on('change', listener);
  }

  /** Takes up this browser's sign-in, if it has one. On a first visit it sends no request. */
  async restore(): Promise<Me | null> {
    if (this.#pass === null && isMarked()) await this.#renew();
    return this.player;
  }

  /** Restores the sign-in, or else makes one: a guest, or whom the game's own accounts name. */
  async ensure(): Promise<Me> {
    if (this.player !== null) return this.player;
    return this.#tabs().inTurn(async () => {
      // The cookie may have outlived the mark, and a new guest's would replace it.
      if (this.#pass === null) await this.#refresh();
      return this.player ?? this.#begin('/api/auth/guest', { method: 'POST' });
    });
  }

  login(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    return this.#tabs().inTurn(() => this.#begin('/api/auth/login', request));
  }

  /** Makes an account. A guest keeps their history, rating and seats. */
  register(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    return this.#tabs().inTurn(async () => {
      if (this.#pass !== null || isMarked()) await this.#refresh();
      return this.#begin('/api/auth/register', request, this.#pass?.token);
    });
  }

  /** Signs every tab out. If the server cannot be told, it rejects and the sign-in stands. */
  logout(): Promise<void> {
    return this.#tabs().inTurn(async () => {
      await send(this.#options, '/api/auth/logout', { method: 'POST' }, this.#pass?.token);
      this.#share(null);
    });
  }

  /** As `restore`, and asks the server for the player as they now are, with their latest rating. */
  async reload(): Promise<Me | null> {
    if (this.#pass === null) return this.restore();
    try {
      const player = await read<Me>(this.fetch('/api/me'));
      if (this.#pass?.player.id === player.id) this.#adopt({ ...this.#pass, player });
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
    }
    return this.player;
  }

  /**
   * Requests a path of the server, as the player if there is one. After a 401 it renews the token
   * and sends the request once more. Rejects with an `ApiError` unless the answer is a success.
   */
  async fetch(path: string, init?: RequestInit): Promise<Response> {
    const player = this.player ?? (await this.restore());
    if (player === null) return send(this.#options, path, init);
    if (Date.now() >= (this.#pass?.renewAtMs ?? 0)) await this.#renew();
    const token = this.#tokenOf(player);
    try {
      return await send(this.#options, path, init, token);
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      if (this.#pass?.token === token) await this.#renew();
      return send(this.#options, path, init, this.#tokenOf(player));
    }
  }

  /** What was asked for as one player is never sent as another. */
  #tokenOf({ id }: Me): string {
    if (this.#pass?.player.id !== id)
      throw new ApiError(401, 'You have been signed out.', { code: 'signed_out' });
    return this.#pass.token;
  }

  /** Calls that overlap share one refresh, which is left out if another tab's comes first. */
  #renew(): Promise<void> {
    const seen = this.#changes;
    this.#renewal ??= this.#tabs()
      .inTurn(async () => (this.#changes === seen ? this.#refresh() : undefined))
      .finally(() => (this.#renewal = undefined));
    return this.#renewal;
  }

  async #refresh(): Promise<void> {
    const seen = this.#changes;
    const pass = await this.#ask('/api/auth/refresh', { method: 'POST' }).catch((error: unknown) =>
      isUnauthorized(error) ? null : Promise.reject(error),
    );
    if (this.#changes === seen) this.#share(pass);
  }

  async #begin(path: string, init: RequestInit, token?: string): Promise<Me> {
    const pass = await this.#ask(path, init, token);
    this.#share(pass);
    return pass.player;
  }

  async #ask(path: string, init: RequestInit, token?: string): Promise<Pass> {
    // Kept alive, as a successor cookie that a closing page never took would end the sign-in.
    const answer = send(this.#options, path, { ...init, keepalive: true }, token);
    const { access_token, expires_in, player } = await read<Schemas['Grant']>(answer);
    return { token: access_token, renewAtMs: Date.now() + expires_in * 1000 * USEFUL_LIFE, player };
  }

  #share(pass: Pass | null): void {
    if (pass !== null || this.#pass !== null || isMarked()) this.#tabs().tell(pass);
    mark(pass !== null);
    this.#adopt(pass);
  }

  #adopt(pass: Pass | null): void {
    const before = JSON.stringify(this.player);
    if (pass === null || pass.token !== this.#pass?.token) this.#changes++;
    this.#pass = pass;
    if (JSON.stringify(this.player) !== before) this.#listeners.emit('change', this.player);
  }

  /** Opened at first need, so that an `Api` which only reads lists holds nothing. */
  #tabs(): Tabs<Pass | null> {
    this.#openTabs ??= new Tabs((pass) => this.#adopt(pass));
    return this.#openTabs;
  }
}

function isMarked(): boolean {
  try {
    return localStorage.getItem(MARK) !== null;
  } catch {
    return true;
  }
}

function mark(isSignedIn: boolean): void {
  try {
    if (isSignedIn) localStorage.setItem(MARK, '1');
    else localStorage.removeItem(MARK);
  } catch {
    // Where storage is refused, `isMarked` has the server asked each time.
  }
}

import type { Schemas } from './api.ts';
import { ApiError, isUnauthorized } from './api-error.ts';
import { type ApiOptions, json, read, send } from './http.ts';
import { Listeners } from './listeners.ts';
import { Tabs } from './tabs.ts';

/** Scripts cannot see the refresh cookie, so this key says that there is one. */
const SIGNED_IN_KEY = 'tickwright.signed-in';
/** The share of a token's life after which it is renewed instead of sent. */
const RENEW_AFTER_SHARE = 0.9;

type Me = Schemas['Me'];

/** An access token, and the player whom it names. */
interface Credentials {
  token: string;
  /**
   * When to renew the token, on the wall clock, which tabs share and which runs while a machine
   * sleeps.
   */
  renewAtMs: number;
  player: Me;
}

/**
 * Who is signed in, in every tab of the site. The access token is held only in memory, and renewed
 * when a request needs it. Only a refusal to renew it signs the player out.
 *
 * @example
 * api.session.subscribe((player) => show(player?.name ?? 'Sign in'));
 * await api.session.restore();
 */
export class Session {
  readonly #options: ApiOptions;
  readonly #listeners = new Listeners<{ change: Me | null }>();
  #openTabs: Tabs<Credentials | null> | undefined;
  #credentials: Credentials | null = null;
  /** Counts new tokens and sign-outs, so that an answer can tell that it has been overtaken. */
  #changes = 0;
  #renewal: Promise<void> | undefined;

  constructor(options: ApiOptions) {
    this.#options = options;
  }

  /** The signed-in player, or null until a sign-in is restored or made. */
  get player(): Me | null {
    return this.#credentials?.player ?? null;
  }

  /**
   * Calls `listener` on each change of `player`, made in any tab. Returns the function that removes
   * the listener.
   */
  subscribe(listener: (player: Me | null) => void): () => void {
    this.#tabs();
    return this.#listeners.on('change', listener);
  }

  /**
   * Takes up this browser's sign-in, if it has one. On a first visit it sends no request.
   *
   * @throws {ApiError} If the server cannot say whether the sign-in still stands.
   */
  async restore(): Promise<Me | null> {
    if (this.#credentials === null && mayHaveCookie()) await this.#renew();
    return this.player;
  }

  /**
   * Restores the sign-in, or else makes one: a guest, or whom the game's own accounts name.
   *
   * @throws {ApiError} `rate_limited` or `unavailable` if the server makes no guest just now.
   */
  async ensure(): Promise<Me> {
    if (this.player !== null) return this.player;
    return this.#tabs().withLock(async () => {
      // The cookie may have outlived the key in storage, and a new guest's would replace it.
      if (this.#credentials === null) await this.#refresh();
      return this.player ?? this.#signIn('/api/auth/guest', { method: 'POST' });
    });
  }

  /**
   * Signs every tab in with a name and a password.
   *
   * @throws {ApiError} `wrong_credentials`, or `banned`.
   */
  login(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    return this.#tabs().withLock(() => this.#signIn('/api/auth/login', request));
  }

  /**
   * Makes an account. A guest keeps their history, rating and seats.
   *
   * @throws {ApiError} `name_taken`, or `invalid_request` for a name or password that is not
   * allowed.
   */
  register(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    return this.#tabs().withLock(async () => {
      if (this.#credentials !== null || mayHaveCookie()) await this.#refresh();
      return this.#signIn('/api/auth/register', request, this.#credentials?.token);
    });
  }

  /**
   * Signs every tab out.
   *
   * @throws {ApiError} If the server cannot be told, and then the sign-in stands.
   */
  logout(): Promise<void> {
    return this.#tabs().withLock(async () => {
      await send(this.#options, '/api/auth/logout', { method: 'POST' }, this.#credentials?.token);
      this.#publish(null);
    });
  }

  /**
   * Restores the sign-in, and fetches the player as they are now, with their latest rating.
   *
   * @throws {ApiError} If the server cannot be asked.
   */
  async reload(): Promise<Me | null> {
    if (this.#credentials === null) return this.restore();
    try {
      const player = await read<Me>(this.fetch('/api/me'));
      if (this.#credentials?.player.id === player.id) this.#apply({ ...this.#credentials, player });
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
    }
    return this.player;
  }

  /**
   * Requests a path of the server, as the player if there is one. If the token is refused, it
   * renews it and sends the request once more.
   *
   * @throws {ApiError} Unless the answer is a success.
   * @throws {TypeError} If `path` leads to another origin.
   * @example
   * const news = await (await api.session.fetch('/api/news')).json();
   */
  async fetch(path: string, init?: RequestInit): Promise<Response> {
    const player = this.player ?? (await this.restore());
    if (player === null) return send(this.#options, path, init);
    if (Date.now() >= (this.#credentials?.renewAtMs ?? 0)) await this.#renew();
    const token = this.#tokenOf(player);
    try {
      return await send(this.#options, path, init, token);
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      if (this.#credentials?.token === token) await this.#renew();
      return send(this.#options, path, init, this.#tokenOf(player));
    }
  }

  /**
   * Gives the token only while that player is signed in, so that no request is sent as somebody
   * else.
   */
  #tokenOf({ id }: Me): string {
    if (this.#credentials?.player.id !== id)
      throw new ApiError(401, 'You have been signed out.', { code: 'signed_out' });
    return this.#credentials.token;
  }

  /**
   * Renews the token. Calls that overlap share one refresh, which is left out if another tab's
   * comes first.
   */
  #renew(): Promise<void> {
    const seen = this.#changes;
    this.#renewal ??= this.#tabs()
      .withLock(async () => (this.#changes === seen ? this.#refresh() : undefined))
      .finally(() => (this.#renewal = undefined));
    return this.#renewal;
  }

  async #refresh(): Promise<void> {
    const seen = this.#changes;
    let credentials: Credentials | null = null;
    try {
      credentials = await this.#requestCredentials('/api/auth/refresh', { method: 'POST' });
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
    }
    if (this.#changes === seen) this.#publish(credentials);
  }

  async #signIn(path: string, init: RequestInit, token?: string): Promise<Me> {
    const credentials = await this.#requestCredentials(path, init, token);
    this.#publish(credentials);
    return credentials.player;
  }

  async #requestCredentials(path: string, init: RequestInit, token?: string): Promise<Credentials> {
    // Kept alive, as a successor cookie that a closing page never took would end the sign-in.
    const answer = send(this.#options, path, { ...init, keepalive: true }, token);
    const { access_token, expires_in, player } = await read<Schemas['Grant']>(answer);
    return {
      token: access_token,
      renewAtMs: Date.now() + expires_in * 1000 * RENEW_AFTER_SHARE,
      player,
    };
  }

  /** Takes these credentials, or with null signs out, in this tab and every other. */
  #publish(credentials: Credentials | null): void {
    if (credentials !== null || this.#credentials !== null || mayHaveCookie())
      this.#tabs().broadcast(credentials);
    rememberCookie(credentials !== null);
    this.#apply(credentials);
  }

  /** Takes these credentials in this tab alone. */
  #apply(credentials: Credentials | null): void {
    const before = JSON.stringify(this.player);
    if (credentials === null || credentials.token !== this.#credentials?.token) this.#changes++;
    this.#credentials = credentials;
    if (JSON.stringify(this.player) !== before) this.#listeners.emit('change', this.player);
  }

  /**
   * The other tabs. The channel opens at first need, so that an `Api` which only reads lists holds
   * nothing.
   */
  #tabs(): Tabs<Credentials | null> {
    this.#openTabs ??= new Tabs((credentials) => this.#apply(credentials));
    return this.#openTabs;
  }
}

function mayHaveCookie(): boolean {
  try {
    return localStorage.getItem(SIGNED_IN_KEY) !== null;
  } catch {
    return true;
  }
}

function rememberCookie(isSignedIn: boolean): void {
  try {
    if (isSignedIn) localStorage.setItem(SIGNED_IN_KEY, '1');
    else localStorage.removeItem(SIGNED_IN_KEY);
  } catch {
    // Where storage is refused, `mayHaveCookie` has the server asked each time.
  }
}

import type { Schemas } from './api.ts';
import { ApiError, hasCode, isUnauthorized, sentence } from './api-error.ts';
import { isPortable, keyFor } from './embedding.ts';
import { type ApiOptions, json, read, send } from './http.ts';
import { Listeners } from './listeners.ts';
import { SignInStore } from './sign-in-store.ts';
import { Tabs } from './tabs.ts';

/** The share of a token's life after which it is renewed instead of sent. */
const RENEW_AFTER_SHARE = 0.9;
/** Carries the refresh token of a page that cannot have the cookie. */
const REFRESH_HEADER = 'tickwright-refresh';

/** The key of the method that gives a session's access token, which only a socket needs. */
export const ACCESS_TOKEN: unique symbol = Symbol('access token');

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
  /** The token that renews it, if that is not in a cookie. */
  refreshToken?: string | undefined;
}

/** What one tab tells the others. */
interface Update {
  /** The new credentials, or null if nobody is signed in now. */
  news: Credentials | null;
  /** The new `signOutNotice`. A tab of an earlier release sends none. */
  notice?: string | null;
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
  readonly #store: SignInStore;
  #openTabs: Tabs<Update> | undefined;
  #credentials: Credentials | null = null;
  /** Counts new tokens and sign-outs, so that an answer can tell that it has been overtaken. */
  #changes = 0;
  #renewal: Promise<void> | undefined;
  /** The player and the notice that the listeners last heard of, as JSON. */
  #announced = JSON.stringify([null, null]);

  constructor(options: ApiOptions) {
    this.#options = options;
    this.#store = new SignInStore(options.server);
  }

  /** The signed-in player, or null until a sign-in is restored or made. */
  get player(): Me | null {
    return this.#credentials?.player ?? null;
  }

  /**
   * Why the player has been signed out, in a sentence for them, if they did not ask to be. It has
   * the reason for a ban. It stays, in every tab and after a reload, until the next sign-in.
   */
  get signOutNotice(): string | null {
    if (this.#credentials !== null) return null;
    return this.#store.signOut()?.notice ?? null;
  }

  /**
   * Calls `listener` on each change of `player` or `signOutNotice`, made in any tab. Returns the
   * function that removes the listener.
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
    if (this.#credentials === null && this.#store.hasSignIn() !== false) await this.#renew();
    return this.player;
  }

  /**
   * Restores the sign-in, or else makes one: a guest, or whom the game's own accounts name. Pass
   * `afterSignOut` when a player who has seen the `signOutNotice` chooses to go on like that.
   *
   * @throws {ApiError} `signed_out` if the player has been signed out and has yet to be told, as
   * `confirmGuest` decides. `rate_limited` or `unavailable` if the server makes no guest just now.
   */
  async ensure({ afterSignOut = false }: { afterSignOut?: boolean } = {}): Promise<Me> {
    if (this.player !== null) return this.player;
    return this.#tabs().withLock(async () => {
      // The cookie may have outlived the key in storage, and a new guest's would replace it.
      if (this.#credentials === null) await this.#refresh();
      if (this.player !== null) return this.player;
      if (!afterSignOut) this.#reportSignOut();
      return this.#signIn('/api/auth/guest', { method: 'POST' });
    });
  }

  /**
   * Signs every tab in with a name or a verified address, and a password.
   *
   * @throws {ApiError} `wrong_credentials`, `banned`, or `conflict` if several accounts have that
   * address and password.
   */
  login(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    return this.#tabs().withLock(() => this.#signIn('/api/auth/login', request));
  }

  /**
   * Makes an account. A guest keeps their history, rating and seats.
   *
   * @throws {ApiError} `name_taken`, or `invalid_request` for a name or password that is not
   * allowed. `signed_out` if the guest's sign-in has ended, so that there is nothing to keep.
   */
  register(name: string, password: string): Promise<Me> {
    const request = json('POST', { name, password });
    const guest = this.player;
    return this.#tabs().withLock(async () => {
      await this.#refresh();
      const token = guest === null ? this.#credentials?.token : this.#tokenOf(guest);
      return this.#signIn('/api/auth/register', request, token);
    });
  }

  /**
   * Signs every tab out.
   *
   * @throws {ApiError} If the server cannot be told, and then the sign-in stands.
   */
  logout(): Promise<void> {
    return this.#tabs().withLock(async () => {
      await this.#sendToAuth('/api/auth/logout', { method: 'POST' }, this.#credentials?.token);
      this.#store.setRefreshToken(null);
      this.#publish(null, null);
    });
  }

  /**
   * Restores the sign-in, and fetches the player as they are now, with their latest rating.
   *
   * @throws {ApiError} If the server cannot be asked.
   */
  async reload(): Promise<Me | null> {
    if (this.#credentials === null) {
      // A guest whose ban has been lifted is signed in again.
      if (this.signOutNotice !== null || this.#store.hasSignIn() !== false) await this.#renew();
      return this.player;
    }
    try {
      const player = await read<Me>(this.fetch('/api/me'));
      if (this.#credentials?.player.id === player.id)
        this.#apply({ news: { ...this.#credentials, player } });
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
    try {
      return await this.#sendAsPlayer(path, init);
    } catch (error) {
      if (isUnauthorized(error) && this.signOutNotice !== null) throw signedOutError(this);
      throw error;
    }
  }

  async [ACCESS_TOKEN](): Promise<string | null> {
    if ((await this.restore()) === null) return null;
    await this.#renewIfOld();
    return this.#credentials?.token ?? null;
  }

  async #renewIfOld(): Promise<void> {
    if (Date.now() >= (this.#credentials?.renewAtMs ?? 0)) await this.#renew();
  }

  async #sendAsPlayer(path: string, init?: RequestInit): Promise<Response> {
    const player = this.player ?? (await this.restore());
    if (player === null) return send(this.#options, path, init);
    await this.#renewIfOld();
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
    if (this.#credentials?.player.id !== id) throw signedOutError(this);
    return this.#credentials.token;
  }

  /**
   * Throws if the player has been signed out, and a new guest must not take their place unasked.
   * Only this counts as telling them, as a page may ignore the failure of any other request.
   */
  #reportSignOut(): void {
    const signOut = this.#store.signOut();
    if (signOut === null) return;
    if (signOut.isReported && !this.#options.confirmGuest) return;
    this.#store.setSignOut({ ...signOut, isReported: true });
    throw signedOutError(this);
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
    const wasSignedIn = this.#credentials !== null || this.#store.hasSignIn() === true;
    const path = wasSignedIn ? '/api/auth/refresh' : '/api/auth/refresh?optional=true';
    let credentials: Credentials | null = null;
    let notice = this.signOutNotice;
    try {
      const answer = this.#sendToAuth(path, { method: 'POST' });
      const hasNoSignIn = (await answer).status === 204;
      if (!hasNoSignIn) credentials = await credentialsIn(answer);
    } catch (error) {
      if (!isUnauthorized(error)) throw error;
      // A server of an earlier release refuses a newcomer too, but gives no code.
      if (wasSignedIn || hasCode(error, 'signed_out')) notice = sentence(error);
    }
    if (this.#changes === seen) this.#publish(credentials, credentials === null ? notice : null);
  }

  async #signIn(path: string, init: RequestInit, token?: string): Promise<Me> {
    const credentials = await credentialsIn(this.#sendToAuth(path, init, token));
    this.#publish(credentials, null);
    return credentials.player;
  }

  /** Sends a request that uses the refresh token, or gives one. */
  #sendToAuth(path: string, init: RequestInit, token?: string): Promise<Response> {
    const headers = new Headers(init.headers);
    const refreshToken = this.#store.refreshToken() ?? this.#credentials?.refreshToken;
    if (refreshToken !== undefined) headers.set(REFRESH_HEADER, refreshToken);
    else if (isPortable(this.#options.server)) headers.set(REFRESH_HEADER, 'none');
    // A page that closes meanwhile must still take the cookie.
    return send(this.#options, path, { ...init, headers, keepalive: true }, token);
  }

  /** Takes these credentials, or with null signs out, in this tab and every other. */
  #publish(credentials: Credentials | null, notice: string | null): void {
    const update = { news: credentials, notice };
    const wasSignedIn = this.#credentials !== null || this.#store.hasSignIn() !== false;
    if (credentials !== null || wasSignedIn || notice !== this.signOutNotice)
      this.#tabs().broadcast(update);
    this.#store.setHasSignIn(credentials !== null);
    // A token that was refused is kept, as the cookie is, for when a ban is lifted.
    if (credentials !== null) this.#store.setRefreshToken(credentials.refreshToken ?? null);
    this.#apply(update);
  }

  /** Takes an update in this tab alone. */
  #apply({ news: credentials, notice }: Update): void {
    if (credentials === null || credentials.token !== this.#credentials?.token) this.#changes++;
    this.#credentials = credentials;
    // Every tab stores the notice, as a message can arrive before another tab's write does.
    if (credentials !== null || notice === null) this.#store.setSignOut(null);
    else if (notice !== undefined)
      this.#store.setSignOut({ isReported: false, ...this.#store.signOut(), notice });

    const state = JSON.stringify([this.player, this.signOutNotice]);
    if (state === this.#announced) return;
    this.#announced = state;
    this.#listeners.emit('change', this.player);
  }

  /**
   * The other tabs. The channel opens at first need, so that an `Api` which only reads lists holds
   * nothing.
   */
  #tabs(): Tabs<Update> {
    const name = keyFor('tickwright.session', this.#options.server);
    this.#openTabs ??= new Tabs<Update>(name, (update) => this.#apply(update));
    return this.#openTabs;
  }
}

/** The error for something that was begun by a player who is no longer the one signed in. */
export function signedOutError({ player, signOutNotice }: Session): ApiError {
  const message =
    player === null
      ? (signOutNotice ?? 'You have been signed out.')
      : 'You have been signed out, and this browser is now signed in to another account.';
  return new ApiError(401, message, { code: 'signed_out' });
}

/** Reads the answer to a sign-in or a refresh. */
async function credentialsIn(answer: Promise<Response>): Promise<Credentials> {
  const { access_token, expires_in, player, refresh_token } = await read<Schemas['Grant']>(answer);
  return {
    token: access_token,
    renewAtMs: Date.now() + expires_in * 1000 * RENEW_AFTER_SHARE,
    player,
    refreshToken: refresh_token,
  };
}

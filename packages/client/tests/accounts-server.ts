import { onTestFinished, vi } from 'vitest';
import { Api } from '../src/index.ts';

/** A failure with a code, for a script. A bare status stands for a server that sends none. */
export function problem(status: number, code: string): Response {
  return Response.json({ detail: code, code }, { status });
}

/** A browser profile, and a stand-in for the sign-in routes. It lasts for one test. */
export class Browser {
  /** The method and path of each request so far. */
  requests: string[] = [];
  headers: Headers[] = [];
  /** Answers in the stand-in's place, by request: a status, a body, a `problem` or `offline`. */
  script: Record<string, unknown[]> = {};
  /** Whose refresh cookie the browser holds. */
  cookie: string | null = null;
  /** Why the server refuses that cookie, if it does. */
  refusal: string | null = null;
  storage = new Map();
  #tokens = new Map<string, string>();
  #issued = 0;

  constructor({ hasLocks = true } = {}) {
    const channels: BroadcastChannel[] = [];
    vi.stubGlobal(
      'BroadcastChannel',
      class extends BroadcastChannel {
        constructor(name: string) {
          super(name);
          channels.push(this);
        }
      },
    );
    vi.stubGlobal('navigator', hasLocks ? { locks: oneLock() } : {});
    vi.stubGlobal('localStorage', {
      getItem: (key) => this.storage.get(key) ?? null,
      setItem: (key, text) => this.storage.set(key, text),
      removeItem: (key) => this.storage.delete(key),
    });
    vi.stubGlobal('fetch', (url, init) => this.#fetch(url, init));
    onTestFinished(() => {
      for (const channel of channels) channel.close();
      vi.unstubAllGlobals();
      vi.useRealTimers();
    });
  }

  /** A new tab, and each player that it has heard of. */
  tab(options = {}) {
    const api = new Api({ server: 'http://game.test', ...options });
    const heard = [];
    api.session.subscribe((player) => heard.push(player?.id ?? null));
    return { api, session: api.session, heard };
  }

  count(request: string): number {
    return this.requests.filter((it) => it === request).length;
  }

  expireTokens(): void {
    this.#tokens.clear();
  }

  /** Ends the browser's sign-in from elsewhere, which leaves it the cookie. */
  endSignIn(why = 'you have been signed out'): void {
    this.expireTokens();
    this.refusal = why;
  }

  async #fetch(url, { method = 'GET', headers, body }) {
    const request = `${method} ${url.pathname}`;
    this.requests.push(request);
    this.headers.push(headers);
    const answer = await (this.script[request]?.shift() ?? this.#answer(url, headers, body));
    if (answer === 'offline') throw new TypeError('Failed to fetch');
    if (answer instanceof Response) return answer;
    if (typeof answer !== 'number') return Response.json(answer);
    return Response.json({ detail: `status ${answer}` }, { status: answer });
  }

  #answer({ pathname: path, searchParams }, headers, body) {
    if (path === '/api/auth/guest') return this.#grant(`guest ${this.#issued}`);
    if (path === '/api/auth/login') return this.#grant(JSON.parse(body).name);
    if (path === '/api/auth/refresh') return this.#refresh(searchParams.has('optional'));
    if (path === '/api/auth/logout') {
      this.cookie = null;
      this.expireTokens();
      return {};
    }
    const token = headers.get('authorization');
    if (token === null) return { id: null };
    return this.#tokens.has(token) ? { id: this.#tokens.get(token) } : 401;
  }

  #refresh(isOptional: boolean) {
    if (this.cookie === null) return isOptional ? new Response(null, { status: 204 }) : 401;
    if (this.refusal === null) return this.#grant(this.cookie);
    return Response.json({ detail: this.refusal, code: 'signed_out' }, { status: 401 });
  }

  #grant(id: string) {
    const token = `secret-${this.#issued++}`;
    this.cookie = id;
    this.refusal = null;
    this.#tokens.set(`Bearer ${token}`, id);
    return { access_token: token, expires_in: 600, player: { id } };
  }
}

function oneLock() {
  let held = Promise.resolve();
  return { request: (_, hold) => (held = held.then(hold)) };
}

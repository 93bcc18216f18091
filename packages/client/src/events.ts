import { serverUrl } from './addresses.ts';
import type { Schemas } from './api.ts';
import { isTransient } from './api-error.ts';
import { Listeners } from './listeners.ts';
import { pause } from './pause.ts';
import { ACCESS_TOKEN, type Session } from './session.ts';

const FIRST_REDIAL_MS = 500;
const SLOWEST_REDIAL_MS = 10_000;
/** The server sends something every 20 seconds. */
const SILENCE_LIMIT_MS = 45_000;
const RELOAD_AFTER_FAILURE_MS = 2000;

/** What the events socket says, by its `type`. */
interface Events {
  /** Anything may have changed, as events may have been missed. */
  sync: object;
  party: object;
  lobby: object;
  data: object;
  queue: object;
  result: { match_id: string };
  chat: { channel: string; message: Schemas['ChatMessage'] };
  /** The player's place in the queue, while that is watched. It is null if they have none. */
  ticket: { ticket: Schemas['QueueTicket'] | null };
}

/** What `follow` keeps current, and whom it tells. */
export interface Following<T> {
  /** The events after which it may have changed. */
  after: readonly (keyof Events)[];
  load(): Promise<T>;
  onLoad(value: T): void;
  /** Hears each failure. After one that should pass, `load` is tried again. */
  onError?: ((error: unknown) => void) | undefined;
}

/**
 * The one socket on which an `Api` hears news. It is open while a player is signed in and anything
 * listens. While it cannot be opened, each failed try counts as a `sync`, so the page still catches up.
 */
export class EventsSocket {
  readonly #session: Session;
  readonly #server: string | undefined;
  readonly #listeners = new Listeners<Events>();
  /** One for each listener. */
  readonly #removers = new Set<() => void>();
  #queueWatcherCount = 0;
  #socket: WebSocket | undefined;
  #stop: (() => void) | undefined;

  constructor(session: Session, server: string | undefined) {
    this.#session = session;
    this.#server = server;
  }

  get isOpen(): boolean {
    return this.#socket !== undefined;
  }

  /** Adds a listener, and returns the function that removes it. */
  on<Kind extends keyof Events>(kind: Kind, listener: (event: Events[Kind]) => void): () => void {
    const remove = this.#listeners.on(kind, listener);
    this.#removers.add(remove);
    this.#stop ??= this.#start();
    return () => {
      remove();
      this.#removers.delete(remove);
      if (this.#removers.size > 0) return;
      this.#stop?.();
      this.#stop = undefined;
    };
  }

  /** Tells this page's listeners of something that it has done itself, and so needs no socket for. */
  emit<Kind extends keyof Events>(kind: Kind, event: Events[Kind]): void {
    this.#listeners.emit(kind, event);
  }

  /** Has the server keep the player's ticket alive and send it, until the returned function is called. */
  watchQueue(listener: (ticket: Schemas['QueueTicket'] | null) => void): () => void {
    const remove = this.on('ticket', ({ ticket }) => listener(ticket));
    this.#queueWatcherCount++;
    this.#sendWishes();
    return () => {
      this.#queueWatcherCount--;
      this.#sendWishes();
      remove();
    };
  }

  /** Loads something now, and again whenever it may have changed. Returns the function that stops. */
  follow<T>({ after, load, onLoad, onError }: Following<T>): () => void {
    const following = new AbortController();
    const { signal } = following;
    let isLoading = false;
    let isStale = false;

    async function refresh(): Promise<void> {
      isStale = true;
      if (isLoading) return;
      isLoading = true;
      while (isStale && !signal.aborted) {
        isStale = false;
        // A listener that throws must not stop the others' news.
        await load()
          .then((value) => signal.aborted || onLoad(value), fail)
          .catch(console.error);
      }
      isLoading = false;
    }

    async function fail(error: unknown): Promise<void> {
      if (signal.aborted) return;
      onError?.(error);
      if (!isTransient(error)) return;
      isStale = true;
      await pause(RELOAD_AFTER_FAILURE_MS, signal);
    }

    for (const kind of ['sync', ...after] as const) {
      signal.addEventListener('abort', this.on(kind, refresh));
    }
    void refresh();
    return () => following.abort();
  }

  /** Keeps a socket open for whoever is signed in. Returns the function that stops. */
  #start(): () => void {
    let connection = new AbortController();
    let playerId = this.#session.player?.id;
    const unsubscribe = this.#session.subscribe((player) => {
      if (player?.id === playerId) return;
      playerId = player?.id;
      connection.abort();
      connection = new AbortController();
      void this.#stayConnected(connection.signal);
      this.emit('sync', {});
    });
    void this.#stayConnected(connection.signal);
    return () => {
      unsubscribe();
      connection.abort();
    };
  }

  async #stayConnected(signal: AbortSignal): Promise<void> {
    let waitMs = FIRST_REDIAL_MS;
    for (let tries = 0; !signal.aborted; tries++) {
      try {
        // This notices a sign-out. It also spares a dial to a server that is down, after which
        // Firefox would hold back the socket of a match.
        if (tries > 0) await this.#session.reload();
        const token = await this.#session[ACCESS_TOKEN]();
        if (token === null || signal.aborted) return;
        const hasOpened = await this.#listen(token, signal);
        if (hasOpened) waitMs = FIRST_REDIAL_MS;
        else if (!signal.aborted) this.emit('sync', {});
      } catch {
        // The server is away, and whatever else the page asks of it says so.
      }
      if (!signal.aborted) await pause(waitMs * (0.5 + Math.random()), signal);
      waitMs = Math.min(2 * waitMs, SLOWEST_REDIAL_MS);
    }
  }

  /** Listens on one socket for as long as it lasts, and then says whether it ever opened. */
  #listen(token: string, signal: AbortSignal): Promise<boolean> {
    const url = serverUrl('/api/events', this.#server).replace(/^http/, 'ws');
    const socket = new WebSocket(url, ['tickwright', `token.${token}`]);
    return new Promise((resolve) => {
      const hangUp = (): void => {
        clearTimeout(silence);
        signal.removeEventListener('abort', hangUp);
        Object.assign(socket, { onmessage: null, onclose: null });
        // A browser logs an error for a socket that is closed while it connects.
        if (socket.readyState === socket.CONNECTING) socket.onopen = () => socket.close();
        else socket.close();
        resolve(this.#socket === socket);
        if (this.#socket === socket) this.#socket = undefined;
      };
      let silence = setTimeout(hangUp, SILENCE_LIMIT_MS);
      signal.addEventListener('abort', hangUp);
      socket.onclose = hangUp;
      socket.onopen = () => {
        this.#socket = socket;
        if (this.#queueWatcherCount > 0) this.#sendWishes();
      };
      socket.onmessage = ({ data }) => {
        clearTimeout(silence);
        silence = setTimeout(hangUp, SILENCE_LIMIT_MS);
        const event = JSON.parse(data);
        this.emit(event.type, event);
      };
    });
  }

  #sendWishes(): void {
    const socket = this.#socket;
    if (socket === undefined || socket.readyState !== socket.OPEN) return;
    socket.send(JSON.stringify({ type: 'watch_queue', on: this.#queueWatcherCount > 0 }));
  }
}

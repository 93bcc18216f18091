import { nodeAddress, serverUrl } from './addresses.ts';
import { DelayLine, type Lag, NO_LAG } from './lag.ts';

const ABNORMAL_CLOSE = 1006;
/** A route that is cheap, and that any proxy which passes the socket passes too. */
const PROBE_PATH = '/api/game';

/** Where a room is, and the ticket for a seat in it. */
export interface RoomAddress {
  /** The room's id. */
  id: string;
  /** The secret that opens a seat. Left out, the connection is a spectator's. */
  ticket?: string | undefined;
  /** The server's address, which may have a path. The default is that of the page's server. */
  server?: string | undefined;
  /** In a cluster, the addresses to try before the server's: the room's node, and then others. */
  nodes?: readonly string[] | undefined;
}

export interface SocketHandlers {
  message(bytes: Uint8Array): void;
  close(code: number, reason: string): void;
}

/** At most one WebSocket to a room at a time. Once dropped, a socket is never heard from again. */
export class RoomSocket {
  lag: Lag = NO_LAG;
  /** The host that the last socket went to, without its port. */
  host = '';
  readonly #up = new DelayLine();
  readonly #down = new DelayLine();
  readonly #path: string;
  readonly #server: string;
  readonly #protocols: string[];
  readonly #handlers: SocketHandlers;
  #socket: WebSocket | null = null;
  /** Aborts what the last `dial` may still be waiting for. */
  #attempt = new AbortController();
  /** Whether the last socket to the server's own address never opened. */
  #isServerDown = false;

  constructor({ id, ticket, server }: RoomAddress, handlers: SocketHandlers) {
    this.#path = `/api/rooms/${encodeURIComponent(id)}/socket`;
    this.#server = serverUrl('/', server);
    // As a subprotocol the ticket stays out of the URL, and so out of access logs.
    this.#protocols = ticket === undefined ? ['tickwright'] : ['tickwright', `ticket.${ticket}`];
    this.#handlers = handlers;
  }

  dial(query: string, node: string | undefined): void {
    this.hangUp();
    this.#attempt = new AbortController();
    // A page may not fetch from other nodes, and a room does not stay on one that is down.
    const isToServer = node === undefined || `${node}/` === this.#server;
    if (isToServer && this.#isServerDown) void this.#openOnceServerAnswers(query, node);
    else this.#open(query, node, isToServer);
  }

  /** Sends a message, or drops it if the socket is closing; the close is reported next. */
  send(message: Uint8Array<ArrayBuffer>): void {
    const socket = this.#socket;
    this.#up.push(this.lag, () => {
      if (socket?.readyState === WebSocket.OPEN) socket.send(message);
    });
  }

  /** Closes the socket. What was sent before still goes out. */
  hangUp(): void {
    this.#up.flush();
    this.#down.clear();
    this.#attempt.abort();
    if (this.#socket === null) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close(1000);
    this.#socket = null;
  }

  /**
   * Firefox holds back each socket to an address for longer after every failure, up to a minute. It
   * does no such thing to a request, so that is what finds out when the server is back.
   */
  async #openOnceServerAnswers(query: string, node: string | undefined): Promise<void> {
    const { signal } = this.#attempt;
    const request = { method: 'HEAD', mode: 'no-cors', cache: 'no-store', signal } as const;
    const isUp = await fetch(serverUrl(PROBE_PATH, this.#server), request).then(
      ({ status }) => status < 500,
      () => false,
    );
    if (signal.aborted) return;
    if (isUp) this.#open(query, node, true);
    else this.#handlers.close(ABNORMAL_CLOSE, '');
  }

  #open(query: string, node: string | undefined, isToServer: boolean): void {
    let socket: WebSocket;
    try {
      const base = node === undefined ? this.#server : nodeAddress(node, this.#server);
      const url = new URL(serverUrl(`${this.#path}?${query}`, base));
      url.protocol = url.protocol === 'https:' ? 'wss:' : 'ws:';
      this.host = url.hostname;
      socket = new WebSocket(url.href, this.#protocols);
    } catch (error) {
      if (node === undefined) throw error;
      // A node that the browser will not dial, such as a plain one from a secure page, is as if down.
      const timer = setTimeout(() => this.#handlers.close(ABNORMAL_CLOSE, String(error)));
      this.#attempt.signal.onabort = () => clearTimeout(timer);
      return;
    }
    if (isToServer) {
      this.#isServerDown = true;
      socket.onopen = () => (this.#isServerDown = false);
    }
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>): void => {
      const bytes =
        typeof data === 'string' ? new TextEncoder().encode(data) : new Uint8Array(data);
      this.#down.push(this.lag, () => this.#handlers.message(bytes));
    };
    socket.onclose = ({ code, reason }: CloseEvent): void => {
      this.#socket = null;
      this.#down.push(this.lag, () => this.#handlers.close(code, reason));
    };
    this.#socket = socket;
  }
}

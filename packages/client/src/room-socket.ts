import { DelayLine, type Lag, NO_LAG } from './lag.ts';

const ABNORMAL_CLOSE = 1006;

/** Where a room is, and the ticket for a seat in it. */
export interface RoomAddress {
  /** The room's id. */
  id: string;
  /** The secret that opens a seat. Left out, the connection is a spectator's. */
  ticket?: string | undefined;
  /** The server's origin. The default is the page's. */
  server?: string | undefined;
  /** In a cluster, the origins to try before the server's: the room's node, and then others. */
  nodes?: readonly string[] | undefined;
}

export interface SocketHandlers {
  message(bytes: Uint8Array): void;
  close(code: number, reason: string): void;
}

/** At most one WebSocket to a room at a time. Once dropped, a socket is never heard from again. */
export class RoomSocket {
  lag: Lag = NO_LAG;
  readonly #up = new DelayLine();
  readonly #down = new DelayLine();
  readonly #path: string;
  readonly #server: string;
  readonly #protocols: string[];
  readonly #handlers: SocketHandlers;
  #socket: WebSocket | null = null;
  #forgetRefusal: (() => void) | undefined;

  constructor({ id, ticket, server }: RoomAddress, handlers: SocketHandlers) {
    this.#path = `/api/rooms/${encodeURIComponent(id)}/socket`;
    this.#server = server ?? location.origin;
    // As a subprotocol the ticket stays out of the URL, and so out of access logs.
    this.#protocols = ticket === undefined ? ['tickwright'] : ['tickwright', `ticket.${ticket}`];
    this.#handlers = handlers;
  }

  dial(query: string, node: string | undefined): void {
    this.hangUp();
    let socket: WebSocket;
    try {
      const url = new URL(`${this.#path}?${query}`, node ?? this.#server);
      url.protocol = url.protocol === 'https:' ? 'wss:' : 'ws:';
      socket = new WebSocket(url.href, this.#protocols);
    } catch (error) {
      if (node === undefined) throw error;
      // A node that the browser will not dial, such as a plain one from a secure page, is as if down.
      const timer = setTimeout(() => this.#handlers.close(ABNORMAL_CLOSE, String(error)));
      this.#forgetRefusal = () => clearTimeout(timer);
      return;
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
    this.#forgetRefusal?.();
    if (this.#socket === null) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close(1000);
    this.#socket = null;
  }
}

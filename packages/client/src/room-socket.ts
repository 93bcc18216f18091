import { DelayLine, type Lag, NO_LAG } from './lag.ts';

/** Where a room is, and the ticket for a seat in it. */
export interface RoomAddress {
  /** The room's id. */
  id: string;
  /** Left out, the connection is a spectator's. */
  ticket?: string | undefined;
  /** The server's origin. The default is the page's. */
  server?: string | undefined;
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
  readonly #url: URL;
  readonly #protocols: string[];
  readonly #handlers: SocketHandlers;
  #socket: WebSocket | null = null;

  constructor({ id, ticket, server }: RoomAddress, handlers: SocketHandlers) {
    this.#url = new URL(`/api/rooms/${encodeURIComponent(id)}/socket`, server ?? location.origin);
    this.#url.protocol = this.#url.protocol === 'https:' ? 'wss:' : 'ws:';
    // As a subprotocol the ticket stays out of the URL, and so out of access logs.
    this.#protocols = ticket === undefined ? ['tickwright'] : ['tickwright', `ticket.${ticket}`];
    this.#handlers = handlers;
  }

  dial(query: string): void {
    this.hangUp();
    this.#url.search = query;
    const socket = new WebSocket(this.#url.href, this.#protocols);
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

  /** A message for a socket that is closing is dropped; the close is reported next. */
  send(message: Uint8Array<ArrayBuffer>): void {
    const socket = this.#socket;
    this.#up.push(this.lag, () => {
      if (socket?.readyState === WebSocket.OPEN) socket.send(message);
    });
  }

  /** What was sent before this still goes out. */
  hangUp(): void {
    this.#up.flush();
    this.#down.clear();
    if (this.#socket === null) return;
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close(1000);
    this.#socket = null;
  }
}

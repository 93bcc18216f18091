import { DelayLine, type Lag } from './lag.ts';
import type { Offer } from './rules-module.ts';

export interface SessionHandlers {
  open(): void;
  datagram(bytes: Uint8Array): void;
  /** The session has closed, or failed to open. */
  close(): void;
}

/** Newer browsers have `createWritable`, and Safari has nothing else. */
type Datagrams = WebTransportDatagramDuplexStream & { createWritable?(): WritableStream };

/**
 * At most one WebTransport session to a room at a time, beside its socket. Once dropped, a session
 * is never heard from again.
 */
export class RoomSession {
  readonly #up = new DelayLine();
  readonly #down = new DelayLine();
  readonly #lag: () => Lag;
  readonly #handlers: SessionHandlers;
  #writer: WritableStreamDefaultWriter | null = null;
  /** Ends the session that was last opened. */
  #attempt = new AbortController();

  constructor(lag: () => Lag, handlers: SessionHandlers) {
    this.#lag = lag;
    this.#handlers = handlers;
  }

  /** Whether this browser has WebTransport. A page that is not secure never does. */
  static isAvailable(): boolean {
    return typeof WebTransport !== 'undefined';
  }

  /** Opens the session that a socket to `socketHost` has been offered. */
  open(offer: Offer, socketHost: string): void {
    this.drop();
    this.#attempt = new AbortController();
    const { signal } = this.#attempt;
    const report = (): void => {
      if (signal.aborted) return;
      this.drop();
      this.#handlers.close();
    };
    this.#run(offer, socketHost, signal).then(report, report);
  }

  send(datagram: Uint8Array): void {
    // A datagram that cannot be written is lost, as any may be.
    this.#up.push(this.#lag(), () => void this.#writer?.write(datagram).catch(ignore));
  }

  drop(): void {
    this.#attempt.abort();
    this.#writer = null;
    this.#up.clear();
    this.#down.clear();
  }

  /** Opens a session, and passes its datagrams on until it ends. */
  async #run(offer: Offer, socketHost: string, signal: AbortSignal): Promise<void> {
    const hashes = offer.hashes.map((it) => ({ algorithm: 'sha-256', value: new Uint8Array(it) }));
    // A browser may take `localhost` for its IPv6 address, and try no other with UDP.
    const host = offer.host || socketHost;
    const dialed = host === 'localhost' && hashes.length > 0 ? '127.0.0.1' : host;
    const url = `https://${dialed}:${offer.port}${offer.path}`;
    const transport = new WebTransport(
      url,
      hashes.length > 0 ? { serverCertificateHashes: hashes } : {},
    );
    transport.closed.catch(ignore);
    signal.onabort = () => transport.close();
    await transport.ready;
    if (signal.aborted) return;

    const datagrams: Datagrams = transport.datagrams;
    this.#writer = (datagrams.createWritable?.() ?? datagrams.writable).getWriter();
    const reader: ReadableStreamDefaultReader<Uint8Array> = datagrams.readable.getReader();
    this.#handlers.open();
    for (;;) {
      const { done, value } = await reader.read();
      if (done || signal.aborted) return;
      this.#down.push(this.#lag(), () => this.#handlers.datagram(value));
    }
  }
}

function ignore(): void {}

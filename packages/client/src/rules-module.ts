/**
 * What a game's WASM module exports. Times are milliseconds on the monotonic clock, and structured
 * values cross as JSON.
 */
export interface RulesModule {
  /** Instantiates the module. It must finish before anything else is used. */
  default(options: { module_or_path: string | URL | BufferSource }): Promise<unknown>;
  /** A `GameInfo`. */
  info(): string;
  /** The game's fixed data. */
  data(): string;
  /** `feed` is a `Feed`; left out, it is the best one the game allows. */
  OnlineClient: new (
    seated: boolean,
    feed?: string,
  ) => OnlineClient;
}

/** The netcode of one connection to a room. It does no I/O and reads no clock. */
export interface OnlineClient {
  /** The query string for the socket's URL, without its `?`. */
  socketQuery(): string;
  /** Whether to open a new socket or drop the current one. A dropped one is not reported. */
  pollLink(now: number): 'dial' | 'hang-up' | undefined;
  handleMessage(now: number, message: Uint8Array): void;
  /** The socket closed, or failed to open. */
  handleClose(now: number, code: number, reason: string): void;
  /** Takes an `InputFrame`. Throws on a name that the game does not declare. */
  sample(frame: string): void;
  /** Throws on what is not one of the game's commands. */
  command(command: string): void;
  rematch(): void;
  /** Gives the seat up for good. */
  leave(): void;
  /** Ticks of input delay; left out, it follows the latency. */
  setInputDelay(ticks?: number): void;
  /** Runs what is due. Call it after anything above, then drain `pollMessage` and `pollLink`. */
  advance(now: number): void;
  /** The next message to send. There is none until the socket has received one. */
  pollMessage(): Uint8Array<ArrayBuffer> | undefined;
  /** A `Frame`, as of the last `advance`. */
  frame(): string | undefined;
  /** The next `Notice`. Those not taken within half a second are dropped. */
  pollEvent(): string | undefined;
  /** A `Status`, on the first call and whenever it has changed. */
  pollStatus(): string | undefined;
  /** The next `Desync`. */
  pollDesync(): string | undefined;
  /** A `Stats`. */
  stats(): string;
  free(): void;
}

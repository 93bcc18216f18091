/**
 * What a game's WASM module exports. Times are milliseconds on the monotonic clock, and structured
 * values cross as JSON.
 */
export interface RulesModule {
  /** Instantiates the module. It must finish before anything else is used. */
  default(options: { module_or_path: string | URL | BufferSource }): Promise<unknown>;
  /** Gives the `GameInfo`. */
  info(settings?: string): string;
  /** The game's fixed data. */
  data(): string;
  /**
   * Makes the netcode of one connection. `feed` is a `Feed`; left out, it is the best one the game
   * allows.
   */
  OnlineClient: new (
    seated: boolean,
    feed?: string,
  ) => OnlineClient;
  /**
   * Gives the `ReplayInfo` of a replay, whatever its rules. Throws the cause if it is unreadable.
   */
  readReplay(bytes: Uint8Array): string;
  /** Opens a replay. Throws the cause if it is unreadable or has other rules. */
  ReplayViewer: new (
    bytes: Uint8Array,
  ) => ReplayViewer;
  /**
   * Starts a match from `{ seed, settings?, players: [{ options?, bot? }] }`. Throws the cause if
   * it is refused.
   */
  LocalMatch: new (
    setup: string,
  ) => LocalMatch;
  /** The length of an input tape. Throws the cause if it is malformed or does not fit the game. */
  tapeTicks(file: Uint8Array): number;
}

/** Where a WebTransport session may be opened. An empty `host` stands for the socket's. */
export interface Offer {
  host: string;
  port: number;
  path: string;
  /** The SHA-256 of each certificate to accept, unless it is to be checked as for HTTPS. */
  hashes: number[][];
}

/** The netcode of one connection to a room. It does no I/O and reads no clock. */
export interface OnlineClient {
  /** The query string for the socket's URL, without its `?`. */
  socketQuery(): string;
  /** Takes the addresses of a cluster's nodes, the room's own first. */
  setNodes(nodes: string): void;
  /** The address to dial next, unless it is the server's. */
  node(): string | undefined;
  /** Whether to open a new socket or drop the current one. A dropped one is not reported. */
  pollLink(now: number): 'dial' | 'hang-up' | undefined;
  /** Takes a `Transport`, before the first socket. Throws on any other name. */
  setTransport(name: string): void;
  /** An `Offer` of a WebTransport session to open, or `null` to drop the current one. */
  pollSession(now: number): string | undefined;
  handleSessionOpen(now: number): void;
  /** The session closed, or failed to open. */
  handleSessionClose(now: number): void;
  handleDatagram(now: number, datagram: Uint8Array): void;
  /** The next datagram to send. Drain it after `pollMessage`. */
  pollDatagram(): Uint8Array | undefined;
  /** When to call `advance` at the latest, if a datagram cannot wait for a frame. */
  deadline(): number | undefined;
  handleMessage(now: number, message: Uint8Array): void;
  /** The socket closed, or failed to open. */
  handleClose(now: number, code: number, reason: string): void;
  /** Takes an `InputFrame`. Throws on a name that the game does not declare. */
  sample(frame: string): void;
  /** Lets go of every control, and forgets the presses that have not been sent. */
  clearInput(): void;
  /** Sends a command. Throws on what is not one of the game's. */
  command(command: string): void;
  /** Asks for a rematch. Throws on options that the game refuses. */
  rematch(options?: string): void;
  /** Gives the seat up for good. */
  leave(): void;
  /** Ticks of input delay; left out, it follows the latency. */
  setInputDelay(ticks?: number): void;
  /**
   * Runs what is due. Call it after feeding anything in, then drain `pollMessage` and `pollLink`.
   */
  advance(now: number): void;
  /** Takes the time that `handleMessage` and `advance` have taken, so that a slow device does less. */
  noteWork(milliseconds: number): void;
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
  /** Gives the connection's `Stats`. */
  stats(): string;
  free(): void;
}

/** What runs with no server. */
export interface OfflinePlay {
  advance(now: number): void;
  /** Gives the `Frame` to draw, as of the last `advance`. */
  frame(): string;
  /** The next `Notice`. */
  pollEvent(): string | undefined;
  free(): void;
}

/** Plays one replay. It starts paused at tick 0. */
export interface ReplayViewer extends OfflinePlay {
  /** A `ReplayInfo`, as playing the whole replay has shown it. */
  info(): string;
  /** Every `TimedEvent`, in order. */
  events(): string;
  /**
   * Sets the speed: 0 is paused, 1 is as it was played, and 16 is the most. It stops by itself at
   * the end.
   */
  setSpeed(speed: number): void;
  /** Goes to a tick, or to the nearer end, without playing the events in between. */
  seek(tick: number): void;
  /** An `InputFrame` for each seat. */
  inputs(): string;
  /** A `Presence` for each seat. */
  presences(): string;
  /** Goes on from this tick, against bots of `level`. Throws if there is no such seat or bot. */
  takeOver(seat: number, level: number, seed: number): LocalMatch;
}

/** A match with no server. */
export interface LocalMatch extends OfflinePlay {
  /** Takes an `InputFrame`. Throws on a name that the game does not declare. */
  sample(seat: number, frame: string): void;
  /** Lets go of every control of a seat, and forgets the presses that no tick has taken. */
  clearInput(seat: number): void;
  command(seat: number, command: string): void;
  /**
   * Hands a seat to a bot, or with no level takes it back. Throws if the game has none of this
   * level.
   */
  setBot(seat: number, level?: number): void;
  startRecording(seat: number): void;
  /** The tape file, if the seat was being recorded. */
  stopRecording(seat: number): string | undefined;
  /**
   * Plays a seat from a tape. Throws if the tape is malformed or does not fit the game, and then
   * changes nothing.
   */
  playTape(seat: number, file: Uint8Array, looping: boolean): void;
  stopTape(seat: number): void;
  isPlayingTape(seat: number): boolean;
  setPaused(paused: boolean): void;
  /** Runs one tick, and pauses. */
  step(): void;
  /** The next `AppliedTick`. */
  pollTick(): string | undefined;
  /** A `MatchResult`, once the match has ended. */
  result(): string | undefined;
}

/** All that one of the `poll` methods has to give. */
export function* drain<T>(poll: () => T | undefined): Generator<T> {
  for (let item = poll(); item !== undefined; item = poll()) yield item;
}

/** Throws unless the number is a byte, into which WASM would wrap any other without a word. */
export function checkByte(name: string, value: number): number {
  if (value !== (value & 0xff)) throw new RangeError(`There is no ${name} ${value}`);
  return value;
}

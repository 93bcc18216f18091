import type { GameInfo, Notice, Status, TimedEvent } from './generated/engine.ts';

/**
 * The types of one game, generated from its Rust. All but `picture` may be left out, and any member
 * added later may be too.
 */
export interface GameTypes {
  picture: unknown;
  event?: unknown;
  command?: unknown;
  data?: unknown;
  settings?: unknown;
  options?: unknown;
  /** The names of its buttons, as a union. */
  button?: string;
  /** The names of its axes, as a union; `never` if it has none. */
  axis?: string;
}

/** What a player is doing, by logical name. A name left out is released, or 0. */
export interface InputFrame<G extends GameTypes = GameTypes> {
  buttons?: { [Name in G['button'] & string]?: boolean };
  /** From -1 to 1. */
  axes?: { [Name in G['axis'] & string]?: number };
}

/** What to draw now. */
export interface Frame<G extends GameTypes = GameTypes> {
  /** The tick being drawn, with its fraction. */
  tick: number;
  picture: G['picture'];
}

/** What a bridge's listeners are called with. */
export interface BridgeEvents<G extends GameTypes = GameTypes> {
  /** The link or the room changed. */
  status: Status;
  /**
   * Something happened in the game. Play an effect when `first` is true, which it is once for each
   * `id`; announce what cannot be taken back when `status` is `confirmed`.
   */
  event: Notice<G['event']>;
  /**
   * The next picture does not follow from the last, as after a seek in a replay, so drop whatever
   * was carried from frame to frame. `past` is what happened before it, in order.
   */
  jump: { past: readonly TimedEvent<G['event']>[] };
}

/** All that a scene knows of the network. Whoever made the bridge ends it; a scene never does. */
export interface NetBridge<G extends GameTypes = GameTypes> {
  readonly game: GameInfo;
  /** The game's fixed data. */
  readonly data: G['data'];
  readonly status: Status;
  /**
   * Brings the match up to the monotonic clock, calls the listeners, and returns what to draw, or
   * null before there is anything. Call it once a frame, at any frame rate.
   */
  frame(): Frame<G> | null;
  /**
   * Sends a one-off command from the local player. Throws if it is not one of the game's, if there
   * is no seat in a running match, or if too many are waiting to be sent.
   */
  command(command: G['command']): void;
  /** Adds a listener, and returns the function that removes it. */
  on<K extends keyof BridgeEvents<G>>(
    kind: K,
    listener: (value: BridgeEvents<G>[K]) => void,
  ): () => void;
}

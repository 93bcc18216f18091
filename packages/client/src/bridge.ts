import type { GameInfo, Notice, Status, TimedEvent } from './generated/engine.ts';

/**
 * The types of one game, generated from its Rust. All but `picture` may be left out, and any member
 * added later may be too.
 */
export interface GameTypes {
  /** What is drawn for one frame. */
  picture: unknown;
  /** Something that happens once, such as a hit. */
  event?: unknown;
  /** A one-off request from a player. */
  command?: unknown;
  /** The game's fixed data. */
  data?: unknown;
  /** What is chosen for a whole match. */
  settings?: unknown;
  /** What each player chooses for their own seat. */
  options?: unknown;
  /** The names of the game's buttons, as a union. */
  button?: string;
  /** The names of the game's axes, as a union; `never` if it has none. */
  axis?: string;
}

/** What a player is doing, by logical name. A name left out is released, or 0. */
export interface InputFrame<G extends GameTypes = GameTypes> {
  /** Whether each button is down. */
  buttons?: { [Name in G['button'] & string]?: boolean };
  /** The position of each axis, from -1 to 1. */
  axes?: { [Name in G['axis'] & string]?: number };
}

/** What to draw now. */
export interface Frame<G extends GameTypes = GameTypes> {
  /** The tick being drawn, with its fraction. */
  tick: number;
  /** The picture at that tick. */
  picture: G['picture'];
}

/** What a bridge's listeners are called with. */
export interface BridgeEvents<G extends GameTypes = GameTypes> {
  /** The state of the connection or of the room has changed. */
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

/**
 * All that a scene knows of the network. Whoever made the bridge ends it; a scene never does.
 *
 * @example
 * requestAnimationFrame(function paint() {
 *   requestAnimationFrame(paint);
 *   const frame = match.frame();
 *   if (frame !== null) show(frame.picture);
 * });
 */
export interface NetBridge<G extends GameTypes = GameTypes> {
  /** The game's name, tick rate, seats and controls. */
  readonly game: GameInfo;
  /** The game's fixed data. */
  readonly data: G['data'];
  /** The current state of the connection and of the room. */
  readonly status: Status;
  /**
   * Brings the match up to the monotonic clock, calls the listeners, and returns what to draw, or
   * null before there is anything. Call it once a frame, at any frame rate.
   */
  frame(): Frame<G> | null;
  /**
   * Sends a one-off command from the local player.
   *
   * @throws {Error} If it is not one of the game's commands, if there is no seat in a running
   * match, or if too many are waiting to be sent.
   */
  command(command: G['command']): void;
  /** Adds a listener, and returns the function that removes it. */
  on<K extends keyof BridgeEvents<G>>(
    kind: K,
    listener: (value: BridgeEvents<G>[K]) => void,
  ): () => void;
}

import type { BridgeEvents, Frame, GameTypes, NetBridge } from './bridge.ts';
import type { GameInfo, MatchResult, SeatStatus, Status } from './generated/engine.ts';
import { Listeners } from './listeners.ts';
import type { Rules } from './rules.ts';
import { drain, type OfflinePlay } from './rules-module.ts';

/** The room that a match with no server is said to be in. */
export interface OfflineRoom {
  matchId: string;
  /** The local player's seat, if there is one. */
  seat: number | null;
  /** How many teams there are, or 0. */
  teams: number;
  players: readonly Omit<SeatStatus, 'wantsRematch'>[];
}

/** What the adapters with no server share: a WASM object's life, its listeners and a status. */
export abstract class OfflineBridge<G extends GameTypes, Play extends OfflinePlay>
  implements NetBridge<G>
{
  readonly game: GameInfo;
  readonly data: G['data'];
  protected readonly listeners = new Listeners<BridgeEvents<G>>();
  /**
   * The WASM object, or null once it is freed. Any listener may close the bridge, so read it afresh
   * after calling one.
   */
  protected wasm: Play | null;
  protected room: OfflineRoom;
  #status: Status;

  constructor(rules: Rules<G>, wasm: Play, room: OfflineRoom) {
    this.game = rules.game;
    this.data = rules.data;
    this.wasm = wasm;
    this.room = room;
    this.#status = statusOf(room, null);
  }

  get status(): Status {
    return this.#status;
  }

  frame(): Frame<G> | null {
    this.wasm?.advance(performance.now());
    for (const notice of drain(() => this.wasm?.pollEvent())) {
      this.listeners.emit('event', JSON.parse(notice));
    }
    return this.wasm === null ? null : JSON.parse(this.wasm.frame());
  }

  abstract command(command: G['command']): void;

  on<K extends keyof BridgeEvents<G>>(
    kind: K,
    listener: (value: BridgeEvents<G>[K]) => void,
  ): () => void {
    return this.wasm === null ? () => {} : this.listeners.on(kind, listener);
  }

  close(): void {
    this.listeners.clear();
    this.wasm?.free();
    this.wasm = null;
    this.#status = { ...this.#status, link: 'closed' };
  }

  /** Tells the listeners if the match has just ended, or is no longer at its end. */
  protected setResult(result: MatchResult | null): void {
    if (this.wasm === null) return;
    const hadEnded = this.#status.room?.result !== null;
    const hasEnded = result !== null;
    if (hasEnded !== hadEnded) this.#setStatus(result);
  }

  /** Tells the listeners that the seats have changed. */
  protected setPlayers(players: OfflineRoom['players']): void {
    this.room = { ...this.room, players };
    this.#setStatus(this.#status.room?.result ?? null);
  }

  #setStatus(result: MatchResult | null): void {
    this.#status = statusOf(this.room, result);
    this.listeners.emit('status', this.#status);
  }
}

function statusOf(
  { matchId, seat, teams, players }: OfflineRoom,
  ending: MatchResult | null,
): Status {
  const seats = players.map((player) => ({ ...player, wantsRematch: false }));
  const result = ending && { ...ending, names: players.map(({ name }) => name) };
  const phase = result === null ? 'playing' : 'ended';
  const online = {
    epoch: 0,
    countdownSeconds: 0,
    canRematch: false,
    ranked: false,
    rematchRefusal: null,
    delaySeconds: 0,
  };
  return {
    link: 'open',
    closed: null,
    room: { ...online, matchId, seat, teams, phase, seats, result },
  };
}

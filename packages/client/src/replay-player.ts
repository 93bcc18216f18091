import type { BridgeEvents, Frame, GameTypes, InputFrame, NetBridge } from './bridge.ts';
import type { Forfeit, MatchResult, Presence, ReplayInfo, TimedEvent } from './generated/engine.ts';
import { Listeners } from './listeners.ts';
import { LocalBridge, type LocalMatch } from './local-match.ts';
import { OfflineBridge, type OfflineRoom } from './offline-bridge.ts';
import { catchReplayError } from './replay-file.ts';
import { MODULE, type Rules } from './rules.ts';
import { checkByte, type ReplayViewer } from './rules-module.ts';

const MAX_SPEED = 16;

/** What a replay does not hold. A `StoredMatch` from the API will do. */
export interface ReplayOptions {
  /** The stored match's id. */
  id?: string;
  /** Who held each seat, for showing their names, and how each was placed. */
  players?: readonly {
    seat: number;
    name: string;
    bot: boolean;
    placing?: number | null;
    forfeit?: string | null;
  }[];
  /**
   * The seats that won. If they are given, they and the players' placings stand in for the replay's
   * own, which does not know that a leaver comes last in a ranked match.
   */
  winners?: readonly number[];
}

/** Where a replay's controls stand. It is replaced, never changed. */
export interface Playhead<G extends GameTypes = GameTypes> {
  /** The tick that is shown. */
  readonly tick: number;
  /** Whether the replay is playing, and not paused. */
  readonly playing: boolean;
  /** The speed while playing; 1 is as it was played. */
  readonly speed: number;
  /** What each seat held on the tick before. */
  readonly inputs: readonly InputFrame<G>[];
}

/** Which seat of a replay to play on from, and against whom. */
export interface TakeOverOptions {
  /** The seat that the local player takes. */
  seat: number;
  /** The level of the bots in the other seats. */
  bot: number;
  /** Seeds the bots. The default is random. */
  seed?: number;
}

/**
 * A replay being watched: the bridge for a scene, and the controls for whoever owns it. It starts
 * paused at tick 0, and its time passes only while frames are drawn. The room in its status has each
 * seat's presence at the playhead, and the result while that is at the end.
 */
export interface ReplayPlayer<G extends GameTypes = GameTypes> extends NetBridge<G> {
  /** What playing the replay through has shown, such as that it is cut short or diverges. */
  readonly info: ReplayInfo;
  /** The match's first 100,000 events, in order, for a timeline. */
  readonly events: readonly TimedEvent<G['event']>[];
  /** The tick, the speed, and whether it is playing. */
  readonly playhead: Playhead<G>;
  /** Hears each change of `playhead`. Returns the function that removes the listener. */
  onPlayhead(listener: (playhead: Playhead<G>) => void): () => void;
  /** Plays from the playhead. At the end, where it pauses by itself, this starts over. */
  play(): void;
  /** Stops at the playhead. */
  pause(): void;
  /**
   * Sets the speed, where 1 is as it was played.
   *
   * @throws {RangeError} Unless the speed is above 0 and at most 16.
   */
  setSpeed(speed: number): void;
  /**
   * Goes to a tick at once, or to the nearer end.
   *
   * @throws {RangeError} If the tick is NaN.
   */
  seek(tick: number): void;
  /** Pauses, and moves this many ticks on or back. */
  step(ticks: number): void;
  /**
   * Pauses, and starts a match of its own from this tick, for the caller to close.
   *
   * @throws {Error} If that seat is not in play, if the game has no such bot, or after `close`.
   */
  takeOver(options: TakeOverOptions): LocalMatch<G>;
  /** Lets go of the listeners and WASM memory. After this the link is `closed` and `frame` is null. */
  close(): void;
}

/**
 * Checks a replay and opens it, paused at tick 0, for the caller to close.
 *
 * @throws {ReplayError} If it is unreadable or has other rules.
 * @example
 * const player = openReplay(rules, bytes);
 * player.seek(600);
 * player.play();
 */
export function openReplay<G extends GameTypes>(
  rules: Rules<G>,
  bytes: Uint8Array,
  { id = '', players = [], winners }: ReplayOptions = {},
): ReplayPlayer<G> {
  const viewer = catchReplayError(() => new rules[MODULE].ReplayViewer(bytes));
  const info: ReplayInfo = JSON.parse(viewer.info());
  if (info.result !== null && winners !== undefined) {
    info.result = { ...info.result, ...placingsOf(info, players), winners: [...winners] };
  }
  const seats = readPresences(viewer).map((presence, seat) => {
    const { name = '', bot = false } = players.find((player) => player.seat === seat) ?? {};
    return { name, bot, presence };
  });
  const room = { matchId: id, seat: null, teams: info.teams, players: seats };
  return new ReplayBridge(rules, viewer, info, room);
}

/** Each seat's standing and forfeit as they were stored, with the score that the replay gives. */
function placingsOf(
  { result, seats }: ReplayInfo,
  players: NonNullable<ReplayOptions['players']>,
): Pick<MatchResult, 'standings' | 'forfeits'> {
  const isAnyPlaced = players.some(({ placing }) => placing);
  const bySeat = Array.from({ length: isAnyPlaced ? seats : 0 }, (_, seat) =>
    players.find((player) => player.seat === seat),
  );
  return {
    standings: bySeat.map((player, seat) => ({
      placing: player?.placing ?? 0,
      score: result?.standings[seat]?.score ?? 0,
    })),
    forfeits: bySeat.map((player) => (player?.forfeit ?? null) as Forfeit | null),
  };
}

function readPresences(viewer: ReplayViewer): Presence[] {
  return JSON.parse(viewer.presences());
}

class ReplayBridge<G extends GameTypes>
  extends OfflineBridge<G, ReplayViewer>
  implements ReplayPlayer<G>
{
  readonly info: ReplayInfo;
  readonly events: readonly TimedEvent<G['event']>[];
  playhead: Playhead<G>;
  readonly #rules: Rules<G>;
  readonly #playheadListeners = new Listeners<{ playhead: Playhead<G> }>();
  #hasJumped = false;

  constructor(rules: Rules<G>, viewer: ReplayViewer, info: ReplayInfo, room: OfflineRoom) {
    super(rules, viewer, room);
    this.info = info;
    this.events = JSON.parse(viewer.events());
    this.playhead = { tick: 0, playing: false, speed: 1, inputs: JSON.parse(viewer.inputs()) };
    this.#rules = rules;
  }

  override frame(): Frame<G> | null {
    if (this.#hasJumped) {
      this.#hasJumped = false;
      const past = this.events.filter(({ tick }) => tick < this.playhead.tick);
      this.listeners.emit('jump', { past });
    }
    const frame = super.frame();
    // If a listener has just sought, the frame is of a tick that the scene is not ready for.
    if (frame === null || this.#hasJumped) return null;
    this.#updatePlayhead({ tick: Math.floor(frame.tick) });
    return frame;
  }

  command(): void {
    throw new Error('A replay takes no commands');
  }

  override on<K extends keyof BridgeEvents<G>>(
    kind: K,
    listener: (value: BridgeEvents<G>[K]) => void,
  ): () => void {
    // To a scene that starts midway, the first picture is a jump.
    this.#hasJumped ||= kind === 'jump';
    return super.on(kind, listener);
  }

  onPlayhead(listener: (playhead: Playhead<G>) => void): () => void {
    return this.#playheadListeners.on('playhead', listener);
  }

  play(): void {
    if (this.playhead.tick === this.info.ticks) this.seek(0);
    this.#updatePlayhead({ playing: true });
  }

  pause(): void {
    this.#updatePlayhead({ playing: false });
  }

  setSpeed(speed: number): void {
    if (!(speed > 0 && speed <= MAX_SPEED)) {
      throw new RangeError(`The speed must be above 0 and at most ${MAX_SPEED}, not ${speed}`);
    }
    this.#updatePlayhead({ speed });
  }

  seek(tick: number): void {
    if (Number.isNaN(tick)) throw new RangeError('The tick to seek must be a number, not NaN');
    const whole = Math.min(Math.max(Math.floor(tick), 0), this.info.ticks);
    this.wasm?.seek(whole);
    this.#hasJumped = true;
    this.#updatePlayhead({ tick: whole });
  }

  step(ticks: number): void {
    this.pause();
    this.seek(this.playhead.tick + ticks);
  }

  takeOver({ seat, bot, seed = Math.random() * 2 ** 32 }: TakeOverOptions): LocalMatch<G> {
    if (this.wasm === null) throw new Error('The replay is closed');
    const wasm = this.wasm.takeOver(checkByte('seat', seat), checkByte('bot', bot), seed);
    const players = this.room.players.map((player, at) => {
      const isInPlay = player.presence === 'present' || player.presence === 'absent';
      return isInPlay ? { ...player, bot: at !== seat, presence: 'present' as const } : player;
    });
    this.pause();
    return new LocalBridge(this.#rules, wasm, { ...this.room, seat, players });
  }

  override close(): void {
    this.#playheadListeners.clear();
    super.close();
  }

  #updatePlayhead(change: Partial<Playhead<G>>): void {
    if (this.wasm === null) return;
    const old = this.playhead;
    const next = { ...this.playhead, ...change };
    const atEnd = next.tick === this.info.ticks;
    next.playing &&= !atEnd;
    const hasPaceChanged = next.playing !== old.playing || next.speed !== old.speed;
    if (hasPaceChanged) this.wasm.setSpeed(next.playing ? next.speed : 0);
    if (hasPaceChanged || next.tick !== old.tick) {
      this.playhead = { ...next, inputs: JSON.parse(this.wasm.inputs()) };
      this.#playheadListeners.emit('playhead', this.playhead);
    }
    this.setResult(this.playhead.tick === this.info.ticks ? this.info.result : null);
    if (next.tick !== old.tick) this.#followPresences();
  }

  #followPresences(): void {
    if (this.wasm === null) return;
    const { players } = this.room;
    const presences = readPresences(this.wasm);
    if (players.every(({ presence }, seat) => presence === presences[seat])) return;
    const now = players.map((it, seat) => ({ ...it, presence: presences[seat] ?? it.presence }));
    this.setPlayers(now);
  }
}

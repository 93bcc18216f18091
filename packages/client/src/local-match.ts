import type { Frame, GameTypes, InputFrame, NetBridge } from './bridge.ts';
import { DeviceGroup, type InputDevice } from './devices/device.ts';
import { Listeners } from './listeners.ts';
import { OfflineBridge, type OfflineRoom } from './offline-bridge.ts';
import { gameWith, MODULE, type Rules } from './rules.ts';
import { checkByte, drain, type LocalMatch as WasmMatch } from './rules-module.ts';
import { type Tape, withTapeFile } from './tape.ts';

/** What a local match starts with. */
export interface LocalOptions<G extends GameTypes = GameTypes> {
  /** The player of each seat, in order. */
  players: readonly LocalPlayer<G>[];
  /** The game's settings for the match. */
  settings?: Partial<G['settings']> | undefined;
  /** A whole number that seeds the rules and the bots. The default is random. */
  seed?: number | undefined;
}

/** Who has one seat of a local match. */
export interface LocalPlayer<G extends GameTypes = GameTypes> {
  /**
   * The name to show. The default is as on a server: "Player 1", "Computer", or among several bots
   * "Computer 2".
   */
  name?: string | undefined;
  /** The game's options for the seat. */
  options?: Partial<G['options']> | undefined;
  /** The level of the bot that plays the seat. Left out, a person does. */
  bot?: number | undefined;
}

/** A tick that a local match has run. */
export interface AppliedTick<G extends GameTypes = GameTypes> {
  /** The tick's number, counted from 0. */
  tick: number;
  /** What each seat held on that tick. */
  inputs: readonly InputFrame<G>[];
}

/** A recording of one seat's inputs. */
export interface Recording {
  /** Ends the recording, if it is still under way, and gives the tape's JSON text. */
  stop(): string;
}

/** How a tape is played. */
export interface TapeOptions {
  /** Whether to play the tape over and over, until it is stopped. */
  loop?: boolean | undefined;
  /** Hears that the tape has run out, but not that it was stopped or replaced. */
  onEnd?: (() => void) | undefined;
}

/**
 * A match on this machine alone. Its time passes only while frames are drawn. A seat is played by
 * its tape, or else its bot, or else its devices. Where `seat` may be left out it is the local one:
 * the first that began without a bot. A seat that the match does not have is a `RangeError`.
 */
export interface LocalMatch<G extends GameTypes = GameTypes> extends NetBridge<G> {
  /** Whether time is stopped. */
  readonly paused: boolean;
  /**
   * Adds a device to those that play a seat, and returns the function that detaches it.
   *
   * @throws {Error} If the device names a button or axis that the game does not have.
   */
  attach(device: InputDevice<G>, seat?: number): () => void;
  /**
   * Sends a one-off command from a seat.
   *
   * @throws {Error} If it is not one of the game's commands, or if too many are waiting.
   */
  command(command: G['command'], seat?: number): void;
  /**
   * Hands a seat to a bot of this level, or with null takes it back.
   *
   * @throws {Error} If the game has no bot of this level.
   */
  setBot(seat: number, level: number | null): void;
  /** Stops or restarts time. A paused frame is exactly on its tick. */
  setPaused(paused: boolean): void;
  /** Runs one tick, and pauses. The listeners hear of it with the next frame. */
  step(): void;
  /** Hears of every tick that is run. Returns the function that removes the listener. */
  onTick(listener: (tick: AppliedTick<G>) => void): () => void;
  /** Records what a seat holds from the next tick on. This ends any other recording of that seat. */
  record(seat: number): Recording;
  /**
   * Plays a seat from a tape, in place of any other, and returns the function that stops it.
   *
   * @throws {TapeError} If the tape is malformed or is for another game. Nothing then changes.
   */
  playTape(seat: number, tape: Tape, options?: TapeOptions): () => void;
  /**
   * Lets go of the devices, listeners and WASM memory. After this the link is `closed`, `frame`
   * gives null, recordings still give their tapes, `record` throws, and the rest does nothing.
   */
  close(): void;
}

/**
 * Starts a match with no server, for the caller to close.
 *
 * @throws {Error} With the game's reason, if it refuses the players or the settings.
 * @example
 * const match = startLocal(rules, { players: [{ name: 'Ada' }, { bot: 0 }] });
 * match.attach(keyboard({ serve: ['Space'] }));
 */
export function startLocal<G extends GameTypes>(
  rules: Rules<G>,
  { players, settings, seed = Math.floor(Math.random() * 2 ** 32) }: LocalOptions<NoInfer<G>>,
): LocalMatch<G> {
  const setup = { seed, settings, players: players.map(({ options, bot }) => ({ options, bot })) };
  const wasm = new rules[MODULE].LocalMatch(JSON.stringify(setup));
  const seat = players.findIndex(({ bot }) => bot === undefined);
  const hasOneBot = players.filter(({ bot }) => bot !== undefined).length === 1;
  const botName = (at: number): string => (hasOneBot ? 'Computer' : `Computer ${at + 1}`);
  return new LocalBridge(rules, wasm, {
    matchId: '',
    seat: seat < 0 ? null : seat,
    teams: gameWith(rules, settings).teams,
    players: players.map(({ name, bot }, at) => ({
      name: name ?? (bot === undefined ? `Player ${at + 1}` : botName(at)),
      bot: bot !== undefined,
      presence: 'present',
    })),
  });
}

interface LocalSeat {
  readonly index: number;
  readonly devices: DeviceGroup;
  recording?: Recording | undefined;
  playing?: { onEnd: (() => void) | undefined } | undefined;
}

export class LocalBridge<G extends GameTypes>
  extends OfflineBridge<G, WasmMatch>
  implements LocalMatch<G>
{
  paused = false;
  readonly #seats: readonly LocalSeat[];
  readonly #ticks = new Listeners<{ tick: AppliedTick<G> }>();

  constructor(rules: Rules<G>, wasm: WasmMatch, room: OfflineRoom) {
    super(rules, wasm, room);
    this.#seats = room.players.map((_, index) => ({
      index,
      devices: new DeviceGroup({
        sample: (frame) => this.wasm?.sample(index, JSON.stringify(frame)),
        clear: () => this.wasm?.clearInput(index),
      }),
    }));
  }

  override frame(): Frame<G> | null {
    this.#pollDevices();
    const frame = super.frame();
    for (const tick of drain(() => this.wasm?.pollTick())) {
      this.#ticks.emit('tick', JSON.parse(tick));
    }
    for (const seat of this.#seats) {
      if (seat.playing === undefined || this.wasm?.isPlayingTape(seat.index) !== false) continue;
      const { onEnd } = seat.playing;
      seat.playing = undefined;
      onEnd?.();
    }
    this.setResult(JSON.parse(this.wasm?.result() ?? 'null'));
    return frame;
  }

  command(command: G['command'], seat?: number): void {
    this.wasm?.command(this.#seat(seat).index, JSON.stringify(command));
  }

  attach(device: InputDevice<G>, seat?: number): () => void {
    return this.wasm === null ? () => {} : this.#seat(seat).devices.attach(device);
  }

  setBot(seat: number, level: number | null): void {
    if (this.wasm === null) return;
    this.wasm.setBot(this.#seat(seat).index, level === null ? undefined : checkByte('bot', level));
    const players = this.room.players.map((player, at) =>
      at === seat ? { ...player, bot: level !== null } : player,
    );
    this.setPlayers(players);
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.wasm?.setPaused(paused);
  }

  step(): void {
    this.#pollDevices();
    this.paused = true;
    this.wasm?.step();
  }

  onTick(listener: (tick: AppliedTick<G>) => void): () => void {
    return this.#ticks.on('tick', listener);
  }

  record(index: number): Recording {
    if (this.wasm === null) throw new Error('The match is closed');
    const seat = this.#seat(index);
    seat.recording?.stop();
    this.wasm.startRecording(index);
    let tape: string | undefined;
    seat.recording = {
      stop: () => {
        tape ??= this.wasm?.stopRecording(index) ?? '';
        return tape;
      },
    };
    return seat.recording;
  }

  playTape(index: number, tape: Tape, { loop = false, onEnd }: TapeOptions = {}): () => void {
    const seat = this.#seat(index);
    withTapeFile(tape, (file) => this.wasm?.playTape(seat.index, file, loop));
    const playing = { onEnd };
    seat.playing = playing;
    return () => {
      if (seat.playing !== playing) return;
      seat.playing = undefined;
      this.wasm?.stopTape(seat.index);
    };
  }

  override close(): void {
    for (const { devices, recording } of this.#seats) {
      devices.clear();
      recording?.stop();
    }
    this.#ticks.clear();
    super.close();
  }

  #seat(index: number | null = this.room.seat): LocalSeat {
    if (index === null) throw new RangeError('Every seat began with a bot, so name one');
    const seat = this.#seats[index];
    if (seat === undefined) throw new RangeError(`There is no seat ${index}`);
    return seat;
  }

  #pollDevices(): void {
    for (const { devices } of this.#seats) devices.poll();
  }
}

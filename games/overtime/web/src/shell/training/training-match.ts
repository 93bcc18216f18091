import {
  describeTape,
  type LocalMatch,
  type Recording,
  type Rules,
  startLocal,
  TapeError,
} from '@tickwright/client';
import type { Dummy, Overtime, Spot } from '../../generated/overtime.ts';
import { heldIn } from '../controls/buttons.ts';
import { type Picks, seatsOf } from '../select/picks.ts';
import { Store } from '../store.ts';
import { appendTick, type Step } from './history.ts';

export const DUMMY_SEAT = 1;
export const MAX_RECORDING_SECONDS = 60;
const MAX_TAPE_BYTES = 32 << 20;

/** What the dummy does when it has no tape to follow. */
export type DummyMode = Exclude<Dummy, 'input'>;

/** An input tape, as the file that it is saved to. */
export interface TapeFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  seconds: number;
}

/** What is kept when the fighters are changed. */
export interface TrainingSetup {
  dummyMode: DummyMode;
  spot: Spot;
  showsBoxes: boolean;
  tape: TapeFile | null;
}

export interface TrainingState extends TrainingSetup {
  isPaused: boolean;
  tapeState: 'stopped' | 'recording' | 'playing';
  /** What came of the last thing done with a tape. */
  message: { text: string; isError: boolean } | null;
}

export const DEFAULT_SETUP: TrainingSetup = {
  dummyMode: 'stand',
  spot: 'middle',
  showsBoxes: false,
  tape: null,
};

/** A training match, and what the player can do to it. */
export class TrainingMatch {
  readonly match: LocalMatch<Overtime>;
  readonly state: Store<TrainingState>;
  /** The inputs of the seat that the player has. */
  readonly history: Store<readonly Step[]> = new Store<readonly Step[]>([]);
  readonly #rules: Rules<Overtime>;
  #isMenuOpen = false;
  #lastDummyCommand: Dummy | null = null;
  #recording: { recorder: Recording; ticks: number } | null = null;
  #stopTape: (() => void) | null = null;

  constructor(rules: Rules<Overtime>, picks: Picks, setup: TrainingSetup) {
    const [player, dummy] = seatsOf(picks);
    this.#rules = rules;
    this.match = startLocal(rules, {
      settings: { stage: picks.stage, training: true },
      players: [player, { ...dummy, name: 'Dummy' }],
    });
    this.state = new Store<TrainingState>({
      ...setup,
      isPaused: false,
      tapeState: 'stopped',
      message: null,
    });
    this.match.onTick(({ tick, inputs }) => {
      this.history.set(appendTick(this.history.value, tick, heldIn(inputs[this.seat])));
      const limit = MAX_RECORDING_SECONDS * rules.game.tickRate;
      if (this.#recording === null) return;
      this.#recording.ticks++;
      if (this.#recording.ticks >= limit) this.stop();
    });
    // A device is polled just before a frame's ticks run.
    const beforeTicks = (): void => {
      if (!this.match.paused) this.#commandDummy();
    };
    this.match.attach({ listen: () => () => {}, poll: beforeTicks }, DUMMY_SEAT);
    this.reset();
  }

  /** The seat that the player controls, which is the dummy's while recording. */
  get seat(): 0 | 1 {
    return this.state.value.tapeState === 'recording' ? DUMMY_SEAT : 0;
  }

  /** Stops time for a menu, whether or not the player has paused. */
  setMenuOpen(isMenuOpen: boolean): void {
    this.#isMenuOpen = isMenuOpen;
    this.#change({});
  }

  togglePause(): void {
    this.#change({ isPaused: !this.state.value.isPaused });
  }

  toggleBoxes(): void {
    this.#change({ showsBoxes: !this.state.value.showsBoxes });
  }

  /** Pauses, and runs one tick. */
  step(): void {
    this.#change({ isPaused: true });
    this.#runOneTick();
  }

  setDummyMode(dummyMode: DummyMode): void {
    this.stop();
    this.#change({ dummyMode });
  }

  /**
   * Puts the fighters back, and a playing tape back to its start. A tape cannot hold a reset, so a
   * recording starts again from it.
   */
  reset(spot: Spot = this.state.value.spot): void {
    this.#change({ spot });
    this.match.command({ reset: spot });
    const { tapeState } = this.state.value;
    if (tapeState === 'playing') this.play();
    if (tapeState === 'recording') {
      this.#startRecording();
      this.#showMessage('Recording again, from the reset.', false);
    }
    if (this.match.paused) this.#runOneTick();
  }

  record(): void {
    this.stop();
    this.#startRecording();
  }

  /** Plays the tape over and over. */
  play(): void {
    this.stop();
    const { tape } = this.state.value;
    if (tape === null) {
      this.#showMessage('There is no tape yet. Record or load one.', true);
      return;
    }
    this.#stopTape = this.match.playTape(DUMMY_SEAT, tape.bytes, { loop: true });
    this.#change({ tapeState: 'playing' });
  }

  /** Ends playing or recording. A recording becomes the tape, unless no tick of it has run. */
  stop(): void {
    const recording = this.#recording;
    this.#stopTape?.();
    this.#stopTape = null;
    this.#recording = null;
    this.#change({ tapeState: 'stopped' });
    if (recording === null) return;

    const bytes = new TextEncoder().encode(recording.recorder.stop());
    if (recording.ticks === 0) this.#showMessage('Nothing was recorded: no tick has run.', true);
    else this.#setTape('Recorded', this.#tapeOf('overtime-dummy.tape.json', bytes));
  }

  /** The tape to save. A recording under way is ended, and is that tape unless it is empty. */
  finishTape(): TapeFile | null {
    const { tape: before, tapeState } = this.state.value;
    if (tapeState !== 'recording') return before;
    this.stop();
    const { tape } = this.state.value;
    return tape === before ? null : tape;
  }

  /**
   * Plays a saved tape. A file that is refused leaves the tape as it was, playing or not. While a
   * recording is under way, every file is refused.
   */
  async load(file: File): Promise<void> {
    let tape: TapeFile;
    try {
      tape = this.#tapeOf(file.name, await bytesOf(file));
    } catch (error) {
      if (!(error instanceof TapeError)) throw error;
      this.#showMessage(`${file.name} was not loaded. ${error.message}`, true);
      return;
    }
    if (this.state.value.tapeState === 'recording') {
      this.#showMessage(`${file.name} was not loaded. End the recording first.`, true);
      return;
    }
    this.stop();
    this.#setTape(`Loaded ${file.name}:`, tape);
    this.play();
  }

  dismissMessage(): void {
    this.#change({ message: null });
  }

  close(): void {
    this.match.close();
  }

  /** Starts a recording, in place of any that is under way. */
  #startRecording(): void {
    this.#recording = { recorder: this.match.record(DUMMY_SEAT), ticks: 0 };
    this.#change({ tapeState: 'recording', message: null });
  }

  #tapeOf(name: string, bytes: Uint8Array<ArrayBuffer>): TapeFile {
    const { ticks } = describeTape(this.#rules, bytes);
    if (ticks === 0) throw new TapeError('The tape is empty.');
    return { name, bytes, seconds: ticks / this.#rules.game.tickRate };
  }

  #setTape(how: string, tape: TapeFile): void {
    this.#change({ tape });
    this.#showMessage(`${how} ${tape.seconds.toFixed(1)} seconds.`, false);
  }

  #showMessage(text: string, isError: boolean): void {
    this.#change({ message: { text, isError } });
  }

  #change(change: Partial<TrainingState>): void {
    this.state.set({ ...this.state.value, ...change });
    const isStill = this.#isMenuOpen || this.state.value.isPaused;
    if (isStill !== this.match.paused) this.match.setPaused(isStill);
  }

  #runOneTick(): void {
    this.#commandDummy();
    this.match.step();
  }

  /**
   * Sends the dummy its mode. It is left until a tick is about to run, as each command takes a tick:
   * a mode that it only passed through would cost a tape or a recording its first press.
   */
  #commandDummy(): void {
    const { tapeState, dummyMode } = this.state.value;
    const dummy = tapeState === 'stopped' ? dummyMode : 'input';
    if (dummy !== this.#lastDummyCommand) this.match.command({ dummy }, DUMMY_SEAT);
    this.#lastDummyCommand = dummy;
  }
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_TAPE_BYTES) throw new TapeError('It is larger than the limit of 32 MiB.');
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw new TapeError('The browser could not read it.', { cause });
  }
}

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
import { extended, type Step } from './history.ts';

export const DUMMY_SEAT = 1;
export const MAX_RECORDING_SECONDS = 60;
const MAX_TAPE_BYTES = 32 << 20;

/** What the dummy does when it has no tape to follow. */
export type Habit = Exclude<Dummy, 'input'>;

/** An input tape, as the file that it is saved to. */
export interface TapeFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  seconds: number;
}

/** What is kept when the fighters are changed. */
export interface Regimen {
  habit: Habit;
  spot: Spot;
  showsBoxes: boolean;
  tape: TapeFile | null;
}

export interface DrillState extends Regimen {
  isPaused: boolean;
  deck: 'stopped' | 'recording' | 'playing';
  /** What came of the last thing done with a tape. */
  news: { text: string; isBad: boolean } | null;
}

export const FIRST_REGIMEN: Regimen = {
  habit: 'stand',
  spot: 'middle',
  showsBoxes: false,
  tape: null,
};

/** A training match, and what the player can do to it. */
export class Drill {
  readonly match: LocalMatch<Overtime>;
  readonly state: Store<DrillState>;
  /** The inputs of the seat that the player has. */
  readonly history: Store<readonly Step[]> = new Store<readonly Step[]>([]);
  readonly #rules: Rules<Overtime>;
  #isHeld = false;
  #dummyTold: Dummy | null = null;
  #recording: { reel: Recording; ticks: number } | null = null;
  #stopTape: (() => void) | null = null;

  constructor(rules: Rules<Overtime>, picks: Picks, regimen: Regimen) {
    const [player, dummy] = seatsOf(picks);
    this.#rules = rules;
    this.match = startLocal(rules, {
      settings: { stage: picks.stage, training: true },
      players: [player, { ...dummy, name: 'Dummy' }],
    });
    this.state = new Store<DrillState>({
      ...regimen,
      isPaused: false,
      deck: 'stopped',
      news: null,
    });
    this.match.onTick(({ tick, inputs }) => {
      this.history.set(extended(this.history.value, tick, heldIn(inputs[this.seat])));
      const limit = MAX_RECORDING_SECONDS * rules.game.tickRate;
      if (this.#recording !== null && ++this.#recording.ticks >= limit) this.stop();
    });
    this.reset();
  }

  /** The player has the dummy's seat while recording. */
  get seat(): number {
    return this.state.value.deck === 'recording' ? DUMMY_SEAT : 0;
  }

  /** Stops time for a menu, whether or not the player has paused. */
  hold(isHeld: boolean): void {
    this.#isHeld = isHeld;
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

  setHabit(habit: Habit): void {
    this.stop();
    this.#change({ habit });
  }

  /** Puts the fighters back, and a playing tape back to its start. */
  reset(spot: Spot = this.state.value.spot): void {
    this.#change({ spot });
    this.match.command({ reset: spot });
    if (this.state.value.deck === 'playing') this.play();
    if (this.match.paused) this.#runOneTick();
  }

  record(): void {
    this.stop();
    this.#recording = { reel: this.match.record(DUMMY_SEAT), ticks: 0 };
    this.#change({ deck: 'recording', news: null });
  }

  /** Plays the tape over and over. */
  play(): void {
    this.stop();
    const { tape } = this.state.value;
    if (tape === null) {
      this.#tell('There is no tape yet. Record or load one.', true);
      return;
    }
    this.#stopTape = this.match.playTape(DUMMY_SEAT, tape.bytes, { loop: true });
    this.#change({ deck: 'playing' });
  }

  /** Ends playing or recording. A recording becomes the tape, unless no tick of it has run. */
  stop(): void {
    const recording = this.#recording;
    this.#stopTape?.();
    [this.#stopTape, this.#recording] = [null, null];
    this.#change({ deck: 'stopped' });
    if (recording === null) return;

    const bytes = new TextEncoder().encode(recording.reel.stop());
    if (recording.ticks === 0) this.#tell('Nothing was recorded: no tick has run.', true);
    else this.#keep('Recorded', this.#tapeOf('overtime-dummy.tape.json', bytes));
  }

  /** Plays a saved tape. A file that is refused leaves the tape and the deck as they were. */
  async load(file: File): Promise<void> {
    let tape: TapeFile;
    try {
      tape = this.#tapeOf(file.name, await bytesOf(file));
    } catch (error) {
      if (!(error instanceof TapeError)) throw error;
      this.#tell(`${file.name} was not loaded. ${error.message}`, true);
      return;
    }
    this.stop();
    this.#keep(`Loaded ${file.name}:`, tape);
    this.play();
  }

  dismissNews(): void {
    this.#change({ news: null });
  }

  close(): void {
    this.match.close();
  }

  #tapeOf(name: string, bytes: Uint8Array<ArrayBuffer>): TapeFile {
    const { ticks } = describeTape(this.#rules, bytes);
    if (ticks === 0) throw new TapeError('The tape is empty.');
    return { name, bytes, seconds: ticks / this.#rules.game.tickRate };
  }

  #keep(how: string, tape: TapeFile): void {
    this.#change({ tape });
    this.#tell(`${how} ${tape.seconds.toFixed(1)} seconds.`, false);
  }

  #tell(text: string, isBad: boolean): void {
    this.#change({ news: { text, isBad } });
  }

  #change(change: Partial<DrillState>): void {
    this.state.set({ ...this.state.value, ...change });
    const isStill = this.#isHeld || this.state.value.isPaused;
    if (isStill !== this.match.paused) this.match.setPaused(isStill);
    if (!isStill) this.#tellDummy();
  }

  #runOneTick(): void {
    this.#tellDummy();
    this.match.step();
  }

  /** Left until a tick is about to run, since only so many commands can wait for one. */
  #tellDummy(): void {
    const { deck, habit } = this.state.value;
    const dummy = deck === 'stopped' ? habit : 'input';
    if (dummy !== this.#dummyTold) this.match.command({ dummy }, DUMMY_SEAT);
    this.#dummyTold = dummy;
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

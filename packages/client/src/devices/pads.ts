import { digitalReading, type Reading } from './controls.ts';
import { type Direction, Stick } from './stick.ts';

/** The buttons of the standard layout, in its order. The first four are named for their places. */
const BUTTONS = [
  'south',
  'east',
  'west',
  'north',
  'l1',
  'r1',
  'l2',
  'r2',
  'select',
  'start',
  'l3',
  'r3',
  'dpad-up',
  'dpad-down',
  'dpad-left',
  'dpad-right',
  'home',
] as const;
const STICKS = ['left-stick', 'right-stick'] as const;
const STICK_AXES = 4;

/** A pad's button, or a direction of a stick. Any beyond the standard layout go by number. */
export type PadInput =
  | (typeof BUTTONS)[number]
  | `${(typeof STICKS)[number]}-${Direction}`
  | `button-${number}`
  | `axis-${number}${'-' | '+'}`;

/** A gamepad that is plugged in. */
export interface Pad {
  /**
   * The pad's number, counted from 0. A pad keeps it while it is plugged in; a new one takes the
   * lowest free.
   */
  player: number;
  /** What the pad calls itself. */
  name: string;
}

/** The browser's index of each player's pad. It is the page's, so that all its readers agree. */
const indices: (number | undefined)[] = [];

/** Whether a value, such as one read back from storage, names an input of a pad. */
export function isPadInput(value: unknown): value is PadInput {
  if (typeof value !== 'string') return false;
  const [, button, axis] = /^(?:button-([1-9]\d*)|axis-([1-9]\d*)[-+])$/.exec(value) ?? [];
  return (
    BUTTONS.some((name) => name === value) ||
    /^(left|right)-stick-(left|right|up|down)$/.test(value) ||
    Number(button) >= BUTTONS.length ||
    Number(axis) >= STICK_AXES
  );
}

/**
 * Tells the listener which pads are plugged in, at once and on each change. Returns the function
 * that stops it. A browser shows a page no pad until a button has been pressed.
 *
 * @example
 * const stop = watchPads((pads) => show(pads.map(({ name }) => name)));
 */
export function watchPads(listener: (pads: Pad[]) => void): () => void {
  const notify = (): void =>
    listener([...pluggedIn()].map(([player, { id }]) => ({ player, name: id })));
  const listening = new AbortController();
  for (const change of ['gamepadconnected', 'gamepaddisconnected']) {
    window.addEventListener(change, notify, { signal: listening.signal });
  }
  notify();
  return () => listening.abort();
}

/** Reads every input of every pad. */
export class PadReader {
  readonly #deadZone: number;
  readonly #sticks = new Map<string, Stick>();

  constructor(deadZone: number) {
    this.#deadZone = deadZone;
  }

  /** Each player's readings. */
  read(): Map<number, Map<PadInput, Reading>> {
    return new Map([...pluggedIn()].map(([player, pad]) => [player, this.#read(player, pad)]));
  }

  #read(player: number, { buttons, axes }: Gamepad): Map<PadInput, Reading> {
    const readings = new Map<PadInput, Reading>();
    for (const [index, { pressed, value }] of buttons.entries()) {
      const reading =
        pressed && value > 0 ? { amount: value, down: true } : digitalReading(pressed);
      readings.set(BUTTONS[index] ?? `button-${index}`, reading);
    }
    for (const [index, name] of STICKS.entries()) {
      const [x = 0, y = 0] = axes.slice(2 * index);
      for (const [direction, reading] of this.#stick(`${player} ${name}`).read(x, y)) {
        readings.set(`${name}-${direction}`, reading);
      }
    }
    for (let index = STICK_AXES; index < axes.length; index++) {
      const halves = this.#stick(`${player} ${index}`).read(axes[index] ?? 0, 0);
      readings.set(`axis-${index}-`, halves.get('left') ?? digitalReading(false));
      readings.set(`axis-${index}+`, halves.get('right') ?? digitalReading(false));
    }
    return readings;
  }

  #stick(key: string): Stick {
    const stick = this.#sticks.get(key) ?? new Stick(this.#deadZone);
    this.#sticks.set(key, stick);
    return stick;
  }
}

/** Each player's pad, in order of player. */
function pluggedIn(): Map<number, Gamepad> {
  const pads = new Map(connectedGamepads().map((pad) => [pad.index, pad]));
  for (const [player, index] of indices.entries()) {
    if (index !== undefined && !pads.has(index)) indices[player] = undefined;
  }
  for (const index of pads.keys()) {
    if (indices.includes(index)) continue;
    const free = indices.indexOf(undefined);
    indices[free < 0 ? indices.length : free] = index;
  }
  const byPlayer = new Map<number, Gamepad>();
  for (const [player, index] of indices.entries()) {
    const pad = index === undefined ? undefined : pads.get(index);
    if (pad !== undefined) byPlayer.set(player, pad);
  }
  return byPlayer;
}

function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad): pad is Gamepad => pad?.connected === true);
  } catch {
    // Some browsers keep pads from a page that is not on HTTPS, or is in another site's frame.
    return [];
  }
}

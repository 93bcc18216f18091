import type { GameTypes, InputFrame } from '../bridge.ts';

/** What a key, a stick's direction or any other input works: a button, or half of an axis. */
export type Control<G extends GameTypes = GameTypes> =
  (G['button'] & string) | `${G['axis'] & string}${'-' | '+'}`;

/** The inputs of a device that work each control. */
export type Bindings<G extends GameTypes, Input> = {
  readonly [Name in Control<G>]?: readonly Input[];
};

/** Where one input stands, to an axis and to a button. */
export interface Reading {
  /** How far the input is pushed, from 0 to 1. */
  readonly amount: number;
  /** Whether the input counts as pressed. */
  readonly down: boolean;
}

/** The reading of one input, with the control that it is bound to. */
export type ControlReading = readonly [control: string, reading: Reading];

/** The reading of an input that is only ever up or down. */
export function digitalReading(down: boolean): Reading {
  return { amount: down ? 1 : 0, down };
}

/** Each bound control with the reading of each of its inputs. One with no inputs is at rest. */
export function readControls<Input>(
  bindings: Bindings<GameTypes, Input>,
  read: (input: Input) => Reading[],
): ControlReading[] {
  return Object.entries(bindings).flatMap(([control, inputs = []]) =>
    [digitalReading(false), ...inputs.flatMap(read)].map(
      (reading): ControlReading => [control, reading],
    ),
  );
}

/**
 * Turns a device's readings into frames, and reports those that differ from the last. A frame names
 * every control, held or not, so a misspelt one is refused at once and not on its first press.
 */
export function frameReporter<G extends GameTypes>(
  report: (frame: InputFrame<G>) => void,
): (readings: readonly ControlReading[]) => void {
  let last = '';
  return (readings) => {
    const frame = frameOf(readings);
    const text = JSON.stringify(frame);
    if (text === last) return;
    last = text;
    report(frame as InputFrame<G>);
  };
}

/** A button is down while any input holds it. An axis is its furthest + less its furthest -. */
function frameOf(readings: readonly ControlReading[]): InputFrame {
  const buttons: Record<string, boolean> = {};
  const halves = new Map<string, number>();
  for (const [control, { amount, down }] of readings) {
    if (/[-+]$/.test(control)) halves.set(control, Math.max(amount, halves.get(control) ?? 0));
    else buttons[control] = down || buttons[control] === true;
  }
  const axes: Record<string, number> = {};
  for (const axis of [...halves.keys()].map((half) => half.slice(0, -1))) {
    axes[axis] = (halves.get(`${axis}+`) ?? 0) - (halves.get(`${axis}-`) ?? 0);
  }
  return { buttons, axes };
}

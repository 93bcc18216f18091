import type { GameTypes } from '../bridge.ts';
import { type Bindings, frameReporter, readControls } from './controls.ts';
import type { InputDevice } from './device.ts';
import { PageFocus } from './focus.ts';
import { isPadInput, type PadInput, PadReader } from './pads.ts';
import { checkDeadZone } from './stick.ts';

/**
 * The inputs of each control: `{ jump: ['south'], 'x-': ['left-stick-left', 'dpad-left'] }`. Sticks
 * and triggers are analogue to an axis. To buttons a stick has eight ways, past half its travel.
 */
export type PadBindings<G extends GameTypes = GameTypes> = Bindings<G, PadInput>;

/** Which pad a `gamepad` device reads, and how. */
export interface GamepadOptions {
  /** The `player` number of the pad to read. Left out, any pad will do. */
  player?: number | undefined;
  /** The share of a stick's travel that counts as rest. The default is 0.2. */
  deadZone?: number | undefined;
}

/**
 * Makes a device of a gamepad, which may be plugged in later. It is neutral while it is unplugged
 * or the page has no focus.
 *
 * @throws {RangeError} On an input that no pad has, or a dead zone that is not at least 0 and below
 * 1.
 * @example
 * match.attach(gamepad({ serve: ['south'], 'y-': ['left-stick-up'], 'y+': ['left-stick-down'] }));
 */
export function gamepad<G extends GameTypes = GameTypes>(
  bindings: PadBindings<NoInfer<G>>,
  { player, deadZone = 0.2 }: GamepadOptions = {},
): InputDevice<G> {
  const inputs: PadBindings = bindings;
  for (const input of Object.values(inputs).flatMap((list): readonly unknown[] => list ?? [])) {
    if (!isPadInput(input)) throw new RangeError(`A pad has no input ${JSON.stringify(input)}`);
  }
  const reader = new PadReader(checkDeadZone(deadZone));
  const polls = new Set<() => void>();

  return {
    listen(report) {
      const send = frameReporter(report);
      const rest = (): void => send(readControls(inputs, () => []));
      rest();
      const listening = new AbortController();
      const focus = new PageFocus(listening.signal, rest);

      function poll(): void {
        if (!focus.isFocused) return;
        const pads = [...reader.read()].filter(
          ([number]) => player === undefined || number === player,
        );
        send(
          readControls(inputs, (input) =>
            pads.flatMap(([, readings]) => readings.get(input) ?? []),
          ),
        );
      }
      polls.add(poll);
      return () => {
        polls.delete(poll);
        listening.abort();
      };
    },
    poll() {
      for (const poll of polls) poll();
    },
  };
}

import type { GameTypes } from '../bridge.ts';
import { type Bindings, pushesOf, reporter } from './controls.ts';
import type { InputDevice } from './device.ts';
import { PageFocus } from './focus.ts';
import { isPadInput, type PadInput, PadReader } from './pads.ts';
import { checkDeadZone } from './stick.ts';

/**
 * The inputs of each control: `{ jump: ['south'], 'x-': ['left-stick-left', 'dpad-left'] }`. Sticks
 * and triggers are analogue to an axis. To buttons a stick has eight ways, past half its travel.
 */
export type PadBindings<G extends GameTypes = GameTypes> = Bindings<G, PadInput>;

export interface GamepadOptions {
  /** Which `Pad` to read. Left out, any pad will do. */
  player?: number | undefined;
  /** The share of a stick's travel that counts as rest. The default is 0.2. */
  deadZone?: number | undefined;
}

/**
 * A gamepad, which may be plugged in later. It is neutral while it is unplugged or the page has no
 * focus. Throws on an input that no pad has.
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
      const send = reporter(report);
      const rest = (): void => send(pushesOf(inputs, () => []));
      rest();
      const listening = new AbortController();
      const focus = new PageFocus(listening.signal, rest);

      function poll(): void {
        if (!focus.has) return;
        const pads = [...reader.read()].filter(([number]) => number === (player ?? number));
        send(
          pushesOf(inputs, (input) => pads.flatMap(([, readings]) => readings.get(input) ?? [])),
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

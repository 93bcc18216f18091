import type { GameTypes } from '../bridge.ts';
import { type Control, digitalReading, frameReporter } from './controls.ts';
import type { InputDevice } from './device.ts';
import { PageFocus } from './focus.ts';
import { Stick, type StickBindings } from './stick.ts';

/** A mouse left alone for this long stops pointing, so that it does not fight a pad's stick. */
const IDLE_MS = 2000;
/** The bit of `PointerEvent.buttons` for the left button. */
const PRIMARY_BUTTON = 1;
/** The bit of `PointerEvent.buttons` for the right button. */
const SECONDARY_BUTTON = 2;

/** What the mouse's direction works, as a stick's would, and what its two buttons do. */
export type PointerBindings<G extends GameTypes = GameTypes> = StickBindings<G> & {
  /** The control that the left button works. */
  readonly primary?: Control<G> | undefined;
  /** The control that the right button works. Binding it turns the target's context menu off. */
  readonly secondary?: Control<G> | undefined;
};

/** How a `pointer` device finds its direction. */
export interface PointerOptions {
  /**
   * Where the mouse points from, as shares of the element's width and height. It is asked every
   * frame. The default is the middle; while it gives nothing the mouse points nowhere.
   */
  origin?: (() => readonly [x: number, y: number] | undefined) | undefined;
}

/**
 * Makes a device of the mouse, as a stick pushed all the way towards it. It gives a direction, not
 * a position, and only clicks on `target` count.
 *
 * @example
 * match.attach(pointer(canvas, { up: 'y-', down: 'y+', primary: 'serve' }));
 */
export function pointer<G extends GameTypes = GameTypes>(
  target: HTMLElement,
  bindings: PointerBindings<NoInfer<G>>,
  { origin = () => [0.5, 0.5] }: PointerOptions = {},
): InputDevice<G> {
  const polls = new Set<() => void>();
  return {
    listen(report) {
      const send = frameReporter(report);
      const stick = new Stick(0);
      let mouse: PointerEvent | undefined;
      let buttons = 0;

      function direction(): [x: number, y: number] {
        const from = mouse && origin();
        if (mouse === undefined || from === undefined) return [0, 0];
        if (buttons === 0 && performance.now() - mouse.timeStamp > IDLE_MS) return [0, 0];
        const { left, top, width, height } = target.getBoundingClientRect();
        const x = mouse.clientX - left - from[0] * width;
        const y = mouse.clientY - top - from[1] * height;
        const length = Math.hypot(x, y) || 1;
        return [x / length, y / length];
      }

      function update(): void {
        const readings = stick.readControls(...direction(), bindings);
        if (bindings.primary !== undefined) {
          readings.push([bindings.primary, digitalReading((buttons & PRIMARY_BUTTON) !== 0)]);
        }
        if (bindings.secondary !== undefined) {
          readings.push([bindings.secondary, digitalReading((buttons & SECONDARY_BUTTON) !== 0)]);
        }
        send(readings);
      }

      function follow(event: PointerEvent): void {
        if (event.pointerType === 'touch') return;
        // A drag that began on the target may leave it; one that began elsewhere is not play.
        const isPlay = buttons !== 0 || (event.type === 'pointerdown' && event.target === target);
        mouse = event;
        buttons = isPlay ? event.buttons : 0;
        update();
      }

      update();
      polls.add(update);
      const listening = new AbortController();
      const { signal } = listening;
      for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
        window.addEventListener(type, follow, { signal, capture: true });
      }
      if (bindings.secondary !== undefined) {
        target.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
      }
      new PageFocus(signal, () => {
        mouse = undefined;
        buttons = 0;
        update();
      });
      return () => {
        polls.delete(update);
        listening.abort();
      };
    },
    poll() {
      for (const poll of polls) poll();
    },
  };
}

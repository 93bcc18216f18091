import type { GameTypes } from '../bridge.ts';
import { addDefaultStyles, element } from '../elements.ts';
import { type Control, type ControlReading, digitalReading, frameReporter } from './controls.ts';
import type { InputDevice } from './device.ts';
import { PageFocus } from './focus.ts';
import { checkDeadZone, Stick, type StickBindings } from './stick.ts';

/** A stick on the screen, and the control that each of its directions works. */
export type TouchStick<G extends GameTypes = GameTypes> = StickBindings<G> & {
  /** The text on the stick's knob. */
  readonly label?: string | undefined;
  /** The control that is held while a finger is on the stick, so that one thumb aims and fires. */
  readonly held?: Control<G> | undefined;
};

/** A button on the screen. */
export interface TouchButton<G extends GameTypes = GameTypes> {
  /** The control that the button holds, or several that it holds together. */
  control: Control<G> | readonly Control<G>[];
  /** The text on the button. */
  label: string;
}

/** The sticks and buttons of a touch screen. */
export interface TouchLayout<G extends GameTypes = GameTypes> {
  /** The sticks, of which the first is on the left and the second on the right. */
  sticks?: readonly TouchStick<G>[] | undefined;
  /** The buttons, which are grouped at the bottom right. */
  buttons?: readonly TouchButton<G>[] | undefined;
  /** The share of a stick's travel that counts as rest. The default is 0.1. */
  deadZone?: number | undefined;
}

/** A stick is at full travel this far from its centre, as a share of its radius. */
const REACH = 0.7;

const STYLE = `
  .tickwright-touch {
    position: absolute; inset: 0; box-sizing: border-box; display: flex; align-items: end; gap: 12px;
    padding: 16px max(16px, env(safe-area-inset-right)) max(16px, env(safe-area-inset-bottom))
      max(16px, env(safe-area-inset-left));
    color: white; font: 600 14px system-ui, sans-serif; pointer-events: none;
    user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent;
  }
  .tickwright-stick, .tickwright-touch-buttons { pointer-events: auto; touch-action: none; }
  .tickwright-stick, .tickwright-knob, .tickwright-touch-button {
    box-sizing: border-box; display: grid; place-items: center; aspect-ratio: 1;
    border: 2px solid rgb(255 255 255 / 45%); border-radius: 50%; background: rgb(0 0 0 / 30%);
  }
  .tickwright-stick { flex: none; width: min(140px, 34vmin); }
  .tickwright-stick + .tickwright-stick { order: 1; }
  .tickwright-knob {
    width: 46%; background: rgb(255 255 255 / 25%);
    translate: calc(var(--x, 0) * 70%) calc(var(--y, 0) * 70%);
  }
  .tickwright-touch-buttons {
    display: flex; flex-wrap: wrap-reverse; justify-content: end; gap: 10px;
    max-width: 224px; margin-left: auto;
  }
  .tickwright-touch-button { width: min(68px, 18vmin); overflow: hidden; }
  .tickwright-touch [data-down] { border-color: white; background: rgb(255 255 255 / 30%); }
`;

/**
 * Makes a device of sticks and buttons for fingers, drawn over the whole of `parent` while the
 * device is attached. A finger keeps the stick that it lands on, and may slide from button to
 * button. Fingers are let go when the system cancels them or the page loses focus.
 *
 * @throws {RangeError} On a dead zone that is not at least 0 and below 1.
 * @example
 * const sticks = [{ up: 'y-', down: 'y+' }] as const;
 * match.attach(touch(document.body, { sticks, buttons: [{ control: 'serve', label: 'Serve' }] }));
 */
export function touch<G extends GameTypes = GameTypes>(
  parent: HTMLElement,
  layout: TouchLayout<NoInfer<G>>,
): InputDevice<G> {
  const deadZone = checkDeadZone(layout.deadZone ?? 0.1);
  return {
    listen(report) {
      const sticks = (layout.sticks ?? []).map((stick) => drawStick(stick, deadZone));
      const widgets = [...sticks, drawButtons(layout.buttons ?? [])];
      const stop = followFingers(widgets, frameReporter(report));
      const root = element('div', { className: 'tickwright-touch', ariaHidden: 'true' });
      root.append(...widgets.map((widget) => widget.element));
      // A long press would open a menu.
      root.oncontextmenu = (event) => event.preventDefault();
      addDefaultStyles(parent, STYLE);
      parent.append(root);
      return () => {
        stop();
        root.remove();
      };
    },
  };
}

/** A stick, or all the buttons. */
interface Widget {
  readonly element: HTMLElement;
  /** Shows where the fingers that landed on it are now, oldest first, and says what they work. */
  follow(fingers: readonly PointerEvent[]): ControlReading[];
}

function followFingers(
  widgets: readonly Widget[],
  send: (readings: ControlReading[]) => void,
): () => void {
  const fingers = new Map<number, { widget: Widget; at: PointerEvent }>();
  function update(): void {
    const on = (widget: Widget): PointerEvent[] =>
      [...fingers.values()].filter((finger) => finger.widget === widget).map(({ at }) => at);
    send(widgets.flatMap((widget) => widget.follow(on(widget))));
  }
  update();

  function move(at: PointerEvent): void {
    const finger = fingers.get(at.pointerId);
    if (finger === undefined) return;
    finger.at = at;
    update();
  }
  function lift({ pointerId }: PointerEvent): void {
    if (fingers.delete(pointerId)) update();
  }

  const listening = new AbortController();
  const { signal } = listening;
  for (const widget of widgets) {
    widget.element.onpointerdown = (at) => {
      at.preventDefault();
      fingers.set(at.pointerId, { widget, at });
      update();
    };
  }
  window.addEventListener('pointermove', move, { signal, capture: true });
  window.addEventListener('pointerup', lift, { signal, capture: true });
  window.addEventListener('pointercancel', lift, { signal, capture: true });
  new PageFocus(signal, () => {
    fingers.clear();
    update();
  });
  return () => listening.abort();
}

function drawStick(bindings: TouchStick, deadZone: number): Widget {
  const knob = element('div', { className: 'tickwright-knob' }, bindings.label ?? '');
  const base = element('div', { className: 'tickwright-stick' }, knob);
  const stick = new Stick(deadZone);
  return {
    element: base,
    follow([finger]) {
      const [x, y] = finger === undefined ? [0, 0] : offset(finger, base);
      const scale = Math.max(Math.hypot(x, y), REACH);
      base.toggleAttribute('data-down', finger !== undefined);
      knob.style.setProperty('--x', String(x / scale));
      knob.style.setProperty('--y', String(y / scale));
      const readings = stick.readControls(x / scale, y / scale, bindings);
      if (bindings.held !== undefined)
        readings.push([bindings.held, digitalReading(finger !== undefined)]);
      return readings;
    },
  };
}

function drawButtons(buttons: readonly TouchButton[]): Widget {
  const faces = buttons.map(({ control, label }) => {
    const controls = [control].flat();
    const face = element('div', { className: 'tickwright-touch-button' }, label);
    face.dataset.control = controls.join(' ');
    return { face, controls };
  });
  const group = element('div', { className: 'tickwright-touch-buttons' });
  group.append(...faces.map(({ face }) => face));
  return {
    element: group,
    follow: (fingers) =>
      faces.flatMap(({ face, controls }) => {
        const down = fingers.some((finger) =>
          offset(finger, face).every((it) => Math.abs(it) <= 1),
        );
        face.toggleAttribute('data-down', down);
        return controls.map((control): ControlReading => [control, digitalReading(down)]);
      }),
  };
}

/** Where a finger is from the middle of an element, whose edges are at -1 and 1. */
function offset({ clientX, clientY }: PointerEvent, from: HTMLElement): [x: number, y: number] {
  const { left, top, width, height } = from.getBoundingClientRect();
  // An element that is hidden under the finger has no size.
  return [(2 * (clientX - left)) / (width || 1) - 1, (2 * (clientY - top)) / (height || 1) - 1];
}

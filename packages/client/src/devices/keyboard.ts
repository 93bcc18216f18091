import type { GameTypes } from '../bridge.ts';
import { type Bindings, digitalReading, frameReporter, readControls } from './controls.ts';
import type { InputDevice } from './device.ts';
import { PageFocus } from './focus.ts';

/**
 * The keys of each control, by position (`KeyboardEvent.code`):
 * `{ jump: ['Space'], 'x-': ['KeyA', 'ArrowLeft'], 'x+': ['KeyD', 'ArrowRight'] }`.
 */
export type KeyBindings<G extends GameTypes = GameTypes> = Bindings<G, string>;

/**
 * Makes a device of the page's keyboard. A control is held while any of its keys is, and all are
 * released when the page loses focus or is hidden. Typing in a form and the browser's shortcuts are
 * left alone.
 *
 * @example
 * match.attach(keyboard({ serve: ['Space'], 'y-': ['KeyW'], 'y+': ['KeyS'] }));
 */
export function keyboard<G extends GameTypes = GameTypes>(
  bindings: KeyBindings<NoInfer<G>>,
): InputDevice<G> {
  const keys: KeyBindings = bindings;
  return {
    listen(report) {
      const send = frameReporter(report);
      return listenToKeys(new Set(Object.values(keys).flat()), (held) =>
        send(readControls(keys, (code) => [digitalReading(held.has(code))])),
      );
    },
  };
}

/** Calls `onChange` at once, and whenever a bound key goes down or up. */
function listenToKeys(
  bound: ReadonlySet<unknown>,
  onChange: (held: ReadonlySet<string>) => void,
): () => void {
  const held = new Set<string>();
  onChange(held);

  function press(event: KeyboardEvent): void {
    if (!bound.has(event.code) || isTypingOrShortcut(event)) return;
    event.preventDefault();
    held.add(event.code);
    onChange(held);
  }

  function release(event: KeyboardEvent): void {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === 'Meta') releaseAll();
    else if (held.delete(event.code)) onChange(held);
  }

  function releaseAll(): void {
    held.clear();
    onChange(held);
  }

  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener('keydown', press, { signal });
  // Captured, so that an element which stops the event cannot leave a button stuck.
  window.addEventListener('keyup', release, { signal, capture: true });
  new PageFocus(signal, releaseAll);
  return () => listening.abort();
}

/** Whether a key press is a shortcut, is typing, or works the focused control. */
export function isTypingOrShortcut(event: KeyboardEvent): boolean {
  if (isBrowserShortcut(event) || event.isComposing) return true;
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return (event.key === 'Enter' || event.key === ' ') && target.matches('button, a[href], summary');
}

/** Whether a key is pressed along with one that makes it the browser's or the system's. */
export function isBrowserShortcut(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey || event.altKey;
}

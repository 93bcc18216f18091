import type { InputFrame } from './bridge.ts';
import type { InputDevice } from './device.ts';

/** The keys of each button, by position (`KeyboardEvent.code`): `{ left: ['KeyA', 'ArrowLeft'] }`. */
export type KeyBindings = Readonly<Record<string, readonly string[]>>;

/**
 * The page's keyboard. A button is down while any of its keys is, and all are released when the
 * page loses focus or is hidden. Typing in a form and the browser's shortcuts are left alone.
 */
export function keyboard(bindings: KeyBindings): InputDevice {
  return { listen: (report) => listen(bindings, report) };
}

function listen(bindings: KeyBindings, report: (frame: InputFrame) => void): () => void {
  const bound = new Set(Object.values(bindings).flat());
  const held = new Set<string>();

  function reportHeld(): void {
    const buttons: Record<string, boolean> = {};
    for (const [button, codes] of Object.entries(bindings)) {
      buttons[button] = codes.some((code) => held.has(code));
    }
    report({ buttons });
  }

  function press(event: KeyboardEvent): void {
    if (!bound.has(event.code) || isForThePage(event)) return;
    event.preventDefault();
    if (held.has(event.code)) return;
    held.add(event.code);
    reportHeld();
  }

  function release(event: KeyboardEvent): void {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === 'Meta') releaseAll();
    else if (held.delete(event.code)) reportHeld();
  }

  function releaseAll(): void {
    if (held.size === 0) return;
    held.clear();
    reportHeld();
  }

  function releaseIfHidden(): void {
    if (document.hidden) releaseAll();
  }

  // Naming every button now has a misspelt one refused at once, and not on its first press.
  reportHeld();

  const listening = new AbortController();
  const { signal } = listening;
  window.addEventListener('keydown', press, { signal });
  // Captured, so that an element which stops the event cannot leave a button stuck.
  window.addEventListener('keyup', release, { signal, capture: true });
  window.addEventListener('blur', releaseAll, { signal });
  document.addEventListener('visibilitychange', releaseIfHidden, { signal });
  return () => listening.abort();
}

/** Whether a key press is a shortcut, is typing, or works the focused control. */
function isForThePage(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return true;
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.matches('input, textarea, select')) return true;
  return (event.key === 'Enter' || event.key === ' ') && target.matches('button, a[href], summary');
}

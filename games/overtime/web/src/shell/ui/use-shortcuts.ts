import { useEffect, useEffectEvent } from 'react';

/** What each key does, by position (`KeyboardEvent.code`). */
export type Shortcuts = Readonly<Record<string, (event: KeyboardEvent) => void>>;

/** Listens while mounted. Typing, the browser's shortcuts and a focused control's keys pass by. */
export function useShortcuts(shortcuts: Shortcuts): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const shortcut = shortcuts[event.code];
    if (shortcut === undefined || isTaken(event)) return;
    event.preventDefault();
    shortcut(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}

function isTaken(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('input:not([type=range]), textarea, select')) return true;
  return event.code === 'Space' && target.matches('button');
}

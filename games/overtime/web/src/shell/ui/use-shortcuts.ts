import { useEffect, useEffectEvent } from 'react';

/** What each key does, by position (`KeyboardEvent.code`). */
export type Shortcuts = Readonly<Record<string, (event: KeyboardEvent) => void>>;

/**
 * Listens while mounted. Typing, the browser's shortcuts, Space on a focused button and any key
 * pressed while a dialog is open pass by.
 */
export function useShortcuts(shortcuts: Shortcuts): void {
  const press = useEffectEvent((event: KeyboardEvent): void => {
    const shortcut = shortcuts[event.code];
    if (shortcut === undefined || isTaken(event)) return;
    event.preventDefault();
    shortcut(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    // The menus listen on the window, and so hear only of the arrows that are not shortcuts.
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, []);
}

/** A shortcut that does not repeat while its key is held. */
export function once(action: () => void): (event: KeyboardEvent) => void {
  return ({ repeat }) => repeat || action();
}

function isTaken(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (document.querySelector('dialog[open]')) return true;
  if (event.code === 'Escape') return document.querySelector(':popover-open') !== null;
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  // A slider or a list keeps the focus after the mouse has used it, so neither takes a shortcut.
  if (target.matches('input:not([type=range]), textarea')) return true;
  return event.code === 'Space' && target.matches('button');
}

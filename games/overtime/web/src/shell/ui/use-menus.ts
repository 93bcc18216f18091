import { moveFocus, navigateByPad } from '@tickwright/client';
import { type MouseEvent as ReactMouseEvent, useEffect } from 'react';
import { playSound } from '../../sound/speaker.ts';
import { DIRECTIONS, type Direction } from '../controls/buttons.ts';
import { preferences } from '../settings/preferences.ts';

const CONTROLS = 'button, a[href], input, select';

/**
 * While `isActive`, the arrows, the movement keys and gamepads move about the page, with a sound.
 * Esc or a gamepad's B closes what is open, or else presses the control marked `data-back`.
 */
export function useMenus(isActive: boolean): void {
  useEffect(() => {
    if (!isActive) return;
    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener('keydown', press, { signal });
    window.addEventListener('focusin', soundFocus, { signal });
    window.addEventListener('click', soundClick, { signal, capture: true });
    const stopPads = navigateByPad(document.body, { onBack: goBack });
    return () => {
      listening.abort();
      stopPads();
    };
  }, [isActive]);
}

export function sound(name: Parameters<typeof playSound>[0]): void {
  playSound(name, preferences.value.volume);
}

/** An `onMouseDown` that keeps a clicked button from taking Space and Enter for itself. */
export function keepFocusOffButtons(event: ReactMouseEvent): void {
  const { target } = event;
  // No shortcut works in a dialog, and there the focus should follow the mouse.
  if (!(target instanceof Element) || target.closest('dialog')) return;
  if (target.closest('button')) event.preventDefault();
}

function press(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  const direction = directionOf(event.code);
  if (event.code === 'Escape') {
    event.preventDefault();
    // From a field, it would throw away what has been typed.
    const field = document.querySelector<HTMLElement>('input:read-write:focus');
    if (field !== null) field.blur();
    else if (!event.repeat) goBack();
  } else if (direction !== undefined && !isForTheControl(event, direction)) {
    event.preventDefault();
    moveFocus(document.body, direction);
  }
}

function directionOf(code: string): Direction | undefined {
  // Whatever they are bound to, these two press the focused control.
  if (code === 'Enter' || code === 'Space') return undefined;
  return (
    DIRECTIONS.find((direction) => code.toLowerCase() === `arrow${direction}`) ??
    DIRECTIONS.find((direction) => preferences.value.keys[direction].includes(code))
  );
}

function isForTheControl({ target, code }: KeyboardEvent, direction: Direction): boolean {
  if (!(target instanceof Element)) return false;
  const isSideways = direction === 'left' || direction === 'right';
  if (target.matches('input:read-write')) return isSideways || !code.startsWith('Arrow');
  return target.matches(isSideways ? '[type=range], select' : 'select');
}

function goBack(): void {
  const dialog = [...document.querySelectorAll<HTMLDialogElement>('dialog[open]')].at(-1);
  const popover = document.querySelector<HTMLElement>(':popover-open');
  if (popover) popover.hidePopover();
  else if (dialog) dialog.close();
  else document.querySelector<HTMLElement>('[data-back]')?.click();
  if (popover || dialog) sound('back');
}

function soundFocus({ target, relatedTarget }: FocusEvent): void {
  const isStep = relatedTarget !== null && target instanceof Element;
  if (isStep && target.matches(`:is(${CONTROLS}):focus-visible`)) sound('move');
}

function soundClick({ target }: MouseEvent): void {
  const control = target instanceof Element ? target.closest('button, a[href]') : null;
  if (control === null) return;
  if (control.matches('[aria-disabled=true]')) sound('refuse');
  else if (control.matches('[data-back]')) sound('back');
  else sound(control.matches('.go') ? 'ready' : 'choose');
}

import { addDefaultStyles } from '../elements.ts';
import { interceptPadPresses } from './pad-presses.ts';

/** This is longer than the gap between a player's presses, and than a held key takes to repeat. */
const IDLE_MS = 750;

const LOCKED = 'tickwright-menus-locked';
const STYLE = `.${LOCKED} :is(a[href], button, summary) { opacity: 0.6; pointer-events: none; }`;

/** How many locks are in force. */
let lockCount = 0;

/**
 * Keeps key presses, pad presses, taps and clicks from the page until there has been none for three
 * quarters of a second. Call it when a menu interrupts play, so that a press meant for the game
 * chooses nothing. Links and buttons are dimmed meanwhile. Returns the function that ends the lock
 * early.
 *
 * @example
 * show('You win');
 * const unlock = lockMenusUntilIdle();
 */
export function lockMenusUntilIdle(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let timer = setTimeout(unlock, IDLE_MS);

  function restartTimer(): void {
    clearTimeout(timer);
    timer = setTimeout(unlock, IDLE_MS);
  }

  function unlock(): void {
    if (listening.signal.aborted) return;
    listening.abort();
    stopIntercepting();
    clearTimeout(timer);
    lockCount--;
    if (lockCount === 0) document.documentElement.classList.remove(LOCKED);
  }

  const stopIntercepting = interceptPadPresses(restartTimer);
  window.addEventListener('keydown', restartTimer, options);
  window.addEventListener('pointerdown', restartTimer, options);
  window.addEventListener('keydown', swallowKey, options);
  // The first of these would move the focus.
  window.addEventListener('mousedown', swallow, options);
  window.addEventListener('click', swallow, options);

  addDefaultStyles(document, STYLE);
  lockCount++;
  document.documentElement.classList.add(LOCKED);
  return unlock;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Keeps a key from the page. Unless it would press a button, the browser may still act on it. */
function swallowKey(event: KeyboardEvent): void {
  if (event.key === 'Enter' || event.key === ' ') event.preventDefault();
  event.stopImmediatePropagation();
}

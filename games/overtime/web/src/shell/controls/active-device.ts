import { onPadPress, type PadPress, watchPads } from '@tickwright/client';
import { preferences } from '../settings/preferences.ts';
import { Store } from '../store.ts';
import { isBound } from './layout.ts';

/** What was used last: a gamepad is named by its player's number. */
export type ActiveDevice = 'keyboard' | 'touch' | number;

export const activeDevice: Store<ActiveDevice> = new Store<ActiveDevice>(
  matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard',
);

/**
 * Whether player 1, of two at this screen, last played by touch. Player 2's keys and gamepad do not
 * change it.
 */
export const isFirstSeatOnTouch: Store<boolean> = new Store(activeDevice.value === 'touch');

/** The player's number of each gamepad that is plugged in. */
export const pluggedIn: Store<readonly number[]> = new Store<readonly number[]>([]);

/** Keeps this file's stores true. Returns the function that stops it. */
export function followDevices(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  window.addEventListener('keydown', noteKey, options);
  window.addEventListener('pointerdown', notePointer, options);
  const stopPresses = onPadPress(notePadPress);
  const stopPads = watchPads((pads) => {
    const players = pads.map(({ player }) => player);
    pluggedIn.set(players);
    const held = activeDevice.value;
    if (typeof held === 'number' && !players.includes(held))
      activeDevice.set(players[0] ?? 'keyboard');
  });
  return () => {
    listening.abort();
    stopPresses();
    stopPads();
  };
}

function noteKey({ code }: KeyboardEvent): void {
  activeDevice.set('keyboard');
  if (isBound(preferences.value.sharedKeys, code, 0)) isFirstSeatOnTouch.set(false);
}

function notePointer({ pointerType }: PointerEvent): void {
  if (pointerType !== 'touch') return;
  activeDevice.set('touch');
  isFirstSeatOnTouch.set(true);
}

function notePadPress({ player }: PadPress): void {
  activeDevice.set(player);
  if (player === 0) isFirstSeatOnTouch.set(false);
}

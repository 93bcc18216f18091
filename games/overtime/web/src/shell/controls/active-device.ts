import { onPadPress, watchPads } from '@tickwright/client';
import { Store } from '../store.ts';

/** What was used last: a gamepad is named by its player's number. */
export type ActiveDevice = 'keyboard' | 'touch' | number;

export const activeDevice: Store<ActiveDevice> = new Store<ActiveDevice>(
  matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard',
);

/** The player's number of each gamepad that is plugged in. */
export const pluggedIn: Store<readonly number[]> = new Store<readonly number[]>([]);

/** Keeps `activeDevice` and `pluggedIn` true. Returns the function that stops it. */
export function followDevices(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  window.addEventListener('keydown', () => activeDevice.set('keyboard'), options);
  window.addEventListener(
    'pointerdown',
    ({ pointerType }) => {
      if (pointerType === 'touch') activeDevice.set('touch');
    },
    options,
  );
  const stopPresses = onPadPress(({ player }) => activeDevice.set(player));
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

import { onPadPress, watchPads } from '@tickwright/client';
import { Store } from '../store.ts';

/** What was used last: a gamepad is named by its player's number. */
export type InHand = 'keyboard' | 'touch' | number;

export const inHand: Store<InHand> = new Store<InHand>(
  matchMedia('(pointer: coarse)').matches ? 'touch' : 'keyboard',
);

/** The player's number of each gamepad that is plugged in. */
export const pluggedIn: Store<readonly number[]> = new Store<readonly number[]>([]);

/** Keeps `inHand` and `pluggedIn` true. Returns the function that stops it. */
export function followDevices(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  window.addEventListener('keydown', () => inHand.set('keyboard'), options);
  window.addEventListener(
    'pointerdown',
    ({ pointerType }) => pointerType === 'touch' && inHand.set('touch'),
    options,
  );
  const stopPresses = onPadPress(({ player }) => inHand.set(player));
  const stopPads = watchPads((pads) => {
    const players = pads.map(({ player }) => player);
    pluggedIn.set(players);
    const held = inHand.value;
    if (typeof held === 'number' && !players.includes(held)) inHand.set(players[0] ?? 'keyboard');
  });
  return () => {
    listening.abort();
    stopPresses();
    stopPads();
  };
}

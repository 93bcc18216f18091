import type { InputDevice } from '@tickwright/client';
import { useEffect } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import { usePreferences } from '../settings/preferences.ts';
import { useValue } from '../store.ts';
import { activeDevice, isFirstSeatOnTouch } from './active-device.ts';
import { devicesForOne, devicesForSeat, touchDevice } from './devices.ts';
import { COLUMNS } from './layout.ts';

/** Who plays at this screen. */
export interface LocalPlayers {
  match: { attach(device: InputDevice<Overtime>, seat?: number): () => void };
  /** The seat of someone playing alone, or `both` for two people. */
  seat: number | 'both';
}

/**
 * Plays the match from the player's devices, as they are bound at the time; with null, from none.
 * The touch controls are drawn in `touchArea`, and are the first seat's when two play.
 */
export function useDevices(localPlayers: LocalPlayers | null, touchArea: HTMLElement | null): void {
  const { keys, sharedKeys, pads, deadZone, touch } = usePreferences();
  const { match, seat } = localPlayers ?? {};

  useEffect(() => {
    if (match === undefined) return;
    const bindings = { keys, sharedKeys, pads, deadZone };
    const detachers =
      seat === 'both'
        ? COLUMNS.flatMap((at) => devicesForSeat(at, bindings).map((it) => match.attach(it, at)))
        : devicesForOne(bindings).map((device) => match.attach(device, seat));
    return () => {
      for (const detach of detachers) detach();
    };
  }, [match, seat, keys, sharedKeys, pads, deadZone]);

  useEffect(() => {
    if (touchArea === null) return;
    return match?.attach(touchDevice(touchArea, touch.order), seat === 'both' ? 0 : seat);
  }, [match, seat, touchArea, touch.order]);
}

/** Whether to draw the touch controls: for someone alone or, if `isShared`, for player 1 of two. */
export function useShowsTouch(isShared: boolean): boolean {
  const { shown } = usePreferences().touch;
  const isAloneOnTouch = useValue(activeDevice) === 'touch';
  const isFirstOnTouch = useValue(isFirstSeatOnTouch);
  const isOnTouch = isShared ? isFirstOnTouch : isAloneOnTouch;
  return isOnTouch ? shown !== 'never' : shown === 'always';
}

import { onPadPress, type PadPress } from '@tickwright/client';
import { useEffect, useEffectEvent } from 'react';

/** Hears each press on any gamepad while mounted. */
export function usePadPress(listener: (press: PadPress) => void): void {
  const hear = useEffectEvent(listener);
  useEffect(() => onPadPress((press) => hear(press)), []);
}

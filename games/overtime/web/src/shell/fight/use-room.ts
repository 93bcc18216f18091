import type { NetBridge, RoomStatus } from '@tickwright/client';
import { useCallback, useSyncExternalStore } from 'react';
import type { Overtime } from '../../generated/overtime.ts';

export function useRoom(bridge: NetBridge<Overtime>): RoomStatus | null {
  const subscribe = useCallback((listener: () => void) => bridge.on('status', listener), [bridge]);
  return useSyncExternalStore(subscribe, () => bridge.status).room;
}

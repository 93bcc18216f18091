import { mountChat } from '@tickwright/client';
import { type ReactNode, useEffect, useRef } from 'react';
import { api } from './api.ts';

/** The chat between a room's players. */
export function Chat({ room }: { room: string }): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (place.current === null) return;
    return mountChat(place.current, api, { channels: [`room-${room}`] });
  }, [room]);
  return <div ref={place} className="chat" />;
}

import type { OnlineMatch } from '@tickwright/client';
import { mountNetworkOverlay } from '@tickwright/client';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Overtime } from '../../generated/overtime.ts';

/** The engine's network overlay, for as long as this is mounted. */
export function NetworkPanel({ match }: { match: OnlineMatch<Overtime> }): ReactNode {
  const corner = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (corner.current !== null) return mountNetworkOverlay(corner.current, match);
  }, [match]);

  return <div ref={corner} className="network" />;
}

import type { NetBridge } from '@tickwright/client';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Overtime } from '../../generated/overtime.ts';
import type { mountFight } from '../../scene/mount.ts';

interface FightProps {
  bridge: NetBridge<Overtime>;
  /** Passed in, since the scene is loaded only when there is a fight to show. */
  mount: typeof mountFight;
}

/** The Phaser scene, for as long as this is mounted. */
export function Fight({ bridge, mount }: FightProps): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (stage.current === null) return;
    const fight = mount(stage.current, bridge);
    return () => fight.destroy();
  }, [bridge, mount]);

  return <div ref={stage} className="stage" role="img" aria-label="The fight" />;
}

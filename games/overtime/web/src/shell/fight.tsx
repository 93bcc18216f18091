import { type ReactNode, useEffect, useRef } from 'react';
import type { Session } from './session.ts';

/** The Phaser scene, for as long as this is mounted. */
export function Fight({ session }: { session: Session }): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (stage.current === null) return;
    const fight = session.mountFight(stage.current, session.match);
    return () => fight.destroy();
  }, [session]);

  return <div ref={stage} className="stage" role="img" aria-label="The fight" />;
}

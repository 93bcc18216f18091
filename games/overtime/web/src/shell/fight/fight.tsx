import type { NetBridge } from '@tickwright/client';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Overtime, Picture } from '../../generated/overtime.ts';
import type { Game } from '../game.ts';
import { usePreferences, useReducedMotion } from '../settings/preferences.ts';

export interface FightProps {
  bridge: NetBridge<Overtime>;
  /** Passed in, since the scene is loaded only when there is a fight to show. */
  mount: Game['mountFight'];
  boxes?: boolean | undefined;
  /** Sees each picture that the scene draws. */
  onPicture?: ((picture: Picture) => void) | undefined;
}

/** The Phaser scene, for as long as this is mounted. */
export function Fight({ bridge, mount, boxes = false, onPicture }: FightProps): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const fight = useRef<ReturnType<typeof mount>>(null);
  const { volume } = usePreferences();
  const reducedMotion = useReducedMotion();
  const options = useEffectEvent(() => ({ boxes, volume, reducedMotion }));
  const see = useEffectEvent((picture: Picture) => onPicture?.(picture));

  useEffect(() => {
    if (stage.current === null) return;
    const mounted = mount(stage.current, overlooked(bridge, see), options());
    fight.current = mounted;
    return () => mounted.destroy();
  }, [bridge, mount]);
  useEffect(() => {
    fight.current?.set({ boxes, volume, reducedMotion });
  }, [boxes, volume, reducedMotion]);

  return <div ref={stage} className="stage" role="img" aria-label="The fight" />;
}

/** The same bridge, with someone looking over the scene's shoulder. */
function overlooked(
  bridge: NetBridge<Overtime>,
  see: (picture: Picture) => void,
): NetBridge<Overtime> {
  return {
    game: bridge.game,
    data: bridge.data,
    get status() {
      return bridge.status;
    },
    frame() {
      const frame = bridge.frame();
      if (frame !== null) see(frame.picture);
      return frame;
    },
    command: (command) => bridge.command(command),
    on: (kind, listener) => bridge.on(kind, listener),
  };
}

import type { NetBridge } from '@tickwright/client';
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { Overtime, Picture } from '../../generated/overtime.ts';
import { useArtwork } from '../artwork.ts';
import type { Game } from '../game.ts';
import { usePreferences, useReducedMotion } from '../settings/preferences.ts';

export interface FightProps {
  bridge: NetBridge<Overtime>;
  /**
   * Mounts the scene. It is passed in, since the scene is loaded only when there is a fight to
   * show.
   */
  mount: Game['mountFight'];
  /** Whether both players are at this screen, so that neither is marked as its own. */
  isShared?: boolean | undefined;
  boxes?: boolean | undefined;
  /** Sees each picture that the scene draws. */
  onPicture?: ((picture: Picture) => void) | undefined;
}

/** The Phaser scene, for as long as this is mounted. */
export function Fight(props: FightProps): ReactNode {
  const { bridge, mount, isShared = false, boxes = false, onPicture } = props;
  const stage = useRef<HTMLDivElement>(null);
  const fight = useRef<ReturnType<typeof mount>>(null);
  const { volume } = usePreferences();
  const reducedMotion = useReducedMotion();
  const artwork = useArtwork();
  const options = useEffectEvent(() => ({ boxes, volume, reducedMotion, artwork }));
  const see = useEffectEvent((picture: Picture) => onPicture?.(picture));

  useEffect(() => {
    if (stage.current === null) return;
    const mounted = mount(stage.current, observedBridge(bridge, isShared, see), options());
    fight.current = mounted;
    return () => mounted.destroy();
  }, [bridge, mount, isShared]);
  useEffect(() => {
    fight.current?.set({ boxes, volume, reducedMotion, artwork });
  }, [boxes, volume, reducedMotion, artwork]);

  return <div ref={stage} className="stage" role="img" aria-label="The fight" />;
}

/** Wraps a bridge so that `see` gets each picture, and so that a shared screen has no own seat. */
function observedBridge(
  bridge: NetBridge<Overtime>,
  isShared: boolean,
  see: (picture: Picture) => void,
): NetBridge<Overtime> {
  return {
    game: bridge.game,
    data: bridge.data,
    get status() {
      const { status } = bridge;
      return isShared && status.room ? { ...status, room: { ...status.room, seat: null } } : status;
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

import type { NetBridge } from '@tickwright/client';
import Phaser from 'phaser';
import type { Overtime } from '../generated/overtime.ts';
import { FightScene, SCENE_KEY } from './fight-scene.ts';
import { HEIGHT, INK, WIDTH } from './look.ts';

/** The canvas is never narrower or wider than this, in device pixels. */
const MIN_WIDTH = 320;
const MAX_WIDTH = 3840;

/** Shows the fight as large as fits in `parent`, until `destroy` is called. */
export function mountFight(
  parent: HTMLElement,
  bridge: NetBridge<Overtime>,
): { game: Phaser.Game; destroy(): void } {
  const game = new Phaser.Game({
    // The picture is all paths, which Canvas draws natively and WebGL must first cut into
    // triangles on every frame. Without a graphics card the difference is several times over.
    type: Phaser.CANVAS,
    parent,
    backgroundColor: INK,
    canvasStyle: 'display: block; width: 100%; height: 100%; object-fit: contain',
    scale: { mode: Phaser.Scale.NONE, ...canvasSize(parent), expandParent: false },
    input: { keyboard: false, mouse: false, touch: false, gamepad: false, windowEvents: false },
    audio: { noAudio: true },
    autoFocus: false,
    banner: false,
    scene: new FightScene(bridge),
  });

  const observer = new ResizeObserver(() => {
    const { width, height } = canvasSize(parent);
    if (game.isBooted && width !== game.scale.width) game.scale.resize(width, height);
  });
  observer.observe(parent);

  return {
    game,
    destroy(): void {
      observer.disconnect();
      // Phaser puts destruction off until its next frame, which a hidden tab does not have.
      game.scene.stop(SCENE_KEY);
      game.canvas?.remove();
      game.destroy(true);
    },
  };
}

/** One canvas pixel for each device pixel of the largest 16:9 area inside `parent`. */
function canvasSize(parent: HTMLElement): { width: number; height: number } {
  const fitted = Math.min(parent.clientWidth, (parent.clientHeight * WIDTH) / HEIGHT);
  const width = Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, fitted * devicePixelRatio)));
  return { width, height: Math.round((width * HEIGHT) / WIDTH) };
}

import type { FighterId, MoveId, StageId } from '../generated/overtime.ts';
import { drawBackdrop, drawCropped } from './artwork.ts';
import { dress } from './cast.ts';
import { type Dressed, down, drawBody } from './figure/body.ts';
import { skeleton } from './figure/skeleton.ts';
import { letter, measure } from './lettering.ts';
import { INK, YELLOW } from './palette.ts';
import { oval, Pen } from './pen.ts';
import { breathing, cheering, keyPoses, POSE_SETS } from './poses/acting.ts';
import { type Face, type Pose, UPRIGHT } from './poses/pose.ts';
import { SpriteCache } from './sprite-cache.ts';
import { HEIGHT, Lens } from './stages/lens.ts';
import { drawScenery } from './stages/scenery.ts';

interface Look {
  /** 1, the default, is to the right. */
  facing?: number;
  /** The second outfit, which seat 1 wears when both chose the same fighter. */
  alternate?: boolean;
}

type FigurePose = 'idle' | 'win' | 'loss' | 'action';

/** The move that shows each fighter off best. */
const SIGNATURES: Record<FighterId, MoveId> = {
  intern: 'standHeavy',
  auditor: 'standHeavy',
  boss: 'super',
};

/** How wide and high `drawBust` is. */
export const BUST = 136;

/** Head and shoulders, on a clear background. */
export function drawPortrait(
  canvas: HTMLCanvasElement,
  fighter: FighterId,
  { face = 'calm', facing = 1, alternate = false }: Look & { face?: Face } = {},
  upload?: HTMLImageElement,
): void {
  const pen = fitted(canvas, BUST, BUST);
  pen.place({ at: [0, -BUST / 2], scale: [facing, 1] }, () =>
    drawBust(pen, dress(fighter, alternate), face, upload),
  );
}

/** The whole fighter, on a clear background and at one scale for all. `tick` animates it. */
export function drawFigure(
  canvas: HTMLCanvasElement,
  fighter: FighterId,
  {
    pose = 'idle',
    tick = 0,
    facing = 1,
    alternate = false,
  }: Look & { pose?: FigurePose; tick?: number } = {},
): void {
  const pen = fitted(canvas, 430, 410);
  const isLunging = pose === 'action' && fighter !== 'boss';
  pen.place({ at: [isLunging ? -66 * facing : 0, -16], scale: [facing, 1] }, () => {
    pen.place({ alpha: 0.3 }, () => pen.wash(oval(6, 0, 92, 13), INK));
    drawBody(pen, dress(fighter, alternate), posed(fighter, pose, tick), {
      sway: Math.sin(tick / 8) * 0.06,
    });
  });
}

/** A stage with nobody on it, filling the canvas. */
export function drawStageThumbnail(
  canvas: HTMLCanvasElement,
  stage: StageId,
  upload?: HTMLImageElement,
): void {
  const pen = fitted(canvas, 0, HEIGHT);
  const density = canvas.height / HEIGHT;
  const sprites = new SpriteCache(density);
  const lens = new Lens({ x: 0, rise: 20, zoom: 1 }, canvas.width / density);
  pen.place({ at: [0, -HEIGHT] }, () =>
    upload
      ? drawBackdrop(pen, sprites, upload, lens)
      : drawScenery(pen, sprites, stage, lens, { tick: 0, excitement: 0.8 }),
  );
  sprites.release();
}

/** Words in the game's own capitals, as large as fits. */
export function drawTitle(
  canvas: HTMLCanvasElement,
  words: string,
  { colour = YELLOW } = {},
): void {
  const pen = fitted(canvas, measure(words, 100) + 90, 170);
  letter(pen, words, [-4, -90], { size: 100, colour, finish: 'title' });
}

/** Head and shoulders that face right, about the middle of a square `BUST` across. */
export function drawBust(pen: Pen, dressed: Dressed, face: Face, upload?: HTMLImageElement): void {
  if (upload) {
    drawCropped(pen, upload, BUST, BUST);
    return;
  }
  const pose = { ...UPRIGHT, face };
  const [x, y] = down(skeleton(dressed.character.build, pose).head);
  pen.place({ at: [-x, -y + 2] }, () => drawBody(pen, dressed, pose));
}

function posed(fighter: FighterId, pose: FigurePose, tick: number): Pose {
  const { stance, loss } = POSE_SETS[fighter];
  switch (pose) {
    case 'idle':
      return breathing(stance, tick);
    case 'win':
      return cheering(fighter, tick + 15);
    case 'loss':
      return breathing({ ...stance, ...loss }, tick / 2);
    case 'action':
      return keyPoses(fighter, SIGNATURES[fighter])[fighter === 'boss' ? 'windUp' : 'strike'];
  }
}

/**
 * Clears a canvas, gives it a pixel for each of the device's, and returns a pen for which an area
 * of that size just fits, with its origin at the middle of the bottom edge.
 */
function fitted(canvas: HTMLCanvasElement, width: number, height: number): Pen {
  const { clientWidth, clientHeight } = canvas;
  // A canvas that is not laid out keeps the size that it was given.
  const size = {
    width: Math.round(clientWidth * devicePixelRatio) || canvas.width,
    height: Math.round(clientHeight * devicePixelRatio) || canvas.height,
  };
  if (size.width !== canvas.width || size.height !== canvas.height) Object.assign(canvas, size);
  const pen = Pen.on(canvas);
  pen.context.resetTransform();
  pen.context.clearRect(0, 0, size.width, size.height);
  const scale = Math.min(canvas.width / width, canvas.height / height);
  pen.context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height);
  return pen;
}

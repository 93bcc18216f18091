import { INK, RED, SKY, shade, WHITE } from '../palette.ts';
import { oval, type Pen, polygon } from '../pen.ts';
import type { Face } from '../poses/pose.ts';
import type { Point } from '../vector.ts';

type Mouth = 'smile' | 'flat' | 'frown' | 'smirk' | 'grit' | 'shout' | 'gasp' | 'laugh' | 'loll';

export interface Expression {
  eyes: 'open' | 'wide' | 'squeezed' | 'crossed' | 'smiling';
  /** How far the lids are down, from 0 to 1. */
  lids: number;
  /** How far the brows dip toward the nose, in radians. Below 0 they plead. */
  scowl: number;
  mouth: Mouth;
}

/** Where one character's features are, and how they rest. */
export interface Features {
  /** The near eye and the far one. */
  eyes: readonly [Point, Point];
  eyeSize: Point;
  browWidth: number;
  mouth: Point;
  mouthSize: number;
  lips: string;
  calm: Expression;
}

const EXPRESSIONS: Record<Exclude<Face, 'calm'>, Expression> = {
  keen: { eyes: 'open', lids: 0.3, scowl: 0.4, mouth: 'smirk' },
  fierce: { eyes: 'open', lids: 0.25, scowl: 0.55, mouth: 'shout' },
  braced: { eyes: 'open', lids: 0.4, scowl: 0.45, mouth: 'grit' },
  hurt: { eyes: 'squeezed', lids: 0, scowl: -0.35, mouth: 'shout' },
  shocked: { eyes: 'wide', lids: 0, scowl: -0.3, mouth: 'gasp' },
  out: { eyes: 'crossed', lids: 0, scowl: -0.25, mouth: 'loll' },
  happy: { eyes: 'smiling', lids: 0, scowl: -0.12, mouth: 'laugh' },
  glum: { eyes: 'open', lids: 0.5, scowl: -0.4, mouth: 'frown' },
};

const CLOSED_MOUTHS: Partial<Record<Mouth, string>> = {
  smile: 'M-11 -3Q-1 6 10 -1M-13 -1-10 -5',
  flat: 'M-7 1Q0 -1 7 0',
  frown: 'M-9 4Q0 -5 9 3',
  loll: 'M-10 1Q-5 -4 0 0T10 -1',
};
const OPEN_MOUTHS: Partial<Record<Mouth, string>> = {
  smirk: 'M-12 -5Q0 0 11 -2Q8 6 0 6T-12 -5Z',
  grit: 'M-12 -4Q0 -2 11 -4Q13 1 11 5Q0 4-12 7Q-15 1-12 -4Z',
  shout: 'M-10 -6Q1 -8 11 -6Q12 4 7 10Q-2 13-11 10Q-14 2-10 -6Z',
  gasp: 'M0 -6C8 -6 8 11 0 11S-8 -6 0 -6Z',
  laugh: 'M-13 -6Q0 -3 12 -6Q11 11 0 11T-13 -6Z',
};

export function expressionOf(features: Features, face: Face): Expression {
  return face === 'calm' ? features.calm : EXPRESSIONS[face];
}

export function drawEyes(pen: Pen, features: Features, face: Face, skin: string): void {
  const { eyes, lids, scowl } = expressionOf(features, face);
  forEachEye(pen, features, (gaze) => {
    if (eyes === 'squeezed') return pen.line('M-6 -6 5 0-6 5', 3.6);
    if (eyes === 'crossed') return pen.line('M-5 -5 5 5M-5 5 5 -5', 3.6);
    if (eyes === 'smiling') return pen.line('M-6 3Q0 -8 6 3', 3.6);
    const swell = eyes === 'wide' ? 1.2 : 1;
    const width = features.eyeSize[0] * swell;
    const height = features.eyeSize[1] * swell;
    const white = oval(0, 0, width, height);
    const pupil = eyes === 'wide' ? 2.2 : width * 0.52;
    pen.shape(white, WHITE, 1.8);
    pen.inside(white, () => {
      pen.wash(oval(gaze * width * 0.32, 0.8, pupil, pupil * 1.25), INK);
      if (eyes === 'open') pen.wash(oval(gaze * width * 0.5, -0.6, 1.3), WHITE);
      if (lids === 0) return;
      const edge = height * (2 * lids - 1);
      const slope = scowl * 12;
      const lid = polygon([-14, edge - slope], [14, edge + slope], [14, -30], [-14, -30]);
      pen.shape(lid, shade(skin), 2.2);
    });
  });
}

export function drawBrows(pen: Pen, features: Features, face: Face, colour: string): void {
  const { eyes, lids, scowl } = expressionOf(features, face);
  const lift = features.eyeSize[1] + (eyes === 'wide' ? 8 : 5) - lids * 7;
  forEachEye(pen, features, () =>
    pen.place({ at: [0, -lift], turn: scowl }, () =>
      pen.cord('M-8 1Q0 -2 7 0', features.browWidth, colour, 1.6),
    ),
  );
}

export function drawMouth(pen: Pen, features: Features, face: Face): void {
  const { mouth } = expressionOf(features, face);
  pen.place({ at: features.mouth, scale: features.mouthSize }, () => {
    if (mouth === 'loll') pen.shape('M-2 0V7C-2 13 8 13 8 7V0Z', RED, 1.8);
    const closed = CLOSED_MOUTHS[mouth];
    const open = OPEN_MOUTHS[mouth];
    if (closed) {
      if (features.lips !== INK) pen.line(closed, 7, features.lips);
      pen.line(closed, 2.8);
    }
    if (!open) return;
    const isToothy = mouth === 'grit' || mouth === 'smirk';
    pen.line(open, 5, features.lips);
    pen.wash(open, isToothy ? WHITE : '#4a1230');
    if (mouth === 'grit') pen.line('M-5 -3V5M3 -3V4', 1.4);
    if (isToothy) return;
    pen.inside(open, () => {
      pen.wash(oval(-2, 11, 9, 6), RED);
      if (mouth !== 'gasp') pen.wash('M-14 -9H14V-2Q0 0-14 -2Z', WHITE);
    });
  });
}

/** A bead of sweat, on a face that is having a bad time. */
export function drawSweat(pen: Pen, face: Face, at: Point): void {
  if (face !== 'shocked' && face !== 'glum') return;
  pen.place({ at }, () => pen.shape('M0 -9C7 0 6 7 0 7S-7 0 0 -9Z', SKY, 1.8));
}

/** Each eye is drawn with the nose toward +x, so `gaze` says which way is forward. */
function forEachEye(pen: Pen, { eyes }: Features, draw: (gaze: 1 | -1) => void): void {
  pen.place({ at: eyes[1], scale: [-0.82, 0.96] }, () => draw(-1));
  pen.place({ at: eyes[0] }, () => draw(1));
}

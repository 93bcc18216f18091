import { ITEMS } from '../items.ts';
import { blend, shade, WHITE } from '../palette.ts';
import { box, type Pen, trail, tube } from '../pen.ts';
import type { Grip, Pose } from '../poses/pose.ts';
import { add, between, heading, lerp, type Point, rotate } from '../vector.ts';
import type { Character, Girth, Outfit } from './character.ts';
import { drawHand } from './hands.ts';
import { DEGREE, type Limb, skeleton } from './skeleton.ts';

/** A character in one of their outfits. */
export interface Dressed {
  character: Character;
  outfit: Outfit;
}

/** Draws a whole figure that faces right, with its feet at the pen's origin. */
export function drawBody(pen: Pen, dressed: Dressed, pose: Pose, sway = 0): void {
  const { character, outfit } = dressed;
  const bones = skeleton(character.build, pose);
  const spine = { at: down(bones.hip), turn: pose.lean * DEGREE, scale: [1, pose.spine] as const };
  // Loose things hang down from a body that leans, and lie along one that is flat.
  const hang = sway - Math.sin(spine.turn * 2) * 0.4;
  const pivot = { at: down(add(bones.chest, pose.shift)), turn: pose.spin * DEGREE };
  const leadHand = (): void => drawGrip(pen, dressed, bones.lead, pose.leadGrip, pose.leadTurn);
  const rearArm = (): void => drawArm(pen, dressed, bones.rear);
  const isLeadHandBehind = pose.lead[0] < 0;
  const isShoulderUnderChin = pose.twist > 0.7;
  pen.place(pivot, () => {
    pen.context.translate(-bones.chest[0], bones.chest[1]);
    pen.place(spine, () => character.drawTails?.(pen, outfit, hang));
    drawArm(pen, dressed, bones.lead);
    if (isLeadHandBehind) leadHand();
    drawLeg(pen, dressed, bones.leadFoot, pose.leadToe);
    drawLeg(pen, dressed, bones.rearFoot, pose.rearToe);
    pen.place(spine, () => character.drawTorso(pen, outfit, hang));
    if (isShoulderUnderChin) rearArm();
    pen.place({ at: down(bones.head), turn: pose.tilt * DEGREE }, () =>
      character.drawHead(pen, outfit, pose.face, sway),
    );
    if (!isLeadHandBehind) leadHand();
    if (!isShoulderUnderChin) rearArm();
    drawGrip(pen, dressed, bones.rear, pose.rearGrip, pose.rearTurn);
  });
}

function drawArm(pen: Pen, { character, outfit }: Dressed, limb: Limb): void {
  const [shoulder, elbow, hand] = [down(limb[0]), down(limb[1]), down(limb[2])];
  const [top, upper, joint, lower, wrist] = character.arm;
  const { sleeve } = character;
  // A rolled sleeve's cuff covers the round end of the upper arm.
  const cuff = add(between(elbow, hand, sleeve), rotate([joint * 0.3, 0], heading(elbow, hand)));
  const cuffRadius = lerp(joint, wrist, sleeve) + 2;
  const depth = joint * 0.4;
  if (sleeve < 0.5) {
    const forearm = tube([elbow, joint - 2], [between(elbow, hand, 0.45), lower], [hand, wrist]);
    pen.solid(forearm, outfit.skin, depth);
    const upperArm = tube([shoulder, top], [between(shoulder, elbow, 0.45), upper], [elbow, joint]);
    pen.solid(upperArm, outfit.sleeves, depth);
  } else {
    pen.solid(flesh([shoulder, elbow, hand], character.arm), outfit.sleeves, depth);
  }
  pen.place({ at: cuff, turn: heading(elbow, hand) }, () => {
    const colour = sleeve < 0.5 ? blend(outfit.sleeves, WHITE, 0.55) : outfit.top;
    pen.shape(box(0, -cuffRadius, 5 + joint * 0.4, cuffRadius * 2, 4), colour, 2.6);
  });
}

function drawGrip(pen: Pen, dressed: Dressed, limb: Limb, grip: Grip, degrees: number): void {
  const { character, outfit } = dressed;
  const at = down(limb[2]);
  const isEmpty = grip === 'fist' || grip === 'open' || grip === 'point';
  if (!isEmpty) pen.place({ at, turn: -degrees * DEGREE }, () => ITEMS[grip](pen));
  pen.place({ at, turn: heading(down(limb[1]), at) }, () =>
    drawHand(pen, isEmpty ? grip : 'fist', outfit.skin, character.hand * (isEmpty ? 1 : 0.85)),
  );
}

function drawLeg(pen: Pen, { character, outfit }: Dressed, limb: Limb, degrees: number): void {
  const [hip, knee, ankle] = [down(limb[0]), down(limb[1]), down(limb[2])];
  const [, , joint, , hem] = character.leg;
  const end = add(ankle, rotate([-hem * 0.9, 0], heading(knee, ankle)));
  pen.place({ at: ankle, turn: -degrees * DEGREE }, () => character.drawShoe(pen, outfit));
  pen.solid(flesh([hip, knee, end], character.leg), outfit.trousers, joint * 0.5, () => {
    if (!character.hasPinstripes) {
      pen.line(trail(between(hip, knee, 0.5), knee, end), 1.4, shade(outfit.trousers));
      return;
    }
    const across = rotate([0, 1], heading(hip, ankle));
    for (const offset of [-13, 0, 13]) {
      pen.place({ at: [across[0] * offset, across[1] * offset] }, () =>
        pen.line(trail(hip, knee, ankle), 1.4, blend(outfit.trousers, WHITE, 0.4)),
      );
    }
  });
}

function flesh([root, joint, end]: Limb, girth: Girth): Path2D {
  return tube(
    [root, girth[0]],
    [between(root, joint, 0.45), girth[1]],
    [joint, girth[2]],
    [between(joint, end, 0.45), girth[3]],
    [end, girth[4]],
  );
}

/** A skeleton has y up, as the rules do, and a pen has it down. */
export function down([x, y]: Point): Point {
  return [x, -y];
}

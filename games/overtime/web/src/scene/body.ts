import type { Costume } from './costume.ts';
import { drawHead } from './head.ts';
import { INK, PAPER, YELLOW } from './look.ts';
import { box, oval, type Pen, path } from './pen.ts';
import { type Limb, type Pose, skeleton } from './skeleton.ts';
import { add, between, heading, rotate } from './vector.ts';

const TORSO = path('-25,8 -28,44 -36,78 -32,95 -14,103 16,103 31,95 35,76 29,42 26,8');
const TORSO_SHADE = path('-23,10 -26,44 -33,76 -18,66 -12,36 -12,10');
const SEAT = path('-26,12 27,12 29,-8 16,-20 -16,-20 -29,-8');
const SHOE = path('-15,5 9,5 17,-2 30,-5 35,-10 35,-15 -16,-15');
const FIST = path('-7,-10 2,-15 13,-14 18,-8 18,8 13,14 2,15 -7,10');
const TIE = path('-3,-6 3,-6 9,-48 0,-60 -9,-48');

/**
 * Draws a whole figure from its far limbs to its near ones. `swing` is the angle at which whatever
 * is round its neck hangs.
 */
export function drawBody(pen: Pen, costume: Costume, pose: Pose, swing: number): void {
  const bones = skeleton(pose);
  const spine = pen.at(pose.hip, pose.lean);
  drawArm(pen, bones.leadArm, costume.shirtShade, costume.skin);
  spine.shape(SEAT, costume.trousers);
  drawLeg(pen, bones.leadLeg, pose.leadToe, costume.trousersShade, costume.shoes);
  drawLeg(pen, bones.rearLeg, pose.rearToe, costume.trousers, costume.shoes);

  spine.shape(TORSO, costume.shirt);
  spine.wash(TORSO_SHADE, costume.shirtShade);
  spine.wash(box(-27, 4, 55, 11), INK);
  spine.shape(box(6, 4, 12, 11), YELLOW, 2);
  drawNeckwear(pen.at(add(pose.hip, rotate([10, 92], pose.lean)), swing), costume);
  spine.shape(path('-14,106 10,96 -2,84'), PAPER, 3);
  spine.shape(path('22,104 10,96 23,85'), PAPER, 3);

  drawHead(pen.at(bones.head, pose.tilt), costume, pose.face);
  drawArm(pen, bones.rearArm, costume.shirt, costume.skin);
}

function drawArm(pen: Pen, [shoulder, elbow, hand]: Limb, sleeve: number, skin: number): void {
  pen.tube(
    [
      [elbow, 10],
      [hand, 8],
    ],
    skin,
  );
  pen.tube(
    [
      [shoulder, 13],
      [elbow, 11.5],
    ],
    sleeve,
  );
  const forearm = heading(elbow, hand);
  pen.at(between(elbow, hand, 0.2), forearm).shape(box(-5, -13, 11, 26), PAPER, 3.5);
  const fist = pen.at(hand, forearm);
  fist.shape(FIST, skin);
  fist.line(path('10,-5 18,-5'), 2);
  fist.line(path('10,3 18,3'), 2);
}

function drawLeg(pen: Pen, leg: Limb, toe: number, trousers: number, shoes: number): void {
  const [hip, knee, ankle] = leg;
  pen.tube(
    [
      [hip, 17],
      [knee, 14],
      [between(knee, ankle, 0.92), 11],
    ],
    trousers,
  );
  const shoe = pen.at(ankle, toe);
  shoe.shape(SHOE, shoes);
  shoe.line(path('-16,-13 35,-13'), 5);
}

function drawNeckwear(pen: Pen, costume: Costume): void {
  if (costume.neckwear === 'tie') {
    pen.shape(TIE, YELLOW, 3);
    pen.line(path('-5,-28 5,-22'), 3);
    pen.line(path('-7,-42 7,-34'), 3);
    pen.shape(oval([0, -2], 6), YELLOW, 3);
  } else {
    pen.line(path('-11,2 0,-36 10,2'), 4);
    pen.shape(box(-11, -62, 22, 27), PAPER, 3);
    pen.wash(oval([0, -45], 4.5), costume.hair);
    pen.line(path('-6,-55 6,-55'), 2.5);
  }
}

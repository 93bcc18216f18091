import { ITEM_BOUNDS, ITEMS } from '../items.ts';
import { blend, INK, shade, WHITE } from '../palette.ts';
import { box, OUTLINE, type Pen, trail, tube } from '../pen.ts';
import type { Grip, Item, Pose } from '../poses/pose.ts';
import type { Bounds, SpriteCache } from '../sprite-cache.ts';
import { add, between, heading, lerp, type Point, rotate } from '../vector.ts';
import type { Character, Outfit } from './character.ts';
import { drawHand } from './hands.ts';
import { DEGREE, type Limb, skeleton } from './skeleton.ts';

/** A character in one of their outfits. */
export interface Dressed {
  character: Character;
  outfit: Outfit;
}

export interface BodyOptions {
  /** How far loose things swing back, in radians. */
  sway?: number;
  /** Where to keep the parts that only move and turn, for a figure that is drawn every frame. */
  sprites?: SpriteCache;
}

/** What the parts of one figure are drawn with. */
interface Kit extends Dressed {
  pen: Pen;
  rigid(name: string, bounds: Bounds, paint: (pen: Pen) => void): void;
}

type Joint = readonly [at: Point, radius: number];

const HEAD: Bounds = [-66, -72, 128, 126];
const SHOE: Bounds = [-24, -14, 74, 38];
/** Sprites are finer than they are shown, so that they stay sharp when turned. */
const PRINT_SCALE = 1.8;

/** Draws a whole figure that faces right, with its feet at the pen's origin. */
export function drawBody(
  pen: Pen,
  dressed: Dressed,
  pose: Pose,
  { sway = 0, sprites }: BodyOptions = {},
): void {
  const { character, outfit } = dressed;
  const rigid: Kit['rigid'] = (name, bounds, paint) =>
    sprites
      ? sprites.show(pen, { key: `${outfit.accent} ${name}`, bounds, scale: PRINT_SCALE, paint })
      : paint(pen);
  const kit = { ...dressed, pen, rigid };
  const bones = skeleton(character.build, pose);
  const spine = { at: down(bones.hip), turn: pose.lean * DEGREE, scale: [1, pose.spine] as const };
  // Loose things hang down from a body that leans, and lie along one that is flat.
  const hang = sway - Math.sin(spine.turn * 2) * 0.4;
  const pivot = { at: down(add(bones.chest, pose.shift)), turn: pose.spin * DEGREE };
  const isLeadHandBehind = pose.lead[0] < 0;
  const isShoulderUnderChin = pose.twist > 0.7;
  const leadHand = (): void => {
    drawItem(kit, bones.lead, pose.leadGrip, pose.leadTurn);
    drawGrip(kit, bones.lead, pose.leadGrip);
  };
  const rearArm = (): void => {
    drawItem(kit, bones.rear, pose.rearGrip, pose.rearTurn);
    drawArm(kit, bones.rear);
  };
  pen.place(pivot, () => {
    pen.context.translate(-bones.chest[0], bones.chest[1]);
    pen.place(spine, () => character.drawTails?.(pen, outfit, hang));
    drawArm(kit, bones.lead);
    if (isLeadHandBehind) leadHand();
    drawLeg(kit, bones.leadFoot, pose.leadToe);
    drawLeg(kit, bones.rearFoot, pose.rearToe);
    pen.place(spine, () => {
      rigid('torso', character.torso, (on) => character.drawTorso(on, outfit));
      character.drawNeckwear(pen, outfit, hang);
    });
    if (isShoulderUnderChin) rearArm();
    pen.place({ at: down(bones.head), turn: pose.tilt * DEGREE }, () =>
      rigid(`${pose.face} head`, HEAD, (on) => character.drawHead(on, outfit, pose.face)),
    );
    if (!isLeadHandBehind) leadHand();
    if (!isShoulderUnderChin) rearArm();
    drawGrip(kit, bones.rear, pose.rearGrip);
  });
}

/** A skeleton has y up, as the rules do, and a pen has it down. */
export function down([x, y]: Point): Point {
  return [x, -y];
}

function drawArm({ pen, character, outfit }: Kit, limb: Limb): void {
  const shoulder = down(limb[0]);
  const elbow = down(limb[1]);
  const hand = down(limb[2]);
  const {
    sleeve,
    arm: [top, joint, forearm, wrist],
  } = character;
  const upper: Joint[] = [
    [shoulder, top],
    [elbow, joint],
  ];
  const lower: Joint[] = [
    [between(elbow, hand, 0.45), forearm],
    [hand, wrist],
  ];
  const isRolled = sleeve < 0.5;
  if (isRolled) drawFlesh(pen, [[elbow, joint - 2], ...lower], outfit.skin);
  drawFlesh(pen, isRolled ? upper : [...upper, ...lower], outfit.sleeves);

  // A rolled sleeve's cuff covers the round end of the upper arm.
  const radius = lerp(joint, wrist, sleeve) + 2;
  const cuff = box(joint * 0.3, -radius, 5 + joint * 0.4, radius * 2, 4);
  pen.place({ at: between(elbow, hand, sleeve), turn: heading(elbow, hand) }, () =>
    pen.shape(cuff, isRolled ? blend(outfit.sleeves, WHITE, 0.55) : outfit.top, 2.6),
  );
}

function drawItem({ pen, rigid }: Kit, limb: Limb, grip: Grip, degrees: number): void {
  if (isEmpty(grip)) return;
  pen.place({ at: down(limb[2]), turn: -degrees * DEGREE }, () =>
    rigid(grip, ITEM_BOUNDS[grip], ITEMS[grip]),
  );
}

function drawGrip({ pen, rigid, character, outfit }: Kit, limb: Limb, grip: Grip): void {
  const at = down(limb[2]);
  const [shape, size] = [isEmpty(grip) ? grip : 'fist', character.hand] as const;
  const bounds: Bounds = [-18 * size, -27 * size, 56 * size, 46 * size];
  pen.place({ at, turn: heading(down(limb[1]), at), scale: isEmpty(grip) ? 1 : 0.88 }, () =>
    rigid(shape, bounds, (on) => drawHand(on, shape, outfit.skin, size)),
  );
}

function isEmpty(grip: Grip): grip is Exclude<Grip, Item> {
  return !(grip in ITEMS);
}

function drawLeg({ pen, rigid, character, outfit }: Kit, limb: Limb, degrees: number): void {
  const hip = down(limb[0]);
  const knee = down(limb[1]);
  const ankle = down(limb[2]);
  const [thigh, joint, hem] = character.leg;
  const end = add(ankle, rotate([-hem * 0.9, 0], heading(knee, ankle)));
  pen.place({ at: ankle, turn: -degrees * DEGREE }, () =>
    rigid('shoe', SHOE, (on) => character.drawShoe(on, outfit)),
  );
  drawFlesh(
    pen,
    [
      [hip, thigh],
      [knee, joint],
      [end, hem],
    ],
    outfit.trousers,
  );
  if (!character.hasPinstripes) return;
  const stripes = new Path2D();
  for (const share of [-0.55, 0, 0.55]) {
    const beside = (at: Point, radius: number): Point =>
      add(at, rotate([0, radius * share], heading(hip, ankle)));
    stripes.addPath(trail(beside(hip, thigh), beside(knee, joint), beside(end, hem)));
  }
  pen.line(stripes, 1.4, blend(outfit.trousers, WHITE, 0.4));
}

/** Three fills give a limb its outline, shade and light for far less than a stroke and a clip. */
function drawFlesh(pen: Pen, joints: readonly Joint[], colour: string): void {
  const lit = ([at, radius]: Joint): Joint => [
    add(at, [radius * 0.2, radius * -0.14]),
    radius * 0.76,
  ];
  pen.wash(tube(...joints.map(([at, radius]): Joint => [at, radius + OUTLINE])), INK);
  pen.wash(tube(...joints), shade(colour));
  pen.wash(tube(...joints.map(lit)), colour);
}

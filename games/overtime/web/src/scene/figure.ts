import type Phaser from 'phaser';
import type { FighterPicture } from '../generated/overtime.ts';
import { poseOf, strikePoint } from './acting.ts';
import { drawBody } from './body.ts';
import type { Costume } from './costume.ts';
import { Label } from './lettering.ts';
import { FLOOR, INK, PAPER, px, YELLOW } from './look.ts';
import { oval, Pen, path, star } from './pen.ts';
import { ROUTINES } from './poses.ts';
import { mix, type Pose, skeleton } from './skeleton.ts';
import { add, heading, lerp, type Point, ramp } from './vector.ts';

/** How quickly one pose gives way to the next, and how quickly a tie settles. */
const POSE_LAG_TICKS = 1.6;
const SWING_LAG_TICKS = 5;

/** One fighter on the stage, with a shadow and, for the local player, a marker. */
export class Figure {
  private readonly shadow: Phaser.GameObjects.Graphics;
  private readonly body: Phaser.GameObjects.Graphics;
  private readonly marker: Label;
  private pose: Pose | null = null;
  private swing = 0;
  private tick = 0;

  constructor(
    private readonly world: Phaser.GameObjects.Container,
    private readonly costume: Costume,
  ) {
    this.shadow = world.scene.add.graphics();
    this.body = world.scene.add.graphics();
    this.marker = new Label(world.scene, { size: 17, colour: INK }, 44);
    world.addAt(this.shadow, 0).add([this.body, this.marker.text]);
  }

  /** Has the next pose taken at once. */
  settle(): void {
    this.tick = -Infinity;
    this.pose = null;
    this.swing = 0;
    this.world.bringToTop(this.body).bringToTop(this.marker.text);
  }

  draw(fighter: FighterPicture, tick: number, state: { hitstop: boolean; isYou: boolean }): void {
    const pose = this.follow(fighter, tick);
    const isStruck = state.hitstop && fighter.action !== 'attack';
    const x = px(fighter.x) + (isStruck ? Math.sin(tick * 2.4) * 4 : 0);
    const y = FLOOR - px(fighter.y);

    const spread = fighter.action === 'knockedOut' ? lerp(80, 160, fighter.progress) : 80;
    const size = 1 - px(fighter.y) / 600;
    new Pen(this.shadow.clear()).wash(oval([x, FLOOR], spread * size, 13 * size), INK, 0.45);

    const sheet = new Pen(this.body.clear());
    const pen = sheet.at([x, y]).scaled(fighter.facing, -1);
    drawStreaks(pen, fighter, pose);
    drawBody(pen, this.costume, pose, this.swing);
    const { head } = skeleton(pose);
    if (fighter.action === 'knockedOut' && fighter.progress === 1) drawDaze(pen.at(head), tick);
    // An attacker's limb must not vanish behind the fighter it hits.
    if (fighter.action === 'attack') this.world.bringToTop(this.body).bringToTop(this.marker.text);

    this.marker.text.setVisible(state.isYou);
    if (state.isYou) {
      const at: Point = [x + head[0] * fighter.facing, y - head[1] - 88];
      sheet.at(at).shape(path('-28,-14 28,-14 28,13 8,13 0,23 -8,13 -28,13'), YELLOW, 3);
      this.marker.show('YOU');
      this.marker.text.setPosition(...at);
    }
  }

  /** Eases toward the fighter's pose, except that a strike is drawn exactly where it hits. */
  private follow(fighter: FighterPicture, tick: number): Pose {
    const elapsed = Math.abs(tick - this.tick);
    const share = (lagTicks: number): number => 1 - Math.exp(-elapsed / lagTicks);
    const target = poseOf(fighter, tick);
    const isExact = fighter.attack?.part === 'active';
    this.pose = this.pose && !isExact ? mix(this.pose, target, share(POSE_LAG_TICKS)) : target;

    const drag = -px(fighter.vx) * fighter.facing * 0.07 + ramp(px(fighter.vy), 0, -20) * 1.3;
    this.swing = lerp(this.swing, drag + Math.max(0, target.lean), share(SWING_LAG_TICKS));
    this.tick = tick;
    return this.pose;
  }
}

/** Speed lines beside a limb that is striking. */
function drawStreaks(pen: Pen, { attack }: FighterPicture, pose: Pose): void {
  if (attack?.part !== 'active') return;
  const bones = skeleton(pose);
  const [root] = ROUTINES[attack.id].limb === 'leadHand' ? bones.leadArm : bones.leadLeg;
  const tip = strikePoint(attack);
  const along = pen.at(tip, heading(root, tip));
  along.wash(
    path('-6,-44 16,-30 28,-10 28,10 16,30 -6,44 -110,30 -8,28 12,12 12,-12 -8,-28 -110,-30'),
    PAPER,
    0.6,
  );
}

function drawDaze(pen: Pen, tick: number): void {
  for (const offset of [0, 2.1, 4.2]) {
    const angle = tick / 9 + offset;
    const at = add([0, 58], [Math.cos(angle) * 38, Math.sin(angle) * 9]);
    pen.at(at, angle).shape(star(5, 5, 11), YELLOW, 2.5);
  }
}

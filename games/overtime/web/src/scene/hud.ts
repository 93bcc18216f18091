import type Phaser from 'phaser';
import type { FighterPicture, Picture } from '../generated/overtime.ts';
import { COSTUMES, type Costume } from './costume.ts';
import { drawHead } from './head.ts';
import { Label } from './lettering.ts';
import { INK, NIGHT, PAPER, RED, YELLOW } from './look.ts';
import { box, oval, Pen, path } from './pen.ts';
import type { Face } from './skeleton.ts';
import type { Point } from './vector.ts';

/** Seat 1's bar; seat 0's is its mirror image. It drains toward the clock. */
const BAR = { start: 66, length: 462, top: 28, height: 34, slant: 10 };
/** The share of a bar that recent damage fades by each tick. */
const TRAIL_PER_TICK = 0.008;
const HURRY_SECONDS = 10;

/** Health, names, rounds won and the clock. */
export class Hud {
  private readonly graphics: Phaser.GameObjects.Graphics;
  private readonly clock: Label;
  private readonly corners: readonly [Corner, Corner];

  constructor(scene: Phaser.Scene) {
    this.graphics = scene.add.graphics();
    this.clock = new Label(scene, { size: 50, colour: INK }, 72);
    this.clock.text.setPosition(0, 58);
    this.corners = [new Corner(scene, -1, COSTUMES[0]), new Corner(scene, 1, COSTUMES[1])];
  }

  /** Forgets recent damage. */
  settle(): void {
    for (const corner of this.corners) corner.trail = 0;
  }

  draw(picture: Picture, tick: number, names: readonly [string, string]): void {
    const pen = new Pen(this.graphics.clear());
    for (const seat of [0, 1] as const) {
      this.corners[seat].draw(pen, picture.fighters[seat], picture.roundsToWin, names[seat], tick);
    }
    const note = pen.at([0, 56], -0.04);
    const hurry = picture.phase === 'fight' && picture.secondsLeft <= HURRY_SECONDS;
    note.shape(path('-44,-42 44,-42 44,28 30,42 -44,42'), hurry ? RED : YELLOW);
    note.shape(path('44,28 30,28 30,42'), PAPER, 3);
    this.clock.show(String(picture.secondsLeft));
  }
}

/** One player's half of the display. */
class Corner {
  /** The share of the bar that is health or recent damage. */
  trail = 0;
  private readonly name: Label;
  private tick = 0;

  constructor(
    scene: Phaser.Scene,
    private readonly side: 1 | -1,
    private readonly costume: Costume,
  ) {
    this.name = new Label(scene, { size: 24, colour: PAPER, outline: 6 }, 300);
    this.name.text.setOrigin(side === 1 ? 1 : 0, 0.5).setPosition(side * 526, 86);
  }

  draw(sheet: Pen, fighter: FighterPicture, roundsToWin: number, name: string, tick: number): void {
    const health = fighter.health / fighter.maxHealth;
    const stillReeling = fighter.action === 'hitStun' || fighter.action === 'tumble';
    const faded = stillReeling ? 0 : Math.abs(tick - this.tick) * TRAIL_PER_TICK;
    this.trail = Math.max(health, this.trail - faded);
    this.tick = tick;

    const pen = sheet.scaled(this.side, 1);
    pen.shape(bar(1), INK, 10);
    pen.wash(bar(1), 0x3a3558);
    pen.wash(bar(this.trail), PAPER);
    pen.wash(bar(health), this.costume.shirtShade);
    pen.wash(bar(health, 0.7), this.costume.shirt);

    for (let round = 0; round < roundsToWin; round++) {
      const pip = sheet.at([this.side * (BAR.start + 16 + round * 30), 86]);
      const isWon = round < fighter.wins;
      pip.shape(box(-10, -10, 20, 20), isWon ? YELLOW : 0x59628f, 3);
      if (isWon) pip.line(path('-6,-1 -1,5 7,-6'), 3.5);
    }

    pen.shape(oval([584, 58], 43), this.costume.shirt);
    pen.wash(oval([584, 58], 37), NIGHT, 0.35);
    drawHead(pen.at([582, 64]).scaled(-0.84, -0.84), this.costume, faceOf(fighter));
    this.name.show(name);
  }
}

function bar(share: number, depth = 1): Point[] {
  const { start, top } = BAR;
  const [end, bottom, slant] = [
    start + BAR.length * share,
    top + BAR.height * depth,
    BAR.slant * depth,
  ];
  return [
    [start + BAR.slant, top],
    [end + BAR.slant, top],
    [end + BAR.slant - slant, bottom],
    [start + BAR.slant - slant, bottom],
  ];
}

function faceOf({ action }: FighterPicture): Face {
  if (action === 'knockedOut') return 'out';
  if (action === 'hitStun' || action === 'tumble') return 'hurt';
  return action === 'cheer' ? 'happy' : 'calm';
}

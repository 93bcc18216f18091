// How each thing looks. It is drawn once around its own middle, and from then on only moved.

import { Container, Graphics } from 'pixi.js';
import type { Level, Sizes } from '../generated/skirmish.ts';
import { COLOURS, METRE, teamColour } from '../style.ts';

const CHALK = { color: 0xffffff, alpha: 0.35, width: 3 };
const SHADOW = { color: 0x000000, alpha: 0.22 };

export function drawPitch(level: Level, sizes: Sizes): Container {
  const walls = level.walls.map((wall) => wall.flat().map((metres) => metres * METRE));
  const ground = new Graphics().poly(walls[0] ?? []).fill(COLOURS.grass);
  for (let x = -10; x < 10; x += 4) {
    ground.rect((x + 1) * METRE, -8 * METRE, 2 * METRE, 16 * METRE).fill(COLOURS.mownGrass);
  }
  ground
    .moveTo(0, -8 * METRE)
    .lineTo(0, 8 * METRE)
    .stroke(CHALK);
  ground.circle(0, 0, 2.2 * METRE).stroke(CHALK);
  for (const [team, [x]] of level.goals.entries()) {
    const left = (x - 1 - Math.sign(x) / 2) * METRE;
    ground
      .rect(left, -3.4 * METRE, 2 * METRE, 6.8 * METRE)
      .fill({ color: teamColour(team), alpha: 0.7 });
  }

  const line = { width: 2 * sizes.wall * METRE, cap: 'round', join: 'round' } as const;
  const shadows = new Graphics({ y: 4 });
  const tops = new Graphics();
  for (const wall of walls) {
    shadows.poly(wall, false).stroke({ ...line, ...SHADOW });
    tops.poly(wall, false).stroke({ ...line, color: COLOURS.wall });
  }
  return new Container({ children: [ground, shadows, tops] });
}

/** A player who faces along the x axis. */
export function drawPlayer(team: number, sizes: Sizes): Graphics {
  const radius = sizes.player * METRE;
  const player = new Graphics().circle(0, 0, radius + 3).fill(SHADOW);
  player
    .circle(0, 0, radius - 1)
    .fill(teamColour(team))
    .stroke({ color: COLOURS.ink, width: 2 });
  for (const side of [-1, 1]) {
    player.circle(radius * 0.4, side * radius * 0.36, radius * 0.28).fill(0xffffff);
    player.circle(radius * 0.5, side * radius * 0.36, radius * 0.14).fill(COLOURS.ink);
  }
  return player;
}

export function drawBall(sizes: Sizes): Graphics {
  const radius = sizes.ball * METRE;
  const ball = new Graphics().circle(0, 0, radius + 3).fill(SHADOW);
  ball
    .circle(0, 0, radius - 1)
    .fill(0xffffff)
    .stroke({ color: COLOURS.ink, width: 2 });
  return ball.star(0, 0, 5, radius * 0.75, radius * 0.3).fill(COLOURS.ink);
}

export function drawCrate(sizes: Sizes): Graphics {
  const half = sizes.crate_half * METRE - 1;
  const plank = { color: COLOURS.darkWood, width: 3 };
  const box = new Graphics().roundRect(-half, -half, 2 * half, 2 * half, 3);
  box.fill(COLOURS.wood).stroke(plank);
  return box
    .moveTo(-half, -half)
    .lineTo(half, half)
    .moveTo(half, -half)
    .lineTo(-half, half)
    .stroke(plank);
}

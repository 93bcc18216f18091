import { expect, test } from 'vitest';
import type { FighterPicture, MoveId, MovePart } from '../generated/overtime.ts';
import { poseOf } from './acting.ts';
import { ROUTINES, STAND } from './poses.ts';
import { skeleton } from './skeleton.ts';
import { distance } from './vector.ts';

const IDLE: FighterPicture = {
  id: 'intern',
  x: 0,
  y: 0,
  vx: 0,
  vy: 0,
  facing: 1,
  stance: 'standing',
  guarding: false,
  action: 'free',
  progress: 0,
  attack: null,
  health: 1000,
  maxHealth: 1000,
  wins: 0,
};
const MOVES = Object.keys(ROUTINES) as MoveId[];

function strikingEnd(id: MoveId, part: MovePart, progress: number) {
  const hitBox = { left: 200_000, right: 260_000, bottom: 100_000, top: 160_000 };
  const pose = poseOf({ ...IDLE, action: 'attack', attack: { id, part, progress, hitBox } }, 0);
  const bones = skeleton(pose);
  return (ROUTINES[id].limb === 'leadHand' ? bones.leadArm : bones.leadLeg)[2];
}

function isInHitBox([x, y]: readonly [number, number]) {
  return x > 200 && x < 260 && y > 100 && y < 160;
}

test.each(MOVES)('%s is in its hit box while active, wherever the rules put the box', (id) => {
  expect(isInHitBox(strikingEnd(id, 'startup', 0.6))).toBe(false);
  expect(isInHitBox(strikingEnd(id, 'active', 0))).toBe(true);
  expect(isInHitBox(strikingEnd(id, 'active', 0.9))).toBe(true);
  expect(isInHitBox(strikingEnd(id, 'recovery', 0.7))).toBe(false);
});

test.each(MOVES)('%s recovers to the resting pose', (id) => {
  const rest = poseOf(IDLE, 0)[ROUTINES[id].limb];
  expect(distance(strikingEnd(id, 'recovery', 1), rest)).toBeCloseTo(0);
});

test('a bent knee keeps the length of its bones and points forward', () => {
  const [hip, knee, ankle] = skeleton({ ...STAND, hip: [0, 80], leadFoot: [10, 16] }).leadLeg;
  expect(distance(hip, knee)).toBeCloseTo(66);
  expect(distance(knee, ankle)).toBeCloseTo(66);
  expect(knee[0]).toBeGreaterThan(hip[0]);
});

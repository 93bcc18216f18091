import type {
  AttackPicture,
  FighterId,
  FighterPicture,
  MoveId,
  Rect,
} from '../../generated/overtime.ts';
import { CAST } from '../cast.ts';
import { DEGREE, reaching, skeleton } from '../figure/skeleton.ts';
import { RULER_LENGTH } from '../items.ts';
import { add, easeOut, lerp, type Point, px, ramp, rotate, TAU } from '../vector.ts';
import { AUDITOR_POSES } from './auditor.ts';
import { BOSS_POSES } from './boss.ts';
import { INTERN_POSES } from './intern.ts';
import { type Change, mix, type Pose } from './pose.ts';
import type { MoveAnimation, PoseSet, ThrowKeyframe } from './pose-set.ts';
import * as reactions from './reactions.ts';

export const POSE_SETS: Record<FighterId, PoseSet> = {
  intern: INTERN_POSES,
  auditor: AUDITOR_POSES,
  boss: BOSS_POSES,
};

/** The ground covered by two steps, as a share of the leg. */
const STRIDE = 1.15;
/** How many blows a flurry shows. */
const FLURRY_BLOWS = 10;
/** How much bend is left in a limb that strikes. */
const LOCKED = 0.3;

/** What else decides how a fighter looks. */
export interface PoseContext {
  tick: number;
  opponent: FighterPicture;
  /** How far through a round's introduction it is; 1 at any other time. */
  intro: number;
  /** Whether the fight is frozen for this fighter's super. */
  isPosing: boolean;
}

/** How a fighter looks. It depends on nothing else, so a rollback needs no undoing. */
export function poseOf(fighter: FighterPicture, situation: PoseContext): Pose {
  const { tick, opponent } = situation;
  const { id, progress, attack } = fighter;
  const own = POSE_SETS[id];
  const as = (change: Change): Pose => ({ ...own.stance, ...change });
  const rest = restingPose(fighter, tick);
  const crouching = fighter.stance === 'crouching';
  const guard = { ...rest, ...reactions.GUARD, spine: rest.spine * 0.94, lean: rest.lean - 6 };
  switch (fighter.action) {
    case 'free': {
      const ready = fighter.guarding ? mix(rest, guard, 0.25) : rest;
      if (fighter.stance === 'standing' && fighter.vx !== 0) return walking(ready, fighter);
      return mix(as(own.entrance), ready, ramp(situation.intro, 0.6, 0.75));
    }
    case 'attack':
      if (attack === null) return rest;
      if (situation.isPosing) return keyPoses(id, attack.id).windUp;
      return attacking(id, attack, rest, opponent.action === 'tumble' || opponent.health === 0);
    case 'takeOff':
    case 'landing':
      return mix(own.stance, as(own.crouch), 0.6);
    case 'dash':
      return mix(as(reactions.DASH), rest, ramp(progress, 0.6, 1));
    case 'backDash':
      return mix(as(reactions.BACK_DASH), rest, ramp(progress, 0.55, 1));
    case 'blockStun':
      return guard;
    case 'hitStun': {
      const standing = (opponent.combo?.hits ?? 1) % 2 === 0 ? reactions.WINDED : reactions.REEL;
      const reel = { ...rest, ...(crouching ? reactions.LOW_REEL : standing) };
      return mix(reel, rest, ramp(progress, 0.45, 1), 0.8);
    }
    case 'held':
      return held(fighter, opponent, tick);
    case 'escape':
      return mix(as(reactions.STAGGER), rest, ramp(progress, 0.5, 1), 0.8);
    case 'tumble':
      return flung(fighter);
    case 'down':
      return mix(as(reactions.FLUNG), flat(id), easeOut(ramp(progress, -0.1, 0.3)));
    case 'wakeUp': {
      const sitting = mix(flat(id), { ...as(own.crouch), face: 'braced' }, ramp(progress, 0, 0.6));
      return mix(sitting, rest, ramp(progress, 0.6, 1));
    }
    case 'knockedOut':
      return fighter.y > 0 || fighter.vy > 0 ? flung(fighter) : { ...flat(id), face: 'out' };
    case 'cheer':
      return cheering(id, tick);
    case 'slump':
      return breathing(as(own.loss), tick / 2);
  }
}

/** A move's three poses, with the strike aimed at `hitBox` if there is one. */
export function keyPoses(
  fighter: FighterId,
  move: MoveId,
  hitBox?: Rect,
): Record<'windUp' | 'strike' | 'follow', Pose> {
  const { stance, crouch, tuck, moves } = POSE_SETS[fighter];
  const animation = moves[move];
  const start = {
    ...stance,
    ...(move.startsWith('crouch') && crouch),
    ...(move.startsWith('jump') && tuck),
  };
  const strike = { ...start, ...animation.strike };
  return {
    windUp: { ...start, ...animation.windUp },
    strike: hitBox ? aimed(fighter, animation, strike, hitBox) : strike,
    follow: { ...strike, ...animation.follow },
  };
}

export function cheering(fighter: FighterId, tick: number): Pose {
  const { stance, win } = POSE_SETS[fighter];
  return mix({ ...stance, ...win[0] }, { ...stance, ...win[1] }, Math.abs(Math.sin(tick / 10)));
}

export function breathing(pose: Pose, tick: number): Pose {
  const wave = (lag: number): number => Math.sin(tick / 8 - lag);
  return {
    ...pose,
    hip: add(pose.hip, [0, wave(0) * 2]),
    spine: pose.spine + wave(0.6) * 0.012,
    tilt: pose.tilt + wave(1.4) * 1.5,
    lead: add(pose.lead, [0, wave(1.2) * 3]),
    rear: add(pose.rear, [0, wave(0.9) * 2]),
    leadTurn: pose.leadTurn + wave(1.8) * 3,
  };
}

function restingPose({ id, stance: height, vx, vy, facing }: FighterPicture, tick: number): Pose {
  const { stance, crouch, tuck } = POSE_SETS[id];
  switch (height) {
    case 'standing':
      return breathing(stance, tick);
    case 'crouching':
      return breathing({ ...stance, ...crouch }, tick);
    case 'airborne': {
      const stretch = ramp(Math.abs(px(vy)), 9, 22);
      const pose = mix({ ...stance, ...tuck }, { ...stance, ...reactions.RISE }, stretch);
      return { ...pose, spin: px(vx) * facing * 1.4 * (1 - stretch) };
    }
  }
}

/** Steps follow the ground covered, so they match any speed and run backwards in retreat. */
function walking(rest: Pose, { id, x, vx, facing }: FighterPicture): Pose {
  const cycle = ((px(x) * facing) / (CAST[id].build.leg * STRIDE)) * TAU;
  const lift = (angle: number): number => Math.max(0, Math.cos(angle));
  const step = (middle: number, angle: number): Point => [
    middle + Math.sin(angle) * 24,
    lift(angle) * 13,
  ];
  return {
    ...rest,
    hip: [rest.hip[0], rest.hip[1] + Math.cos(cycle * 2) * 2],
    lean: rest.lean + Math.sign(vx) * facing * 4,
    rear: add(rest.rear, [Math.sin(cycle) * 8, 0]),
    leadFoot: step(rest.leadFoot[0] * 0.5, cycle),
    rearFoot: step(rest.rearFoot[0] * 0.7, cycle + Math.PI),
    leadToe: lift(cycle) * Math.sin(cycle) * 40,
    rearToe: lift(cycle + Math.PI) * -25,
  };
}

/** `hasLanded` tells a throw that has let go of its victim from one that caught nobody. */
function attacking(fighter: FighterId, attack: AttackPicture, rest: Pose, hasLanded = false): Pose {
  const animation = POSE_SETS[fighter].moves[attack.id];
  const { windUp, strike, follow } = keyPoses(fighter, attack.id, attack.hitBox);
  const t = attack.progress;
  switch (attack.part) {
    case 'startup': {
      // A super was wound up while the fight stood still for it.
      const wound = attack.id === 'super' ? 1 : easeOut(ramp(t, -0.15, 0.6));
      return mix(mix(rest, windUp, wound), strike, ramp(t, 0.75, 1.2), 1);
    }
    case 'active': {
      if (animation.smear !== 'flurry') return strike;
      const blow = Math.floor(t * FLURRY_BLOWS);
      const isLead = blow % 2 === 0;
      const guard: Change = isLead ? { rear: [10, -30], twist: 0 } : { lead: [10, -30], twist: 1 };
      const next: MoveAnimation = {
        ...animation,
        tool: isLead ? 'lead' : 'rear',
        aim: [1, 0.45 + (blow % 3) * 0.2],
      };
      return aimed(fighter, next, { ...strike, ...guard }, attack.hitBox);
    }
    case 'recovery':
      if (animation.hold && hasLanded) {
        return mix(
          attacking(fighter, { ...attack, part: 'hold', progress: 1 }, rest),
          rest,
          ramp(t, 0.4, 1),
        );
      }
      return mix(mix(strike, follow, easeOut(ramp(t, 0.08, 0.45))), rest, ramp(t, 0.6, 1), 0.6);
    case 'hold': {
      const [from, to, share] = beatsAround(animation, t);
      const { strike: grip } = keyPoses(fighter, attack.id);
      return mix({ ...grip, ...from.pose }, { ...grip, ...to.pose }, share);
    }
  }
}

/** Puts what strikes inside the hit box, so that the picture follows any change to the tables. */
function aimed(
  fighter: FighterId,
  { tool, aim = [1, 0.5] }: MoveAnimation,
  pose: Pose,
  box: Rect,
): Pose {
  const { build, hand } = CAST[fighter];
  const spot = (inset: number): Point => [
    lerp(px(box.left) + inset, px(box.right) - inset, aim[0]),
    lerp(px(box.bottom) + inset, px(box.top) - inset, aim[1]),
  ];
  const fist = spot(hand * 16);
  switch (tool) {
    case 'body':
      return pose;
    case 'ruler':
      return reaching(
        build,
        { ...pose, leadElbow: LOCKED },
        'lead',
        add(spot(4), rotate([-RULER_LENGTH, 0], pose.leadTurn * DEGREE)),
      );
    case 'hands': {
      const one = reaching(build, pose, 'lead', add(fist, [0, hand * 10]));
      return reaching(build, one, 'rear', add(fist, [-8, hand * -10]));
    }
    case 'lead':
      return reaching(build, { ...pose, leadElbow: LOCKED }, tool, fist);
    case 'rear':
      return reaching(build, { ...pose, rearElbow: pose.rearElbow * LOCKED }, tool, fist);
    case 'leadFoot':
      return reaching(build, { ...pose, leadKnee: LOCKED }, tool, spot(20));
  }
}

/** A victim goes wherever the thrower's animation carries them. */
function held(victim: FighterPicture, thrower: FighterPicture, tick: number): Pose {
  const dangling = { ...POSE_SETS[victim.id].stance, ...reactions.DANGLE };
  const { attack } = thrower;
  if (attack?.part !== 'hold') return dangling;
  const animation = POSE_SETS[thrower.id].moves[attack.id];
  const [from, to, share] = beatsAround(animation, attack.progress);
  const along = (index: 0 | 1 | 2): number => lerp(from.victim[index], to.victim[index], share);
  const { build } = CAST[victim.id];
  const { chest } = skeleton(build, dangling);
  /** Gives the offset from the thrower's feet to the victim's chest, as the victim faces. */
  const seen = ([x, y]: Point): Point => [
    (px(thrower.x - victim.x) + x * thrower.facing) * victim.facing - chest[0],
    y - chest[1],
  ];
  const shift = seen([along(0) + build.hips * 2 * ramp(along(0), 0, 80), along(1)]);
  const kick = Math.sin(tick / 1.6) * 10;
  const sag = Math.max(0, -shift[1]) / 2;
  const pose = {
    ...dangling,
    shift,
    // Within half a turn, so that the next pose does not unwind it.
    spin: along(2) - Math.round(along(2) / 360) * 360,
    leadFoot: add(dangling.leadFoot, [kick, sag]),
    rearFoot: add(dangling.rearFoot, [-kick, sag]),
  };
  if (!animation.isHandInHand) return pose;
  const [x, y] = seen(
    skeleton(CAST[thrower.id].build, attacking(thrower.id, attack, pose)).rear[2],
  );
  const hand = rotate([x - shift[0], y - shift[1]], pose.spin * DEGREE);
  return reaching(build, { ...pose, leadGrip: 'fist' }, 'lead', add(chest, hand));
}

function beatsAround(
  { hold = [] }: MoveAnimation,
  progress: number,
): [ThrowKeyframe, ThrowKeyframe, share: number] {
  const last = hold.at(-1) ?? { at: 1, pose: {}, victim: [100, 180, 0] };
  const to = hold.find(({ at }) => at > progress) ?? last;
  const from = hold.findLast(({ at }) => at <= progress) ?? to;
  const share = from === to ? 1 : ramp(progress, from.at, to.at);
  return [from, to, share * share * (3 - 2 * share)];
}

/** Thrown back on the way up, and nearly level on the way down. */
function flung({ id, vy }: FighterPicture): Pose {
  const { stance } = POSE_SETS[id];
  const flying = { ...stance, ...reactions.FLUNG, spin: ramp(px(vy), 4, -16) * -22 };
  return mix({ ...stance, ...reactions.REEL }, flying, 0.45 + 0.55 * ramp(px(vy), 16, 4));
}

function flat(fighter: FighterId): Pose {
  const { build } = CAST[fighter];
  const back = (-build.rearShoulder[0] * 120) / build.leg;
  return { ...POSE_SETS[fighter].stance, ...reactions.FLAT, hip: [20, back] };
}

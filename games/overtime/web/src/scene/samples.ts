import type { Notice } from '@tickwright/client';
import type { Contact, FightEvent, FighterPicture, Picture } from '../generated/overtime.ts';

// Pictures and events for the unit tests to vary.

export function fighterAt(x: number, changes: Partial<FighterPicture> = {}): FighterPicture {
  return {
    id: 'intern',
    x: x * 1000,
    y: 0,
    vx: 0,
    vy: 0,
    facing: 1,
    stance: 'standing',
    guarding: false,
    invulnerable: false,
    action: 'free',
    progress: 0,
    attack: null,
    health: 1000,
    maxHealth: 1000,
    meter: 0,
    maxMeter: 1000,
    combo: null,
    wins: 0,
    ...changes,
  };
}

export function pictureOf(changes: Partial<Picture> = {}): Picture {
  return {
    fighters: [fighterAt(-200), fighterAt(200)],
    projectiles: [],
    boxes: [],
    stage: 'openPlan',
    phase: 'fight',
    phaseProgress: 0.1,
    round: 1,
    finalRound: false,
    roundsToWin: 2,
    secondsLeft: 60,
    hitstop: false,
    superFreeze: null,
    pause: null,
    training: null,
    ...changes,
  };
}

export const BLOW: Contact = {
  attacker: 0,
  id: 'standHeavy',
  weight: 'heavy',
  damage: 80,
  counter: false,
  combo: 1,
  x: 150_000,
  y: 180_000,
};

export const KNOCKOUT: FightEvent = { roundEnd: { round: 1, finish: 'knockout', winner: 1 } };

/** What a bridge says of one event at tick 100, as its standing changes. */
export function notices(
  event: FightEvent,
  ...statuses: Notice<FightEvent>['status'][]
): Notice<FightEvent>[] {
  return statuses.map((status, index) => ({ id: 1, status, first: index === 0, tick: 100, event }));
}

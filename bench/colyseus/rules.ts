// A fighting game with far less in it than Overtime, so that what is measured is Colyseus.

export const TICK_RATE = 60;

const [LEFT, RIGHT, UP, DOWN, LIGHT, HEAVY] = [1, 2, 4, 8, 16, 32];
const WALL = 400;
const REACH = 90;
const ROUND_SECONDS = 60;

/** Indexed by `Fighter.attack`. One lands when half its ticks are left. */
const ATTACKS = [
  { ticks: 0, damage: 0 },
  { ticks: 14, damage: 4 },
  { ticks: 28, damage: 10 },
];

/** One player's buttons, and what has happened to them since the last step. */
export interface Pad {
  held: number;
  pressed: number;
  changes: number;
}

type Count = 'presses' | 'x' | 'y' | 'vx' | 'vy' | 'facing' | 'health' | 'wins';
type Fighter = Record<Count | 'attack' | 'attackTicks' | 'stunTicks', number> & {
  crouching: boolean;
};

/** What the rules need of a state, in either release of Colyseus. */
interface Fight {
  first: Fighter;
  second: Fighter;
  clock: number;
}

export function hold(pad: Pad, buttons: number): void {
  pad.pressed |= buttons & ~pad.held;
  pad.held = buttons;
  pad.changes++;
}

export function startRound(fight: Fight): void {
  fight.clock = ROUND_SECONDS;
  Object.assign(fight.first, { x: -100, health: 100 });
  Object.assign(fight.second, { x: 100, health: 100 });
}

export function step(fight: Fight, pads: [Pad, Pad], tick: number): void {
  const { first, second } = fight;
  act(first, second, pads[0]);
  act(second, first, pads[1]);
  if (tick % TICK_RATE === TICK_RATE - 1) fight.clock--;
  if (fight.clock === 0 || first.health === 0 || second.health === 0) {
    const winner = first.health >= second.health ? first : second;
    winner.wins = (winner.wins + 1) & 0xff;
    startRound(fight);
  }
}

function act(self: Fighter, other: Fighter, pad: Pad): void {
  if (self.stunTicks > 0) self.stunTicks--;
  else if (self.attack !== 0) swing(self, other);
  else obey(self, other, pad);

  if (self.vx !== 0) self.x = Math.max(-WALL, Math.min(WALL, self.x + self.vx));
  if (self.y > 0 || self.vy > 0) {
    self.y = Math.max(0, self.y + self.vy);
    self.vy = self.y > 0 ? self.vy - 1 : 0;
  }
  if (pad.changes > 0) {
    self.presses = (self.presses + pad.changes) & 0xff;
    pad.changes = 0;
    pad.pressed = 0;
  }
}

function obey(self: Fighter, other: Fighter, { held, pressed }: Pad): void {
  if (self.y === 0) {
    self.facing = other.x < self.x ? -1 : 1;
    self.crouching = (held & DOWN) !== 0;
    self.vx = self.crouching ? 0 : (held & RIGHT ? 4 : 0) - (held & LEFT ? 4 : 0);
    if (pressed & UP) self.vy = 16;
  }
  if (pressed & (LIGHT | HEAVY)) {
    self.attack = pressed & HEAVY ? 2 : 1;
    self.attackTicks = ATTACKS[self.attack].ticks;
    if (self.y === 0) self.vx = 0;
  }
}

function swing(self: Fighter, other: Fighter): void {
  const { ticks, damage } = ATTACKS[self.attack];
  self.attackTicks--;
  if (self.attackTicks === 0) self.attack = 0;
  if (self.attackTicks !== ticks / 2) return;
  if (Math.abs(other.x - self.x) < REACH && Math.abs(other.y - self.y) < REACH) {
    other.health = Math.max(0, other.health - damage);
    other.stunTicks = damage * 2;
    other.attack = 0;
    other.vx = self.facing * 2;
  }
}

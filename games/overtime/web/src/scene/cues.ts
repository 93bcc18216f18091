import type { SparkKind } from '../art/sparks.ts';
import { type Point, px } from '../art/vector.ts';
import type { Contact, FightEvent, Picture, Weight } from '../generated/overtime.ts';
import type { SoundName } from '../sound/recipes.ts';

/** What is seen and heard of one event. */
export interface Cue {
  sound?: SoundName;
  /** Where on the stage it happens, in pixels with y up. */
  at?: Point;
  spark?: { kind: SparkKind; size: number; direction: number };
  /** How far it knocks the picture, in pixels. */
  shake?: number;
  /** The seat whose fighter flashes white. */
  struck?: number;
  /** Whether the onlookers jump up. */
  isThrilling?: boolean;
}

const SWINGS: Record<Weight, SoundName> = {
  light: 'swish',
  heavy: 'swoosh',
  special: 'special',
  super: 'super',
};
const SPARK_SIZES: Record<Weight, number> = {
  light: 0.62,
  heavy: 0.84,
  special: 0.92,
  super: 1.05,
};
const SHAKES: Record<Weight, number> = { light: 0, heavy: 7, special: 9, super: 12 };

export function cueOf(event: FightEvent, { fighters }: Picture): Cue {
  const feet = (seat: number): Point => [px(fighters[seat]?.x ?? 0), 0];
  const spark = (kind: SparkKind, size = 1, direction = 1): Cue['spark'] => ({
    kind,
    size,
    direction,
  });
  const blow = (kind: SparkKind, { attacker, weight, x, y }: Contact): Cue => {
    const direction = Math.sign(feet(1 - attacker)[0] - feet(attacker)[0]) || 1;
    const size = kind === 'block' ? Math.sqrt(SPARK_SIZES[weight]) : SPARK_SIZES[weight];
    return { at: [px(x), px(y)], spark: spark(kind, size, direction) };
  };

  if ('hit' in event) {
    const { attacker, weight, counter, combo } = event.hit;
    return {
      ...blow(counter ? 'counter' : 'hit', event.hit),
      sound: counter ? 'counter' : weight === 'light' ? 'tap' : 'wallop',
      shake: SHAKES[weight] + (counter ? 4 : 0),
      struck: 1 - attacker,
      isThrilling: counter || combo > 2 || weight === 'special' || weight === 'super',
    };
  }
  if ('block' in event) {
    return { ...blow('block', event.block), sound: 'block', shake: SHAKES[event.block.weight] / 4 };
  }
  if ('absorb' in event) return { ...blow('absorb', event.absorb), sound: 'block' };
  if ('escape' in event || 'clash' in event) {
    const [kind, { x, y }] =
      'escape' in event ? (['escape', event.escape] as const) : (['clash', event.clash] as const);
    return { at: [px(x), px(y)], spark: spark(kind), sound: kind };
  }
  if ('swing' in event) return { at: feet(event.swing.seat), sound: SWINGS[event.swing.weight] };
  if ('toss' in event) return { at: feet(event.toss.seat), sound: 'toss' };
  if ('grab' in event) return { at: feet(event.grab.seat), sound: 'grab', isThrilling: true };
  if ('jump' in event)
    return { at: feet(event.jump.seat), sound: 'jump', spark: spark('dust', 0.8) };
  if ('land' in event) return { at: feet(event.land.seat), sound: 'land', spark: spark('dust') };
  if ('dash' in event) {
    const { seat } = event.dash;
    return {
      at: feet(seat),
      sound: 'dash',
      spark: spark('skid', 1, Math.sign(fighters[seat]?.vx ?? 0) || 1),
    };
  }
  if ('knockdown' in event) {
    const { seat } = event.knockdown;
    const isHeavy = fighters[seat]?.id === 'boss';
    return {
      at: feet(seat),
      sound: isHeavy ? 'slam' : 'fall',
      spark: spark('slam'),
      shake: isHeavy ? 11 : 6,
    };
  }
  if ('roundStart' in event) return { sound: 'round' };
  if ('fight' in event) return { sound: 'fight' };
  if ('roundEnd' in event) {
    const isKnockout = event.roundEnd.finish === 'knockout';
    return isKnockout ? { sound: 'knockout', shake: 18, isThrilling: true } : { sound: 'time' };
  }
  return {};
}

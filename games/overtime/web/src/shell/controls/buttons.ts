import type { InputFrame } from '@tickwright/client';
import type { Button, Overtime } from '../../generated/overtime.ts';

/** One of the game's inputs: a direction or an attack. */
export type GameButton = Overtime['button'];
export type Direction = Exclude<GameButton, Button>;

export const BUTTON_NAMES: Readonly<Record<GameButton, string>> = {
  left: 'Left',
  right: 'Right',
  up: 'Jump',
  down: 'Crouch',
  light: 'Light',
  heavy: 'Heavy',
  special: 'Special',
  grab: 'Grab',
  finisher: 'Super',
};

/** Where there is no room for the name. */
export const ATTACK_SIGNS: Readonly<Record<Button, string>> = {
  light: 'L',
  heavy: 'H',
  special: 'S',
  grab: 'G',
  finisher: '★',
};

export const BUTTONS = Object.keys(BUTTON_NAMES) as readonly GameButton[];
export const ATTACKS = Object.keys(ATTACK_SIGNS) as readonly Button[];
export const DIRECTIONS: readonly Direction[] = ['up', 'left', 'down', 'right'];

export function byButton<T>(value: (button: GameButton) => T): Record<GameButton, T> {
  const entries = BUTTONS.map((button) => [button, value(button)]);
  return Object.fromEntries(entries) as Record<GameButton, T>;
}

export function heldIn(input: InputFrame<Overtime> | undefined): GameButton[] {
  return BUTTONS.filter((button) => input?.buttons?.[button]);
}

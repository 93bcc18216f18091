import { gamepad, type InputDevice, keyboard, type PadInput, touch } from '@tickwright/client';
import type { Overtime } from '../../generated/overtime.ts';
import type { Preferences } from '../settings/preferences.ts';
import { BUTTON_NAMES, byButton, DIRECTIONS, type GameButton } from './buttons.ts';
import { type Column, isBound } from './layout.ts';

type Device = InputDevice<Overtime>;
type Bindings = Pick<Preferences, 'keys' | 'sharedKeys' | 'pads' | 'deadZone'>;

/** The number of every gamepad that a browser can report. */
const PAD_PLAYERS = [0, 1, 2, 3];

/** Someone playing alone has the whole keyboard and every gamepad. */
export function devicesForOne(bindings: Bindings): Device[] {
  return [keyboard<Overtime>(bindings.keys), ...PAD_PLAYERS.map((at) => padOf(at, bindings))];
}

/** Each of two on one screen has a half of the keyboard and the gamepad with their number. */
export function devicesForSeat(seat: Column, bindings: Bindings): Device[] {
  const keys = byButton((button) => [bindings.sharedKeys[button][seat]]);
  return [keyboard<Overtime>(keys), padOf(seat, bindings)];
}

export function touchDevice(element: HTMLElement, order: readonly GameButton[]): Device {
  return touch<Overtime>(element, {
    sticks: [{ left: 'left', right: 'right', up: 'up', down: 'down', label: 'Move' }],
    buttons: order.map((control) => ({ control, label: BUTTON_NAMES[control] })),
  });
}

export function columnOfPad(player: number): Column {
  return player === 1 ? 1 : 0;
}

/** The left stick moves too, in each direction that has not been bound to something. */
function padOf(player: number, { pads, deadZone }: Bindings): Device {
  const inputs = byButton((button): PadInput[] => [pads[button][columnOfPad(player)]]);
  for (const direction of DIRECTIONS) {
    const lean = `left-stick-${direction}` as const;
    if (!isBound(pads, lean, columnOfPad(player))) inputs[direction].push(lean);
  }
  return gamepad<Overtime>(inputs, { player, deadZone });
}

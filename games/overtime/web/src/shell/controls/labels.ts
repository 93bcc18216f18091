import type { PadInput } from '@tickwright/client';
import { usePreferences } from '../settings/preferences.ts';
import { Store, useValue } from '../store.ts';
import { capitalised } from '../ui/choice.tsx';
import { activeDevice, pluggedIn } from './active-device.ts';
import { byButton, type GameButton } from './buttons.ts';
import { columnOfPad } from './devices.ts';
import type { Column } from './layout.ts';

/** What is printed on each key, by code. */
type Printed = ReadonlyMap<string, string>;

declare global {
  interface Navigator {
    /** Only Chromium has this, and only on secure pages. */
    readonly keyboard?: { getLayoutMap(): Promise<Printed> };
  }
}

const US_KEYS: Printed = new Map(
  Object.entries({
    ArrowLeft: '←',
    ArrowRight: '→',
    ArrowUp: '↑',
    ArrowDown: '↓',
    Backquote: '`',
    Backslash: '\\',
    BracketLeft: '[',
    BracketRight: ']',
    Comma: ',',
    Equal: '=',
    Minus: '-',
    Period: '.',
    Quote: "'",
    Semicolon: ';',
    Slash: '/',
  }),
);

const PAD_NAMES: Partial<Record<PadInput, string>> = {
  south: 'A',
  east: 'B',
  west: 'X',
  north: 'Y',
  l1: 'LB',
  r1: 'RB',
  l2: 'LT',
  r2: 'RT',
  l3: 'L3',
  r3: 'R3',
  'dpad-left': '←',
  'dpad-right': '→',
  'dpad-up': '↑',
  'dpad-down': '↓',
};

const printed = new Store<Printed>(new Map());
// It is refused inside a frame; the US names stay then.
navigator.keyboard?.getLayoutMap().then(
  (keys) => printed.set(keys),
  () => {},
);

/** Names keys as the player's own keyboard does, where the browser tells. */
export function useKeyName(): (code: string) => string {
  const own = useValue(printed);
  return (code) =>
    own.get(code)?.toUpperCase() ??
    US_KEYS.get(code) ??
    code.replace(/^(Key|Digit)/, '').replace(/([a-z])([A-Z\d])/g, '$1 $2');
}

export function padInputName(input: PadInput): string {
  return PAD_NAMES[input] ?? capitalised(input.replace(/-(?=\w)/g, ' '));
}

/** What to press for each of the game's buttons, on one device. */
export interface Prompts {
  device: 'keyboard' | 'gamepad' | 'touch';
  names: Record<GameButton, string>;
}

/** The prompts of someone playing alone or, given a seat, of one of two on this screen. */
export function usePrompts(seat?: Column): Prompts {
  const { keys, sharedKeys, pads } = usePreferences();
  const held = useValue(activeDevice);
  const players = useValue(pluggedIn);
  const keyName = useKeyName();

  const pad = seat === undefined ? held : players.find((player) => player === seat);
  if (typeof pad === 'number') {
    const names = byButton((button) => padInputName(pads[button][columnOfPad(pad)]));
    return { device: 'gamepad', names };
  }
  const names = byButton((button) =>
    keyName(seat === undefined ? keys[button][0] : sharedKeys[button][seat]),
  );
  return { device: pad === 'touch' ? 'touch' : 'keyboard', names };
}

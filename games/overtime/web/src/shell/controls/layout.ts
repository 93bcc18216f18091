import { isPadInput, type PadInput } from '@tickwright/client';
import { fieldsOf } from '../stored.ts';
import { BUTTONS, byButton, type GameButton } from './buttons.ts';

export type Column = 0 | 1;
export const COLUMNS: readonly Column[] = [0, 1];

/** What works each of the game's buttons, in two columns. Every cell is always filled. */
export type Layout<Input extends string> = Readonly<Record<GameButton, readonly [Input, Input]>>;

export interface Cell {
  button: GameButton;
  column: Column;
}

/** What a kind of layout may hold. */
export interface Scheme<Input extends string> {
  defaults: Layout<Input>;
  /** Whether both columns are on one device, so that an input can be in only one of them. */
  isOneDevice: boolean;
  accepts(input: unknown): input is Input;
}

/** Keys that open the menu, move the focus, or belong to the browser or the system. */
const KEPT_KEYS = /^(Escape|Tab|CapsLock|ContextMenu|Unidentified|F\d+|(Control|Alt|Meta)\w*)$/;

function isFreeKey(code: unknown): code is string {
  return typeof code === 'string' && /^[A-Z]\w{1,31}$/.test(code) && !KEPT_KEYS.test(code);
}

/** One player's keyboard: a key and a spare for each button. */
export const KEYS: Scheme<string> = {
  defaults: {
    left: ['KeyA', 'ArrowLeft'],
    right: ['KeyD', 'ArrowRight'],
    up: ['KeyW', 'ArrowUp'],
    down: ['KeyS', 'ArrowDown'],
    light: ['KeyJ', 'KeyZ'],
    heavy: ['KeyK', 'KeyX'],
    special: ['KeyL', 'KeyC'],
    grab: ['KeyU', 'KeyV'],
    finisher: ['KeyI', 'KeyB'],
  },
  isOneDevice: true,
  accepts: isFreeKey,
};

/** A keyboard for two: a column for each seat. */
export const SHARED_KEYS: Scheme<string> = {
  ...KEYS,
  defaults: {
    ...KEYS.defaults,
    light: ['KeyF', 'Comma'],
    heavy: ['KeyG', 'Period'],
    special: ['KeyH', 'Slash'],
    grab: ['KeyR', 'KeyK'],
    finisher: ['KeyT', 'KeyL'],
  },
};

const PAD: Record<GameButton, PadInput> = {
  left: 'dpad-left',
  right: 'dpad-right',
  up: 'dpad-up',
  down: 'dpad-down',
  light: 'west',
  heavy: 'north',
  special: 'east',
  grab: 'south',
  finisher: 'r1',
};

/** A column for each of two gamepads. */
export const PADS: Scheme<PadInput> = {
  defaults: byButton((button) => [PAD[button], PAD[button]]),
  isOneDevice: false,
  accepts: (input): input is PadInput => isPadInput(input) && input !== 'start' && input !== 'home',
};

const CELLS: readonly Cell[] = BUTTONS.flatMap((button) =>
  COLUMNS.map((column) => ({ button, column })),
);

/**
 * Puts `input` in a cell. Another cell that had it gets this one's old input, so that no input does
 * two things and no button is left without one.
 */
export function rebind<Input extends string>(
  scheme: Scheme<Input>,
  layout: Layout<Input>,
  cell: Cell,
  input: Input,
): { layout: Layout<Input>; swapped: Cell | undefined } {
  const swapped = rivalOf(scheme, layout, cell, input);
  const freed = swapped ? filled(layout, swapped, layout[cell.button][cell.column]) : layout;
  return { layout: filled(freed, cell, input), swapped };
}

/** A stored layout if it is whole and free of conflicts, or else the defaults. */
export function readLayout<Input extends string>(
  scheme: Scheme<Input>,
  stored: unknown,
): Layout<Input> {
  const rows = byButton((button) => fieldsOf(stored)[button]);
  const isRow = (row: unknown): boolean =>
    Array.isArray(row) && row.length === COLUMNS.length && row.every(scheme.accepts);
  if (!Object.values(rows).every(isRow)) return scheme.defaults;

  const layout = rows as Layout<Input>;
  const hasRival = (cell: Cell): boolean =>
    rivalOf(scheme, layout, cell, layout[cell.button][cell.column]) !== undefined;
  return CELLS.some(hasRival) ? scheme.defaults : layout;
}

/** Whether a layout uses an input, in that column if one is given. */
export function isBound<Input extends string>(
  layout: Layout<Input>,
  input: Input,
  only?: Column,
): boolean {
  return CELLS.some(
    ({ button, column }) => column === (only ?? column) && layout[button][column] === input,
  );
}

/** The other cell on the same device that holds `input`. */
function rivalOf<Input extends string>(
  { isOneDevice }: Scheme<Input>,
  layout: Layout<Input>,
  cell: Cell,
  input: Input,
): Cell | undefined {
  return CELLS.find(
    ({ button, column }) =>
      layout[button][column] === input &&
      (column === cell.column ? button !== cell.button : isOneDevice),
  );
}

function filled<Input extends string>(
  layout: Layout<Input>,
  { button, column }: Cell,
  input: Input,
): Layout<Input> {
  return { ...layout, [button]: layout[button].with(column, input) };
}

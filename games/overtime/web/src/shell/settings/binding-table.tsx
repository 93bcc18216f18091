import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { ATTACKS, BUTTON_NAMES, DIRECTIONS, type GameButton } from '../controls/buttons.ts';
import {
  type Cell,
  COLUMNS,
  type Column,
  type Layout,
  rebind,
  type Scheme,
} from '../controls/layout.ts';
import { sound } from '../ui/use-menus.ts';

interface BindingTableProps<Input extends string> {
  scheme: Scheme<Input>;
  layout: Layout<Input>;
  onChange(layout: Layout<Input>): void;
  headings: readonly [string, string];
  hint: string;
  /** What is pressed on this device. */
  noun: string;
  nameOf(input: Input): string;
  /** Waits for the next press. `signal` aborts once that is had or no longer wanted. */
  capture(column: Column, signal: AbortSignal): Promise<Input>;
  children?: ReactNode;
}

/** A layout whose every cell can be rebound, with a line that says what came of it. */
export function BindingTable<Input extends string>(props: BindingTableProps<Input>): ReactNode {
  const { scheme, layout, onChange, headings, hint, noun, nameOf, capture, children } = props;
  const [asked, setAsked] = useState<Cell | null>(null);
  const [news, setNews] = useState<string | null>(null);
  const titleOf = ({ button, column }: Cell): string =>
    `${BUTTON_NAMES[button]} (${headings[column]})`;

  const take = useEffectEvent((cell: Cell, input: Input): void => {
    setAsked(null);
    const name = nameOf(input) || `That ${noun}`;
    if (!scheme.accepts(input)) {
      sound('refuse');
      setNews(`${name} is kept for the menus or the system. Nothing has changed.`);
      return;
    }
    const { layout: next, swapped } = rebind(scheme, layout, cell, input);
    const old = nameOf(layout[cell.button][cell.column]);
    const swap = swapped ? ` ${titleOf(swapped)} had it, and is now ${old}.` : '';
    setNews(`${titleOf(cell)} is now ${name}.${swap}`);
    sound('choose');
    onChange(next);
  });
  const listen = useEffectEvent(capture);
  useEffect(() => {
    if (asked === null) return;
    const asking = new AbortController();
    listen(asked.column, asking.signal).then(
      (input) => asking.signal.aborted || take(asked, input),
      () => asking.signal.aborted || setAsked(null),
    );
    return () => asking.abort();
  }, [asked]);

  function cancelOnEscape(event: KeyboardEvent): void {
    if (asked === null || event.code !== 'Escape') return;
    event.preventDefault();
    setAsked(null);
  }

  function reset(): void {
    onChange(scheme.defaults);
    setNews('These are the defaults again.');
  }

  function cell(button: GameButton, column: Column): ReactNode {
    const isAsked = asked?.button === button && asked.column === column;
    const name = nameOf(layout[button][column]);
    return (
      <td key={column}>
        <button
          type="button"
          className={isAsked ? 'binding asked' : 'binding'}
          aria-label={`${titleOf({ button, column })}: ${name}`}
          onClick={({ currentTarget }) => {
            // Safari does not focus a clicked button, and Esc has to reach it.
            currentTarget.focus();
            setAsked(isAsked ? null : { button, column });
          }}
          onKeyDown={cancelOnEscape}
          // Firefox clicks when Space comes up, though its press has just been bound.
          onKeyUp={(event) => name === 'Space' && event.code === 'Space' && event.preventDefault()}
          onBlur={() => setAsked(null)}
        >
          {isAsked ? 'Press…' : name}
        </button>
      </td>
    );
  }

  return (
    <div className="bindings">
      {[DIRECTIONS, ATTACKS].map((buttons) => (
        <table key={buttons[0]}>
          <thead>
            <tr>
              <td />
              {headings.map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {buttons.map((button) => (
              <tr key={button}>
                <th scope="row">{BUTTON_NAMES[button]}</th>
                {COLUMNS.map((column) => cell(button, column))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
      {children}
      <footer>
        <p className="hint" role="status">
          {asked ? `Press a ${noun} for ${titleOf(asked)}. Esc cancels.` : (news ?? hint)}
        </p>
        <button type="button" className="button small" onClick={reset}>
          Use the defaults
        </button>
      </footer>
    </div>
  );
}

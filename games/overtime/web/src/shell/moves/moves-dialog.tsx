import { type ReactNode, useState } from 'react';
import type {
  Button,
  FighterId,
  Height,
  Hold,
  MoveCard,
  Tables,
} from '../../generated/overtime.ts';
import { BUTTON_NAMES } from '../controls/buttons.ts';
import { usePrompts } from '../controls/labels.ts';
import { COLUMNS, type Column } from '../controls/layout.ts';
import { Arrow, AttackSign, SeatTag } from '../controls/signs.tsx';
import { Choice } from '../ui/choice.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { FIGURES } from './figures.ts';

const HOLDS: Record<Hold, ReactNode> = {
  forward: <Arrow sign="→" />,
  back: <Arrow sign="←" />,
  down: <Arrow sign="↓" />,
  air: <i>air</i>,
};

const BLOCKS: Record<Height, string> = { high: 'Standing', mid: 'Any', low: 'Crouching' };

interface MovesProps {
  tables: Tables;
  /** Whose moves to show first. */
  fighter: FighterId | undefined;
  /** Whether two share the screen, so that each has keys of their own. */
  isShared: boolean;
}

/** A button that opens the move list. */
export function MovesButton({
  className,
  ...moves
}: MovesProps & { className: string }): ReactNode {
  return (
    <DialogButton label="Moves" className={className}>
      {(close) => <MovesDialog {...moves} onClose={close} />}
    </DialogButton>
  );
}

/** Every fighter's moves. Each name, input and figure is from the rules' tables. */
function MovesDialog(props: MovesProps & { onClose(): void }): ReactNode {
  const { tables, fighter, isShared, onClose } = props;
  const first = tables.fighters.findIndex(({ id }) => id === fighter);
  const [shown, setShown] = useState(Math.max(first, 0));
  const tabs = (
    <Choice
      className="tabs"
      label="Fighter"
      options={[...tables.fighters.keys()]}
      value={shown}
      onChange={setShown}
      show={(index) => tables.fighters[index]?.name}
    />
  );

  return (
    <Dialog title="Moves" className="moves" tabs={tabs} onClose={onClose}>
      <p className="hint">
        Arrows are as if facing right, and times are in ticks. Hold <Arrow sign="←" /> to block and{' '}
        <Arrow sign="↙" /> to block crouching. Tap a direction twice to dash. Press{' '}
        {BUTTON_NAMES.grab} to escape a throw.
      </p>
      <p className="hint">
        <b>On hit</b> and <b>On block</b> say how many ticks sooner than the other fighter you can
        act, at point-blank range. A move that travels or is thrown does better from further away.
        In a jump it varies with your height.
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Input</th>
            <th scope="col">Block</th>
            {FIGURES.map(({ title, note }) => (
              <th key={title} scope="col" className="number">
                {title}
                {note !== undefined && <small>{note}</small>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tables.moveLists[shown]?.map((move) => (
            <Row key={move.id} move={move} isShared={isShared} />
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

function Row({ move, isShared }: { move: MoveCard; isShared: boolean }): ReactNode {
  const { name, about, hold, button, motion, height } = move;
  return (
    // A gamepad scrolls the list by going from row to row.
    <tr tabIndex={0}>
      <th scope="row">
        {name}
        <small>{about}</small>
      </th>
      <td>
        <span className="notation">
          {hold !== null && HOLDS[hold]}
          <AttackSign attack={button} />
          {BUTTON_NAMES[button]}
          {!isShared && <Key button={button} />}
        </span>
        {isShared && (
          <span className="notation seats">
            {COLUMNS.map((seat) => (
              <Key key={seat} button={button} seat={seat} />
            ))}
          </span>
        )}
        {motion !== null && (
          <span className="notation">
            <i>or</i>
            {[...[...motion].entries()].map(([index, sign]) => (
              <Arrow key={index} sign={sign} />
            ))}
            <AttackSign attack="light" />/<AttackSign attack="heavy" />
          </span>
        )}
      </td>
      <td className="block">{height === null ? 'Cannot' : BLOCKS[height]}</td>
      {FIGURES.map(({ title, of }) => (
        <td key={title} className="number">
          {of(move)}
        </td>
      ))}
    </tr>
  );
}

/** What to press for a button: for someone playing alone or, given a seat, for one of two. */
function Key({ button, seat }: { button: Button; seat?: Column }): ReactNode {
  const { device, names } = usePrompts(seat);
  if (device === 'touch') return null;
  return (
    <>
      {seat !== undefined && <SeatTag seat={seat} />}
      <kbd className={device}>{names[button]}</kbd>
    </>
  );
}

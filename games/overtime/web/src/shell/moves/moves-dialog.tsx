import { type ReactNode, useState } from 'react';
import type { FighterId, Height, Hold, MoveCard, Tables } from '../../generated/overtime.ts';
import { BUTTON_NAMES } from '../controls/buttons.ts';
import { type Prompts, usePrompts } from '../controls/labels.ts';
import type { Column } from '../controls/layout.ts';
import { Arrow, AttackSign } from '../controls/signs.tsx';
import { Choice } from '../ui/choice.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { signed } from './signed.ts';

const HOLDS: Record<Hold, ReactNode> = {
  forward: <Arrow sign="→" />,
  back: <Arrow sign="←" />,
  down: <Arrow sign="↓" />,
  air: <i>air</i>,
};

const BLOCKS: Record<Height, string> = { high: 'Standing', mid: 'Any', low: 'Crouching' };
const FIGURES = ['Damage', 'Start-up', 'Active', 'Recovery', 'On hit', 'On block'];

interface MovesProps {
  tables: Tables;
  /** Whose moves to show first. */
  fighter: FighterId | undefined;
  /** Whose keys to show, when two share the screen. */
  seat?: Column | undefined;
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
  const { tables, fighter, seat, onClose } = props;
  const first = tables.fighters.findIndex(({ id }) => id === fighter);
  const [shown, setShown] = useState(Math.max(first, 0));
  const prompts = usePrompts(seat);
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
      <table>
        <thead>
          <tr>
            <th scope="col">Move</th>
            <th scope="col">Input</th>
            <th scope="col">Block</th>
            {FIGURES.map((figure) => (
              <th key={figure} scope="col" className="number">
                {figure}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tables.moveLists[shown]?.map((move) => (
            <Row key={move.id} move={move} prompts={prompts} />
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}

function Row({ move, prompts }: { move: MoveCard; prompts: Prompts }): ReactNode {
  const { name, about, hold, button, motion, height, onHit, onBlock } = move;
  const { damage, startupTicks, activeTicks, recoveryTicks } = move;
  const figures = [
    damage,
    startupTicks,
    activeTicks,
    recoveryTicks,
    signed(onHit),
    signed(onBlock),
  ];
  return (
    // A gamepad scrolls the list by going from row to row.
    <tr tabIndex={0}>
      <th scope="row">
        {name}
        <small>{about}</small>
      </th>
      <td>
        <span className={`notation ${prompts.device}`}>
          {hold !== null && HOLDS[hold]}
          <AttackSign attack={button} />
          {BUTTON_NAMES[button]}
          {prompts.device !== 'touch' && <kbd>{prompts.names[button]}</kbd>}
        </span>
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
      <td>{height === null ? 'Cannot' : BLOCKS[height]}</td>
      {FIGURES.map((figure, index) => (
        <td key={figure} className="number">
          {figures[index]}
        </td>
      ))}
    </tr>
  );
}

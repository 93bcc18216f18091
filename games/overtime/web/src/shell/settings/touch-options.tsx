import { type ReactNode, useState } from 'react';
import type { Button } from '../../generated/overtime.ts';
import { BUTTON_NAMES } from '../controls/buttons.ts';
import { Choice, capitalised } from '../ui/choice.tsx';
import {
  changePreferences,
  TOUCH_SHOWN,
  TOUCH_SIDES,
  TOUCH_SIZES,
  type TouchSettings,
  usePreferences,
} from './preferences.ts';

export function TouchOptions(): ReactNode {
  const { touch } = usePreferences();
  const [lifted, setLifted] = useState<Button | null>(null);
  const change = (part: Partial<TouchSettings>): void =>
    changePreferences({ touch: { ...touch, ...part } });

  function tap(attack: Button): void {
    setLifted(lifted === null ? attack : null);
    if (lifted === null) return;
    const { order } = touch;
    change({
      order: order.with(order.indexOf(lifted), attack).with(order.indexOf(attack), lifted),
    });
  }

  const choice = <Part extends 'shown' | 'stick' | 'size'>(
    part: Part,
    label: string,
    options: readonly TouchSettings[Part][],
  ): ReactNode => (
    <Choice
      label={label}
      options={options}
      value={touch[part]}
      onChange={(value) => change({ [part]: value })}
      show={capitalised}
    />
  );
  return (
    <div className="touch-options">
      <div className="options">
        {choice('shown', 'Show the touch controls', TOUCH_SHOWN)}
        {choice('stick', 'Side of the stick', TOUCH_SIDES)}
        {choice('size', 'Size', TOUCH_SIZES)}
      </div>
      <div className={`touch-preview stick-${touch.stick}`}>
        <div className="attack-cluster">
          {touch.order.map((attack) => (
            <button
              key={attack}
              type="button"
              data-control={attack}
              aria-pressed={attack === lifted}
              onClick={() => tap(attack)}
            >
              {BUTTON_NAMES[attack]}
            </button>
          ))}
        </div>
        <p className="hint" role="status">
          {lifted ? `Swap ${BUTTON_NAMES[lifted]} with which?` : 'Tap two buttons to swap them.'}
        </p>
      </div>
    </div>
  );
}

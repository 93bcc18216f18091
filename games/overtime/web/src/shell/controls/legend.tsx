import type { ReactNode } from 'react';
import { useValue } from '../store.ts';
import { isFirstSeatOnTouch } from './active-device.ts';
import { ATTACKS, BUTTON_NAMES, DIRECTIONS } from './buttons.ts';
import { usePrompts } from './labels.ts';
import type { Column } from './layout.ts';
import { SeatTag } from './signs.tsx';

/** The controls as they are bound now, for someone playing alone or for one seat of two. */
export function Legend({ seat }: { seat?: Column }): ReactNode {
  const { device, names } = usePrompts(seat);
  if (device === 'touch') return null;

  const label = seat === undefined ? 'Controls' : `Player ${seat + 1} controls`;
  return (
    <section className={`legend ${device}`} aria-label={label}>
      {seat !== undefined && <SeatTag seat={seat} />}
      <dl>
        <div>
          <dt>Move</dt>
          <dd>
            {DIRECTIONS.map((direction) => (
              <kbd key={direction}>{names[direction]}</kbd>
            ))}
          </dd>
        </div>
        {ATTACKS.map((attack) => (
          <div key={attack}>
            <dt>{BUTTON_NAMES[attack]}</dt>
            <dd>
              <kbd>{names[attack]}</kbd>
            </dd>
          </div>
        ))}
        {seat === undefined && (
          <div>
            <dt>Block</dt>
            <dd>hold away</dd>
          </div>
        )}
      </dl>
    </section>
  );
}

/** Both players' controls, for two on one screen. A touch screen has room only for their devices. */
export function Legends(): ReactNode {
  const isOnTouch = useValue(isFirstSeatOnTouch);
  if (isOnTouch) {
    return (
      <p className="legend brief">
        <SeatTag seat={0} /> Touch <SeatTag seat={1} /> Keyboard or gamepad 2
      </p>
    );
  }
  return (
    <div className="legends">
      <Legend seat={0} />
      <Legend seat={1} />
    </div>
  );
}

import { type ReactNode, useState } from 'react';
import type { FighterId, Tables } from '../../generated/overtime.ts';
import { Figure } from '../ui/drawing.tsx';
import { FighterTiles } from './fighter-tiles.tsx';

interface CornerProps {
  seat: 0 | 1;
  /** Whose corner it is. */
  label: string;
  tables: Tables;
  value: FighterId;
  onChange(fighter: FighterId): void;
  /** The fighter who, in this corner, would wear the second costume. */
  twin?: FighterId;
}

/** One side of the select screen: the tiles, and whoever is chosen or pointed at, at full height. */
export function Corner({ seat, label, tables, value, onChange, twin }: CornerProps): ReactNode {
  const [previewed, setPreviewed] = useState<FighterId | null>(null);
  const shown = previewed ?? value;
  const spec = tables.fighters.find(({ id }) => id === shown);
  const facing = seat === 0 ? 1 : -1;
  return (
    <div className={`corner seat-${seat}`}>
      <Figure key={shown} fighter={shown} facing={facing} alternate={shown === twin} />
      <div className="badge">
        <p className="memo-label">{label}</p>
        <h2>{spec?.name}</h2>
        <p className="about">
          <b>{spec?.style}.</b> {spec?.about}
        </p>
        <FighterTiles {...{ label, tables, value, onChange, facing }} onPreview={setPreviewed} />
      </div>
    </div>
  );
}

/** The corner of someone who picks on their own screen. */
export function FarCorner({ label, note }: { label: string; note: string }): ReactNode {
  return (
    <div className="corner seat-1 far">
      <div className="unknown">
        <Figure fighter="boss" facing={-1} />
        <b aria-hidden="true">?</b>
      </div>
      <div className="badge">
        <p className="memo-label">{label}</p>
        <p className="about">{note}</p>
      </div>
    </div>
  );
}

import type { ReactNode } from 'react';
import { accentOf } from '../../art/cast.ts';
import type { FighterId, Tables } from '../../generated/overtime.ts';
import { Choice } from '../ui/choice.tsx';
import { Portrait } from '../ui/drawing.tsx';

interface FighterTilesProps {
  label: string;
  tables: Tables;
  value: FighterId;
  onChange(fighter: FighterId): void;
  onPreview?(fighter: FighterId | null): void;
  facing?: 1 | -1;
  disabled?: boolean | undefined;
}

/** A choice of fighter, by their faces. */
export function FighterTiles({ tables, facing = 1, ...choice }: FighterTilesProps): ReactNode {
  return (
    <Choice
      {...choice}
      className="tiles"
      leadsOn
      options={tables.fighters.map(({ id }) => id)}
      show={(fighter, index) => (
        <span className="tile" style={{ backgroundColor: accentOf(fighter) }}>
          <Portrait
            fighter={fighter}
            facing={facing}
            face={fighter === choice.value ? 'fierce' : 'calm'}
          />
          <span className="unseen">{tables.fighters[index]?.name}</span>
        </span>
      )}
    />
  );
}

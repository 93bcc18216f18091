import type { ReactNode } from 'react';
import type { Mark } from './marks.ts';

interface TimelineProps {
  tick: number;
  ticks: number;
  marks: readonly Mark[];
  onSeek(tick: number): void;
}

/** A slider over the whole match, with the starts of rounds above it and their ends below. */
export function Timeline({ tick, ticks, marks, onSeek }: TimelineProps): ReactNode {
  const share = (at: number): string => `${(100 * at) / Math.max(ticks, 1)}%`;
  return (
    <div className="timeline">
      <div className="played" style={{ width: share(tick) }} />
      <input
        type="range"
        aria-label="Tick"
        max={ticks}
        value={tick}
        onChange={(event) => onSeek(event.currentTarget.valueAsNumber)}
      />
      {[...marks.entries()].map(([index, { tick, kind, short, title }]) => (
        <button
          key={index}
          type="button"
          className={kind}
          style={{ left: share(tick) }}
          title={title}
          aria-label={title}
          onClick={() => onSeek(tick)}
        >
          {short}
        </button>
      ))}
    </div>
  );
}

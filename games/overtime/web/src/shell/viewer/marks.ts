import type { TimedEvent } from '@tickwright/client';
import type { FightEvent } from '../../generated/overtime.ts';

/** A moment worth going to. */
export interface Mark {
  /** The first tick that shows it. */
  tick: number;
  kind: 'round' | 'knockout' | 'other';
  /** What the timeline has room for. */
  short: string;
  title: string;
}

export function marksOf(events: readonly TimedEvent<FightEvent>[]): Mark[] {
  return events.flatMap(({ tick, event }) => {
    const mark = describe(event);
    return mark === null ? [] : [{ ...mark, tick: tick + 1 }];
  });
}

function describe(event: FightEvent): Omit<Mark, 'tick'> | null {
  if ('roundStart' in event) {
    const { round } = event.roundStart;
    return { kind: 'round', short: `R${round}`, title: `Round ${round}` };
  }
  if ('roundEnd' in event) {
    const { round, finish } = event.roundEnd;
    return finish === 'knockout'
      ? { kind: 'knockout', short: 'KO', title: `Knockout in round ${round}` }
      : { kind: 'other', short: 'T', title: `Time-out in round ${round}` };
  }
  return 'forfeit' in event ? { kind: 'other', short: 'F', title: 'Forfeit' } : null;
}

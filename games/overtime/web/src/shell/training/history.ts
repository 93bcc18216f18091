import type { GameButton } from '../controls/buttons.ts';

export const MAX_STEPS = 16;
/** A count stops here, so that a player who does nothing changes nothing. */
export const MAX_TICKS = 99;

/** What was held for a run of ticks. */
export interface Step {
  /** The tick that it began on. */
  from: number;
  held: readonly GameButton[];
  ticks: number;
}

/** The history, newest first, after one more tick. It is the same array if nothing has changed. */
export function appendTick(
  steps: readonly Step[],
  tick: number,
  held: readonly GameButton[],
): readonly Step[] {
  const [last] = steps;
  if (last?.held.join() !== held.join()) {
    return [{ from: tick, held, ticks: 1 }, ...steps].slice(0, MAX_STEPS);
  }
  return last.ticks === MAX_TICKS ? steps : steps.with(0, { ...last, ticks: last.ticks + 1 });
}

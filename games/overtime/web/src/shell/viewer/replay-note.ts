import type { ReplayInfo } from '@tickwright/client';
import { resultLine } from '../fight/result-line.ts';

/** What is wrong with a replay, on every tick, or else how it ended, on its last. */
export function replayNote(
  info: ReplayInfo,
  tick: number,
  names: readonly string[],
): string | null {
  const { diverges, result, ticks } = info;
  if (diverges !== null) {
    const [from, to] = diverges;
    return `Play diverges from the record between ticks ${from} and ${to}. It proves no result.`;
  }
  if (result === null) return `The file is cut short at tick ${ticks}. It proves no result.`;
  return tick < ticks ? null : resultLine({ ...result, names: [...names] });
}

import type { ReplayInfo } from '@tickwright/client';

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
  if (tick < ticks) return null;
  if (result.ending !== 'result') return 'No contest';
  const [winner, ...others] = result.winners;
  const ranked = result.standings.toSorted((a, b) => a.placing - b.placing);
  const score = ranked.map(({ score }) => score).join('–');
  if (winner === undefined || others.length > 0) return `Draw, ${score}`;
  return `${names[winner]} wins, ${score}`;
}

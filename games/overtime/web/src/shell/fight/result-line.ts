import { describeResult, type MatchResult, type StoredMatch } from '@tickwright/client';

/**
 * How a match ended, in one line: who won, and the rounds, winner first. Rounds that did not decide
 * the match are left out, and its cause is given instead.
 */
export function resultLine(result: MatchResult | StoredMatch): string {
  const { headline, cause } = describeResult(result);
  if (cause !== '') return `${headline}. ${cause}`;
  const standings = 'players' in result ? result.players : result.standings;
  const [first = 0, second = 0] = standings
    .toSorted((a, b) => (a.placing ?? 0) - (b.placing ?? 0))
    .map(({ score }) => score ?? 0);
  // A forfeit that an earlier release stored has no cause.
  const isDecidedByRounds = result.winners.length === 0 || first > second;
  return isDecidedByRounds ? `${headline}, ${first}–${second}` : headline;
}

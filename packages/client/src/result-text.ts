import type { StoredMatch, StoredPlayer } from './api.ts';
import type { Ending, MatchResult } from './generated/engine.ts';

/** How a match ended, in words. It has players' names in it, so it is text and never markup. */
export interface ResultText {
  /** Who won, such as `Ada wins`, `Ada wins by forfeit`, `Draw` or `No contest`. */
  headline: string;
  /** Why, such as `Bo left.` It is empty for a match that was simply played to its end. */
  cause: string;
}

/** One seat of a result, live or stored. */
interface Entrant {
  seat: number;
  name: string;
  isPlaced: boolean;
  forfeit: string | null;
}

const MAX_NAMED = 8;
const NAMED_OF_A_CROWD = 3;

const WHY_UNDECIDED: Readonly<Record<Ending, string>> = {
  result: '',
  closed: 'The match was stopped before its end.',
  panic: 'The game hit an error.',
  'no-contest': 'The server could not go on with the match.',
};

/**
 * Says how a match ended, in the same words for a room's result, a replay's and a stored match. The
 * player in `seat`, if one is given, is told `You win`.
 *
 * @example
 * const { headline, cause } = describeResult(await api.getMatch(id));
 */
export function describeResult(
  result: MatchResult | StoredMatch,
  seat: number | null = null,
): ResultText {
  const { ending, winners } = result;
  const entrants = entrantsOf(result);
  const placed = entrants.filter(({ isPlaced }) => isPlaced);
  if (ending !== 'result' && placed.length === 0) {
    return { headline: 'No contest', cause: WHY_UNDECIDED[ending] };
  }

  const cause = describeForfeits(placed);
  if (entrants.length === 1) return { headline: 'Game over', cause };
  if (winners.length === 0) return { headline: 'Draw', cause };
  const losers = placed.filter((entrant) => !winners.includes(entrant.seat));
  const isForfeit = losers.length > 0 && losers.every(({ forfeit }) => forfeit !== null);
  const how = isForfeit ? ' by forfeit' : '';
  if (seat !== null && winners.includes(seat)) return { headline: `You win${how}`, cause };
  const who = namesOf(placed.filter((entrant) => winners.includes(entrant.seat)));
  return { headline: `${who} ${winners.length === 1 ? 'wins' : 'win'}${how}`, cause };
}

/** How a stored match went for one of its players, in a word or a few, such as `Won`. */
export function describeOwnResult(match: StoredMatch, own: StoredPlayer | undefined): string {
  const { players, winners } = match;
  if (players.every(({ placing }) => placing === null)) return 'No contest';
  if (own === undefined || own.placing === null) return 'Played';
  if (players.length === 1) return `Scored ${own.score}`;
  if (winners.length === 0) return 'Drew';
  if (winners.includes(own.seat)) return 'Won';
  const sides = new Set(players.map(({ team, seat }) => team ?? seat));
  return sides.size === 2 ? 'Lost' : `Placed ${own.placing} of ${players.length}`;
}

/** A seat's name, or its number where it has none, as in a replay. */
export function seatName(name: string | undefined, seat: number): string {
  return name || `Player ${seat + 1}`;
}

/** What a team is called. They are counted from 0, and shown from 1. */
export function teamName(team: number): string {
  return `Team ${team + 1}`;
}

/** What a queue, a setting or a figure is called, from its name in the game's code. */
export function label(name: string): string {
  const words = name
    .replace(/[-_]/g, ' ')
    .replace(/[A-Z]/g, (it) => ` ${it.toLowerCase()}`)
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Joins names as a sentence does. Of a crowd, it names the first few and counts the rest. */
export function formatList(names: readonly string[]): string {
  const few = [...names.slice(0, NAMED_OF_A_CROWD), `${names.length - NAMED_OF_A_CROWD} others`];
  return new Intl.ListFormat('en-GB').format(names.length > MAX_NAMED ? few : names);
}

function entrantsOf(result: MatchResult | StoredMatch): Entrant[] {
  if ('players' in result) {
    return result.players.map((player) => ({ ...player, isPlaced: player.placing !== null }));
  }
  return result.standings.map(({ placing }, seat) => ({
    seat,
    name: result.names[seat] ?? '',
    isPlaced: placing > 0,
    forfeit: result.forfeits[seat] ?? null,
  }));
}

function describeForfeits(entrants: readonly Entrant[]): string {
  const cutOff = entrants.filter(({ forfeit }) => forfeit === 'cut-off');
  const left = entrants.filter(({ forfeit }) => forfeit !== null && forfeit !== 'cut-off');
  const sentences: string[] = [];
  if (left.length > 0) sentences.push(`${namesOf(left)} left.`);
  if (cutOff.length > 0) sentences.push(`${namesOf(cutOff)} lost the connection.`);
  return sentences.join(' ');
}

function namesOf(entrants: readonly Entrant[]): string {
  return formatList(entrants.map(({ name, seat }) => seatName(name, seat)));
}

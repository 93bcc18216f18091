import type { Page, PageQuery, Schemas, StoredMatch } from '../api.ts';
import { element, link, part } from '../elements.ts';
import { describeOwnResult, describeResult, seatName } from '../result-text.ts';
import { note, pagedList, playerName, signed, statList, timestamp } from './screen.ts';

const MAX_NAMES = 7;

type Rated = Pick<Schemas['Profile'], 'rating' | 'ranked_matches' | 'ranked_wins'>;

export function ratingSummary({ rating, ranked_matches, ranked_wins }: Rated): HTMLElement {
  return statList({ Rating: rating, 'Ranked matches': ranked_matches, Wins: ranked_wins });
}

/** Matches as they went for one player. */
export function matchHistory(
  player: string,
  load: (query: PageQuery) => Promise<Page<StoredMatch>>,
): HTMLElement {
  const row = (match: StoredMatch): HTMLElement => matchRow(match, player);
  return pagedList({ rows: part('ul', 'rows'), row, load, empty: 'No matches yet.' });
}

function matchRow(match: StoredMatch, player: string): HTMLElement {
  const own = match.players.find((it) => it.player === player);
  const others = match.players.filter((it) => it !== own);
  const names = others
    .slice(0, MAX_NAMES)
    .flatMap((it, at) => [
      at === 0 ? ' against ' : ', ',
      playerName(seatName(it.name, it.seat), it.player),
    ]);
  if (others.length > MAX_NAMES) names.push(` and ${others.length - MAX_NAMES} more`);
  const { cause } = describeResult(match);
  const text = element(
    'div',
    {},
    element('span', {}, element('strong', {}, describeOwnResult(match, own)), ...names),
    note(match.ranked ? 'Ranked · ' : '', timestamp(match.ended_at), cause && ` · ${cause}`),
  );
  const replay = match.has_replay ? link('Replay', `/replay/${match.id}`) : note('No replay');
  const change = own?.rating_change ?? null;
  if (change === null) return element('li', {}, text, replay);
  return element('li', {}, text, part('b', change < 0 ? 'fall' : 'rise', signed(change)), replay);
}

import type { Page, PageQuery, Schemas, StoredMatch, StoredPlayer } from '../api.ts';
import { element, link, part } from '../elements.ts';
import { describeResult } from '../result-text.ts';
import { note, pagedList, playerName, signed, statList, timestamp } from './screen.ts';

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
  const names = others.flatMap((it, at) => [
    at === 0 ? ' against ' : ', ',
    playerName(it.name || `Player ${it.seat + 1}`, it.player),
  ]);
  const { cause } = describeResult(match);
  const text = element(
    'div',
    {},
    element('span', {}, element('strong', {}, outcome(own, others)), ...names),
    note(match.ranked ? 'Ranked · ' : '', timestamp(match.ended_at), cause && ` · ${cause}`),
  );
  const replay = match.has_replay ? link('Replay', `/replay/${match.id}`) : note('No replay');
  const change = own?.rating_change ?? null;
  if (change === null) return element('li', {}, text, replay);
  return element('li', {}, text, part('b', change < 0 ? 'fall' : 'rise', signed(change)), replay);
}

function outcome(own: StoredPlayer | undefined, others: readonly StoredPlayer[]): string {
  const placing = own?.placing ?? null;
  if (placing === null) return others.some((it) => it.placing !== null) ? 'Played' : 'No contest';
  if (others.length === 0) return `Scored ${own?.score}`;
  if (others.every((it) => it.placing === placing)) return 'Drew';
  if (placing === 1) return 'Won';
  return others.length === 1 ? 'Lost' : `Placed ${placing} of ${others.length + 1}`;
}

import type { Page, PageQuery, Schemas, StoredMatch, StoredPlayer } from '../api.ts';
import { element, link, part } from '../elements.ts';
import { describeOwnResult, describeResult, label, seatName } from '../result-text.ts';
import { note, pagedList, playerName, signed, statList, timestamp } from './screen.ts';

const MAX_NAMES = 7;

type Ladder = Schemas['Ladder'];
type Rated = Omit<Ladder, 'queue'>;

/** The ladders to show for a player: those that they have played on, or else the unnamed one. */
export function laddersOf(unnamed: Rated, named: readonly Ladder[] = []): Ladder[] {
  const showsUnnamed = unnamed.ranked_matches > 0 || named.length === 0;
  return showsUnnamed ? [{ ...unnamed, queue: '' }, ...named] : [...named];
}

export function ratingSummary({ queue, rating, ranked_matches, ranked_wins }: Ladder): HTMLElement {
  const title = queue === '' ? 'Rating' : `${label(queue)} rating`;
  return statList({ [title]: rating, 'Ranked matches': ranked_matches, Wins: ranked_wins });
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
  const isMate = ({ team }: StoredPlayer): boolean => team !== null && team === own?.team;
  const rivals = others.filter((it) => !isMate(it));
  const names = [...listNames(' with ', others.filter(isMate)), ...listNames(' against ', rivals)];
  const { cause } = describeResult(match);
  const text = element(
    'div',
    {},
    element('span', {}, element('strong', {}, describeOwnResult(match, own)), ...names),
    note(
      match.ranked ? `${label(`ranked ${match.queue}`)} · ` : '',
      timestamp(match.ended_at),
      cause && ` · ${cause}`,
    ),
  );
  const replay = match.has_replay ? link('Replay', `/replay/${match.id}`) : note('No replay');
  const change = own?.rating_change ?? null;
  if (change === null) return element('li', {}, text, replay);
  return element('li', {}, text, part('b', change < 0 ? 'fall' : 'rise', signed(change)), replay);
}

function listNames(lead: string, players: readonly StoredPlayer[]): (Node | string)[] {
  const names = players
    .slice(0, MAX_NAMES)
    .flatMap((it, at) => [
      at === 0 ? lead : ', ',
      playerName(seatName(it.name, it.seat), it.player),
    ]);
  if (players.length > MAX_NAMES) names.push(` and ${players.length - MAX_NAMES} more`);
  return names;
}

import type { Api, Schemas } from '../api.ts';
import type { GameTypes } from '../bridge.ts';
import { button, element, part, textLink } from '../elements.ts';
import { label } from '../result-text.ts';
import { fill, note, openScreen, pagedList, playerName } from './screen.ts';

const COLUMNS = ['#', 'Player', 'Rating', 'Won', 'Played'];

type Me = Schemas['Me'];

/**
 * Shows the best players, with the signed-in one marked and a tab for each named queue. Returns the
 * function that removes it.
 *
 * @example
 * const remove = mountLeaderboard(document.body, api);
 */
export function mountLeaderboard<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
): () => void {
  const root = openScreen(parent, 'leaderboard');
  void fill(root, async () => {
    // The board is worth showing to someone whose sign-in cannot be restored just now.
    const me = await api.session.reload().catch(() => null);
    const queues = await queuesWithLadders(api);
    const ladder = part('div', 'stack');
    const tabs = queues.map((queue) => button(label(queue || 'other'), () => show(queue)));
    function show(queue: string): Promise<void> {
      for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(queues[at] === queue);
      const place = part('div', 'stack');
      ladder.replaceChildren(place);
      return fill(place, async () => [...(await ownRating(api, me, queue)), board(api, me, queue)]);
    }
    await show(queues[0] ?? '');
    const choice = queues.some((queue) => queue !== '') ? [part('div', 'tabs', ...tabs)] : [];
    return [element('h1', {}, 'Leaderboard'), ...choice, ladder];
  });
  return () => root.remove();
}

/** The named queues, and the unnamed one if it is the only one or has been played in. */
async function queuesWithLadders(api: Api): Promise<string[]> {
  const named = (await api.listQueues()).map(({ name }) => name).filter((name) => name !== '');
  const hasUnnamed = named.length === 0 || (await api.listLeaders({ limit: 1 })).items.length > 0;
  return hasUnnamed ? [...named, ''] : named;
}

function board(api: Api, me: Me | null, queue: string): HTMLElement {
  const rows = element('tbody');
  const heads = COLUMNS.map((name) => element('th', { scope: 'col' }, name));
  return pagedList({
    frame: part('table', 'board', element('thead', {}, element('tr', {}, ...heads)), rows),
    rows,
    row: (leader: Schemas['Leader']) => leaderRow(leader, leader.id === me?.id),
    load: (query) => api.listLeaders(query, queue),
    empty: 'Nobody is on it yet. One ranked match puts a registered player here.',
  });
}

async function ownRating(api: Api, me: Me | null, queue: string): Promise<Node[]> {
  if (me === null) return [];
  const ladders = queue === '' ? [{ ...me, queue }] : (await api.getProfile(me.id)).ladders;
  const own = ladders.find((ladder) => ladder.queue === queue);
  const line = note(own ? `Your rating is ${own.rating}.` : 'You have no rating here yet.');
  if (me.kind !== 'guest') return [line];
  line.append(' Guests are not listed.');
  const { passwords } = await api.getSignInMethods();
  if (passwords) line.append(' ', textLink('Register', '/account'), ' to appear.');
  return [line];
}

function leaderRow(leader: Schemas['Leader'], isOwn: boolean): HTMLElement {
  const { rank, id, name, rating, ranked_wins, ranked_matches } = leader;
  const cell = (value: number): HTMLElement => element('td', {}, String(value));
  return element(
    'tr',
    { ariaCurrent: isOwn ? 'true' : null },
    cell(rank),
    element('th', { scope: 'row' }, playerName(name, id), isOwn ? ' (you)' : ''),
    ...[rating, ranked_wins, ranked_matches].map(cell),
  );
}

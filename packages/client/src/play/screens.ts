import { link, part } from '../elements.ts';
import { type GameTypes, mountQuickMatch, navigateByPad, Seats } from '../index.ts';
import { botsOf, type Site } from './site.ts';

/** Gives the page over to one of the screens, which `mount` puts in place. */
export function showScreen<G extends GameTypes>(
  { page }: Site<G>,
  mount: (parent: HTMLElement) => unknown,
): void {
  const sheet = part('main', 'sheet');
  page.root.dataset.page = 'screen';
  page.tools.replaceChildren(link('Leaderboard', '/leaderboard'), link('Account', '/account'));
  page.show(null);
  page.stage.after(sheet);
  mount(sheet);
  navigateByPad(page.root);
}

/**
 * Shows the queue. What follows replaces it in the history, so that going back does not queue
 * again.
 */
export function showQueue<G extends GameTypes>(site: Site<G>): void {
  const { api, options } = site;
  showScreen(site, (parent) =>
    mountQuickMatch(parent, api, {
      options: options.options,
      onSeat: (seat) => location.replace(`/room/${new Seats(api).remember(seat).code}`),
      onCancel: () => location.replace('/'),
      onBot: botsOf(site).length > 0 ? () => location.replace('/play/bot') : undefined,
    }),
  );
}

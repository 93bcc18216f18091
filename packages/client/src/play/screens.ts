import { link, part } from '../elements.ts';
import { type GameTypes, mountLobby, mountQuickMatch, navigateByPad } from '../index.ts';
import { botsOf, onLeave, type Site, shareLink } from './site.ts';

/** Gives the page over to one of the screens, which `mount` puts in place. */
export function showScreen<G extends GameTypes>(
  site: Site<G>,
  mount: (parent: HTMLElement) => () => void,
): void {
  const { page } = site;
  const sheet = part('main', 'sheet');
  page.root.dataset.page = 'screen';
  page.tools.replaceChildren(link('Leaderboard', '/leaderboard'), link('Account', '/account'));
  page.show(null);
  page.stage.after(sheet);
  onLeave(site, mount(sheet));
  onLeave(site, navigateByPad(page.root));
  onLeave(site, () => sheet.remove());
}

/**
 * Shows the queue. What follows replaces it in the history, so that going back does not queue
 * again.
 */
export function showQueue<G extends GameTypes>(site: Site<G>, queue: string | undefined): void {
  const { api, seats, router, options } = site;
  showScreen(site, (parent) =>
    mountQuickMatch(parent, api, {
      queue,
      options: options.options,
      onSeat: (seat) => router.replace(`/room/${seats.remember(seat).code}`),
      onCancel: () => router.replace('/'),
      onBot: botsOf(site).length > 0 ? () => router.replace('/play/bot') : undefined,
    }),
  );
}

/** Shows a lobby, to which Back returns from its match. */
export function showLobby<G extends GameTypes>(site: Site<G>, code: string): void {
  const { api, seats, router, options } = site;
  showScreen(site, (parent) =>
    mountLobby(parent, api, {
      code,
      options: options.options,
      choices: options.choices,
      shareLink: (path) => shareLink(site, path),
      onSeat: (seat) => router.go(`/room/${seats.remember(seat).code}`),
      onLeave: () => router.replace('/'),
    }),
  );
}

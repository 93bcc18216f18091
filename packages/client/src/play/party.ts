import { hasCode } from '../api-error.ts';
import { part } from '../elements.ts';
import { type GameTypes, mountParty } from '../index.ts';
import { messageCard } from './error-cards.ts';
import { onLeave, queuePath, type Site, shareLink } from './site.ts';

/** Whether any of the page's queues takes a party. */
export async function hasParties<G extends GameTypes>({ queues }: Site<G>): Promise<boolean> {
  return (await queues).some(({ max_party }) => max_party > 1);
}

/** The party's panel, for the home page. */
export function partyPanel<G extends GameTypes>(site: Site<G>): HTMLElement {
  const place = part('div', 'party');
  const { options } = site.options;
  const share = (path: string): Promise<string | undefined> => shareLink(site, path);
  onLeave(site, mountParty(place, site.api, { options, shareLink: share }));
  return place;
}

/** Takes up an invitation to a party, and goes on to the home page, which shows it. */
export async function joinParty<G extends GameTypes>(site: Site<G>, code: string): Promise<void> {
  try {
    await site.api.party.join(code, site.options.options);
    if (!site.signal.aborted) site.router.replace('/');
  } catch (error) {
    if (site.signal.aborted || !hasCode(error, 'not_found')) throw error;
    site.page.show(
      messageCard('No such party', 'Everyone has left it, or the link is incomplete.'),
    );
  }
}

/**
 * Takes the player to the queue when the leader of their party joins it, which the server allows only
 * while none of them is playing.
 */
export async function followParty<G extends GameTypes>(site: Site<G>): Promise<void> {
  const { api, router, signal } = site;
  if (!(await hasParties(site)) || signal.aborted) return;
  const stop = api.party.watch((party) => {
    if (party === null || party.queue === null || party.leader === api.session.player?.id) return;
    stop();
    router.go(queuePath(party.queue));
  });
  onLeave(site, stop);
}

import { hasCode } from '../api-error.ts';
import { part } from '../elements.ts';
import { isFirstTab } from '../first-tab.ts';
import { type GameTypes, mountParty, type Party } from '../index.ts';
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
 * Takes the player to the queue when the leader of their party joins it. Returns the function that
 * stops, which the end of the visit does too.
 */
export function followParty<G extends GameTypes>(site: Site<G>): () => void {
  const { api, router } = site;
  const following = new AbortController();
  const { signal } = following;
  let lastSearch: number | null = null;

  async function follow(party: Party | null): Promise<void> {
    if (party === null || party.queue === null || party.queued_at === lastSearch) return;
    if (party.leader === api.session.player?.id) return;
    lastSearch = party.queued_at;
    const isOurs = await isFirstTab('party', String(party.queued_at));
    if (isOurs && !signal.aborted) router.go(queuePath(party.queue));
  }

  void hasParties(site).then((has) => {
    if (has && !signal.aborted) onLeave({ signal }, api.party.watch(follow));
  });
  onLeave(site, () => following.abort());
  return () => following.abort();
}

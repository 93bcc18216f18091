import type { Api } from '../api.ts';
import { hasCode } from '../api-error.ts';
import type { GameTypes } from '../bridge.ts';
import { element } from '../elements.ts';
import { laddersOf, matchHistory, ratingSummary } from './match-history.ts';
import { ratingChart } from './rating-chart.ts';
import { fill, note, openScreen, playerName, section } from './screen.ts';

/**
 * Shows a player's rating and public matches. Returns the function that removes it.
 *
 * @example
 * const remove = mountProfile(document.body, api, id);
 */
export function mountProfile<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
  id: string,
): () => void {
  const root = openScreen(parent, 'profile');
  void fill(root, async () => {
    const profile = await api.getProfile(id).catch((error: unknown) => {
      if (hasCode(error, 'not_found')) return null;
      throw error;
    });
    if (profile === null) {
      const why = 'The account has been deleted, or the link is incomplete.';
      return [element('h1', {}, 'No such player'), note(why)];
    }
    const { name, kind, created_at } = profile;
    const ladders = laddersOf(profile, profile.ladders).map(async (ladder) => {
      const { ratings } = ladder.queue === '' ? profile : await api.getProfile(id, ladder.queue);
      if (ratings.length === 0) return [ratingSummary(ladder)];
      return [ratingSummary(ladder), section('Rating, match by match', ratingChart(ratings))];
    });
    const since = new Date(created_at).toLocaleDateString([], { dateStyle: 'long' });
    const joined = note(`${kind === 'guest' ? 'A guest' : 'Playing'} since ${since}`);
    return [
      element('header', {}, element('h1', {}, playerName(name)), joined),
      ...(await Promise.all(ladders)).flat(),
      section(
        'Matches',
        matchHistory(id, (query) => api.listPlayerMatches(id, query)),
      ),
    ];
  });
  return () => root.remove();
}

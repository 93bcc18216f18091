import {
  Api,
  type GameTypes,
  loadRules,
  mountAccount,
  mountLeaderboard,
  mountProfile,
} from '../index.ts';
import { messageCard } from './error-cards.ts';
import { showHome } from './home.ts';
import type { PlayOptions } from './options.ts';
import { Page } from './page.ts';
import { showReplay } from './replay.ts';
import { botEntry, showRoom } from './room.ts';
import { showQueue, showScreen } from './screens.ts';
import { haltOnSignOut, haltWithError } from './signed-out.ts';
import type { Site } from './site.ts';
import { Stage } from './stage.ts';

/**
 * Makes the document a game's whole site: a home page, matches against the computer and friends,
 * ranked play, accounts, spectating and replays, with keyboard, gamepad and touch. Call it once.
 * Each address is a page load of its own.
 *
 * @throws {Error} If there is no canvas, or it has a context that is not 2D. Later errors are shown
 * on the page.
 * @example
 * play<Pong>({
 *   controls: { keyboard: { 'y-': ['KeyW'], 'y+': ['KeyS'], serve: ['Space'] } },
 *   draw: (context, { ball }) => context.fillRect(ball.x / 1000, ball.y / 1000, 8, 8),
 * });
 */
export function play<G extends GameTypes = GameTypes>(options: PlayOptions<NoInfer<G>>): void {
  const canvas = options.canvas ?? document.querySelector('canvas');
  if (canvas === null) throw new Error('play() needs a <canvas> with a width and a height');
  const page = new Page(options.title ?? document.title, canvas);
  const api = new Api<G>({ headers: options.headers, confirmGuest: true });

  function fail(error: unknown): void {
    haltWithError(page, api.session, error);
    console.error(error);
  }
  const stage = new Stage(canvas, options, fail);

  page.show({ title: 'Loading…' });
  loadRules<G>()
    .then((rules) => route({ api, page, stage, rules, options, fail }, location.pathname))
    .catch(fail);
}

async function route<G extends GameTypes>(site: Site<G>, path: string): Promise<void> {
  const [, section, name] = /^\/(\w+)(?:\/([\w-]+))?\/?$/.exec(path) ?? [];
  const { api, options } = site;
  const takesSeat = section === 'room' || (section === 'play' && name === 'bot');
  if (takesSeat) haltOnSignOut(site.page, api.session);
  if (path === '/') showHome(site);
  else if (section === 'account' && !name) showScreen(site, (at) => mountAccount(at, api));
  else if (section === 'leaderboard' && !name) showScreen(site, (at) => mountLeaderboard(at, api));
  else if (section === 'players' && name) showScreen(site, (at) => mountProfile(at, api, name));
  else if (section === 'play' && name === 'ranked') showQueue(site);
  else if (section === 'replay') await showReplay(site, name);
  else if (section === 'play' && name === 'bot') showRoom(site, botEntry(site));
  else if (section === 'room' && name)
    showRoom(site, { kind: 'join', code: name, options: options.options });
  else if (section === 'watch' && name) showRoom(site, { kind: 'watch', id: name });
  else site.page.show(messageCard('Nothing here', 'There is no page at this address.'));
}

import {
  Api,
  type GameTypes,
  loadRules,
  mountAccount,
  mountLeaderboard,
  mountProfile,
  type Schemas,
  Seats,
} from '../index.ts';
import { messageCard } from './error-cards.ts';
import { showHome } from './home.ts';
import type { PlayOptions, RendererOptions } from './options.ts';
import { Page } from './page.ts';
import { followParty, joinParty } from './party.ts';
import { showReplay } from './replay.ts';
import { botEntry, showRoom } from './room.ts';
import { Router } from './router.ts';
import { showLobby, showQueue, showScreen } from './screens.ts';
import { haltOnSignOut, haltWithError } from './signed-out.ts';
import type { Site } from './site.ts';
import { Stage } from './stage.ts';

/**
 * Makes the document a game's whole site: a home page, matches against the computer and friends,
 * ranked play, parties, lobbies, chat, accounts, spectating and replays, with keyboard, gamepad and touch. Call it once.
 *
 * Give `draw` to draw on a 2D context, or `render` to use a renderer of your own. On the game's own
 * site each address is a page load. Exported, framed or with no storage, the page stays loaded.
 *
 * @throws {Error} If there is no canvas, or `draw` is given and it has a context that is not 2D.
 * Later errors are shown on the page.
 * @example
 * play<Pong>({
 *   controls: { keyboard: { 'y-': ['KeyW'], 'y+': ['KeyS'], serve: ['Space'] } },
 *   draw: (context, { ball }) => context.fillRect(ball.x / 1000, ball.y / 1000, 8, 8),
 * });
 */
export function play<G extends GameTypes = GameTypes>(
  options: PlayOptions<NoInfer<G>> | RendererOptions<NoInfer<G>>,
): void {
  const canvas = options.canvas ?? document.querySelector('canvas');
  if (canvas === null) throw new Error('play() needs a <canvas> with a width and a height');
  const page = new Page(options.title ?? document.title, canvas);
  const api = new Api<G>({ headers: options.headers, confirmGuest: true });
  const seats = new Seats(api);
  const router = new Router(visit);
  const stage = new Stage<G>(canvas, options, halt);

  function halt(error: unknown): void {
    haltWithError({ api, page, router }, error);
    console.error(error);
  }

  function visit(path: string, signal: AbortSignal): void {
    const fail = (error: unknown): void => void (signal.aborted || halt(error));
    stage.stop();
    page.reset();
    page.show({ title: 'Loading…' });
    const queues = offeredQueues(api);
    loadRules<G>()
      .then(async (rules) => {
        if (signal.aborted) return;
        await route(
          { api, seats, page, stage, router, rules, queues, options, signal, fail },
          path,
        );
      })
      .catch(fail);
  }

  router.start(page.root, options.start);
}

/** The named queues, or else the unnamed one. There are none while the server cannot say. */
async function offeredQueues(api: Api): Promise<Schemas['QueueInfo'][]> {
  const all = await api.listQueues().catch(() => []);
  return all.length > 1 ? all.slice(1) : all;
}

async function route<G extends GameTypes>(site: Site<G>, path: string): Promise<void> {
  const [, section, name] = /^\/(\w+)(?:\/([\w-]+))?\/?$/.exec(path) ?? [];
  const { api, options } = site;
  const takesSeat = section === 'room' || (section === 'play' && name === 'bot');
  if (takesSeat) haltOnSignOut(site);
  const isQueue = section === 'ranked' || (section === 'play' && name === 'ranked');
  // A room follows the party once its match is over, and the queue does by itself.
  if (!isQueue && !takesSeat) followParty(site);
  if (path === '/') await showHome(site);
  else if (section === 'account' && !name) showScreen(site, (at) => mountAccount(at, api));
  else if (section === 'leaderboard' && !name) showScreen(site, (at) => mountLeaderboard(at, api));
  else if (section === 'players' && name) showScreen(site, (at) => mountProfile(at, api, name));
  else if (isQueue) showQueue(site, section === 'ranked' ? name : undefined);
  else if (section === 'party' && name) await joinParty(site, name);
  else if (section === 'lobby' && name) showLobby(site, name);
  else if (section === 'replay') await showReplay(site, name);
  else if (section === 'play' && name === 'bot') showRoom(site, botEntry(site));
  else if (section === 'room' && name)
    showRoom(site, { kind: 'join', code: name, options: options.options });
  else if (section === 'watch' && name) showRoom(site, { kind: 'watch', id: name });
  else site.page.show(messageCard('Nothing here', 'There is no page at this address.'));
}

import { pageSetting } from '../addresses.ts';
import { button, element, link, part, textLink } from '../elements.ts';
import {
  describeResult,
  type GameTypes,
  navigateByPad,
  type RoomListing,
  type Schemas,
  type StoredMatch,
  startLocal,
} from '../index.ts';
import { label } from '../result-text.ts';
import { hasParties, partyPanel } from './party.ts';
import { chooseFile, onFileDrop, watchFile } from './replay.ts';
import { botsOf, gameOf, onLeave, queuePath, type Site } from './site.ts';
import { returnButton } from './ways-back.ts';

const LISTED = 5;
const REFRESH_MS = 5000;

/** The ways to play, what there is to watch, and the computer playing itself meanwhile. */
export async function showHome<G extends GameTypes>(site: Site<G>): Promise<void> {
  const { api, page, options, rules } = site;
  const queues = await site.queues;
  const showsParty = await hasParties(site);
  if (site.signal.aborted) return;
  const open = (file: File): void => watchFile(site, file);
  const menu = part('nav', 'menu', element('h1', {}, page.title));
  if (options.help !== undefined) menu.append(element('p', {}, options.help));
  menu.append(
    returnOffer(site),
    part('div', 'actions', ...soloLink(site), ...invitation(site), ...moreWays(site, queues)),
    ...(showsParty ? [partyPanel(site)] : []),
    ...ownPart(site),
    accountLine(site),
    listing(site, 'Live matches', 'Nobody is playing in public just now.', async () => {
      const { items } = await api.listRooms({ limit: LISTED });
      return items.map(roomRow);
    }),
    listing(site, 'Recent replays', 'None yet.', async () => {
      const { items } = await api.listMatches({ limit: LISTED });
      return items.map(matchRow);
    }),
    chooseFile('Open a replay file', open),
  );
  page.root.dataset.page = 'home';
  page.stage.after(menu);
  page.show(null);
  onLeave(site, () => menu.remove());
  onLeave(site, navigateByPad(menu));
  onFileDrop(site.signal, open);
  if (rules.game.hasBot) runDemo(site);
}

/** The way back to a match that is under way, for as long as there is one. */
function returnOffer<G extends GameTypes>(site: Site<G>): HTMLElement {
  const offer = part('div', 'return');
  let offered: string | undefined;
  keepFresh(site.signal, async () => {
    const held = await site.seats.findUnfinished();
    if (held?.id === offered) return;
    offered = held?.id;
    offer.replaceChildren(held === undefined ? '' : returnButton(site, held));
    offer.hidden = held === undefined;
  });
  offer.hidden = true;
  return offer;
}

function soloLink<G extends GameTypes>(site: Site<G>): HTMLElement[] {
  if (botsOf(site).length > 0) return [link('Play the computer', '/play/bot')];
  return gameOf(site).minSeats === 1 ? [link('Play', '/play/bot')] : [];
}

/** The button that makes a room, with a choice of seats where the match waits for every one. */
function invitation<G extends GameTypes>(site: Site<G>): HTMLElement[] {
  const { minSeats, maxSeats, dropIn, teams } = gameOf(site);
  if (maxSeats === 1) return [];
  const count = element('select', { ariaLabel: 'Players' });
  for (let seats = dropIn ? maxSeats : Math.max(minSeats, 2); seats <= maxSeats; seats++) {
    if (seats < maxSeats && seats % Math.max(teams, 1) !== 0) continue;
    count.append(element('option', { value: String(seats) }, `${seats} players`));
  }
  const listed = element('input', { type: 'checkbox' });
  const invite = button(maxSeats === 2 ? 'Invite a friend' : 'Invite friends', () => {
    const { settings, options } = site.options;
    invite.disabled = true;
    site.seats
      .create({ settings, options, seats: Number(count.value), public: listed.checked })
      .then(({ code }) => site.signal.aborted || site.router.go(`/room/${code}`), site.fail)
      .finally(() => (invite.disabled = false));
  });
  const choices = count.length > 1 ? [count] : [];
  return [part('div', 'invite', invite, ...choices, element('label', {}, listed, 'Public'))];
}

/** The ranked queues, the leaderboard and the lobby. */
function moreWays<G extends GameTypes>(
  site: Site<G>,
  queues: readonly Schemas['QueueInfo'][],
): HTMLElement[] {
  const named = queues.filter(({ name }) => name !== '');
  if (site.rules.game.maxSeats === 1 && named.length === 0) return [];
  const links = named.map(({ name }) => link(label(`ranked ${name}`), queuePath(name)));
  if (links.length === 0) links.push(link('Ranked match', queuePath('')));
  return [part('div', 'pair', ...links, link('Leaderboard', '/leaderboard'), ...lobbyButton(site))];
}

/** The button that makes a lobby, or goes back to the one that the player is in. */
function lobbyButton<G extends GameTypes>(site: Site<G>): HTMLElement[] {
  if (gameOf(site).maxSeats === 1) return [];
  const { api, router, signal } = site;
  const { settings, options } = site.options;
  const open = button('Custom match', async () => {
    open.disabled = true;
    try {
      const { code } = (await api.lobby.get()) ?? (await api.lobby.create({ settings, options }));
      if (!signal.aborted) router.go(`/lobby/${code}`);
    } catch (error) {
      site.fail(error);
    }
    open.disabled = false;
  });
  return [open];
}

function ownPart<G extends GameTypes>(site: Site<G>): HTMLElement[] {
  if (site.options.onHome === undefined) return [];
  const place = element('div');
  const cleanUp = site.options.onHome(place, site.api, site.rules.data);
  if (typeof cleanUp === 'function') onLeave(site, () => cleanUp());
  return [place];
}

function accountLine<G extends GameTypes>(site: Site<G>): HTMLElement {
  const { session } = site.api;
  const line = element('p');
  const offer = pageSetting('passwords') === 'off' ? 'Your account' : 'Sign in or register';
  function show(): void {
    const { player, signOutNotice } = session;
    const name = player === null ? offer : element('bdi', {}, player.name);
    const lead = player === null ? (signOutNotice ?? '') : 'Playing as';
    line.replaceChildren(lead, ' ', textLink(name, '/account'));
  }
  show();
  onLeave(site, session.subscribe(show));
  // A failure is reported by the page that this leads to.
  session.reload().catch(() => {});
  return line;
}

/** A list that keeps itself current while the page is in view. */
function listing(
  { signal }: { signal: AbortSignal },
  title: string,
  ifEmpty: string,
  load: () => Promise<Node[]>,
): HTMLElement {
  let list: HTMLElement = element('p', {}, 'Loading…');
  async function refresh(): Promise<void> {
    const fresh = await load().then(
      (rows) => (rows.length > 0 ? element('ul', {}, ...rows) : element('p', {}, ifEmpty)),
      (error: Error) => element('p', {}, error.message),
    );
    // Left alone while it has the focus, which it would lose.
    if (list.matches(':focus-within')) return;
    list.replaceWith(fresh);
    list = fresh;
  }
  keepFresh(signal, refresh);
  return part('section', 'listing', element('h2', {}, title), list);
}

/** Calls `refresh` now, when Back brings the page back, and every few seconds while it is in view. */
function keepFresh(signal: AbortSignal, refresh: () => Promise<void>): void {
  void refresh();
  window.addEventListener('pageshow', ({ persisted }) => persisted && refresh(), { signal });
  const timer = setInterval(() => document.hidden || refresh(), REFRESH_MS);
  onLeave({ signal }, () => clearInterval(timer));
}

function roomRow({ id, players, free_seats }: RoomListing): HTMLElement {
  const join = free_seats > 0 ? [link('Join', `/room/${id}`)] : [];
  return row(players, ...join, link('Watch', `/watch/${id}`));
}

function matchRow(match: StoredMatch): HTMLElement {
  const { id, players, ended_at, has_replay } = match;
  const when = new Date(ended_at).toLocaleString([], { dateStyle: 'short', timeStyle: 'short' });
  const names = players.map(({ name }) => name);
  const watch = has_replay ? [link('Watch', `/replay/${id}`)] : [];
  const item = row(names, element('time', {}, when), ...watch);
  item.querySelector('span')?.append(element('small', {}, describeResult(match).headline));
  return item;
}

function row(names: readonly string[], ...rest: HTMLElement[]): HTMLElement {
  const text = names.flatMap((name, at) => [at === 0 ? '' : ', ', element('bdi', {}, name)]);
  return element('li', {}, element('span', { title: names.join(', ') }, ...text), ...rest);
}

/** Bots play match after match, or for someone who wants less motion stand at the start of one. */
function runDemo<G extends GameTypes>(site: Site<G>): void {
  const bots = botsOf(site);
  const [first] = bots;
  if (first === undefined) return;
  const players = [first, ...bots].map(({ level, options }) => ({ bot: level, options }));
  const match = startLocal(site.rules, { players, settings: site.options.settings });
  match.setPaused(matchMedia('(prefers-reduced-motion: reduce)').matches);
  const close = (): void => match.close();
  site.signal.addEventListener('abort', close);
  match.on('status', () => {
    site.signal.removeEventListener('abort', close);
    close();
    runDemo(site);
  });
  site.page.root.toggleAttribute('data-demo', true);
  site.stage.preview(match);
}

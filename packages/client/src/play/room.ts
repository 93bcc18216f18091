import { button, element, link, part } from '../elements.ts';
import {
  ApiError,
  connect,
  type GameTypes,
  mountNetworkOverlay,
  networkSettings,
  type OnlineMatch,
  rankedResult,
  type Seat,
  Seats,
  type StoredPlayer,
} from '../index.ts';
import { devicesOf } from './devices.ts';
import { shareField } from './page.ts';
import { bannerOf, cardOf, type RoomActions } from './room-cards.ts';
import { botsOf, type Site } from './site.ts';
import { notice } from './trouble.ts';

/** The last moment of a match is left in view for this long, and buttons to come to rest. */
const RESULT_DELAY_MS = 900;

/** How a page gets into a room. */
export type Entry =
  { kind: 'bot' } | { kind: 'room'; code: string } | { kind: 'watch'; id: string };

/** A room from entering to leaving, for a player or a spectator. */
export async function enterRoom<G extends GameTypes>(
  site: Site<G>,
  entry: Entry,
  mayRetry = true,
): Promise<void> {
  const { page, rules, options } = site;
  const seats = new Seats(site.api);
  Object.assign(page.root.dataset, { page: 'room', phase: 'connecting' });
  page.show({ title: 'Connecting…' });

  const address = await addressOf(site, seats, entry);
  if (address === undefined) return;
  const seat = 'ticket' in address ? address : undefined;
  const match = connect(rules, { ...address, ...networkSettings() });
  try {
    for (const device of seat === undefined ? [] : devicesOf(site)) match.attach(device);
    site.stage.run(match);
  } catch (error) {
    match.close();
    throw error;
  }

  const canInvite = seat !== undefined && (entry.kind === 'room' || rules.game.dropIn);
  const actions: RoomActions = {
    invitation: canInvite ? `/room/${seat.code}` : undefined,
    rematch: () => match.rematch(),
    leave() {
      match.leave();
      match.close();
      location.assign('/');
    },
  };
  const network = networkButton(page.stage, match);
  page.tools.replaceChildren(
    shareMenu(address.id, actions),
    network,
    button('Leave', actions.leave),
  );
  page.footer.textContent = seat === undefined ? 'You are watching.' : (options.help ?? '');

  const show = statusView(site, match, actions);
  match.on('status', (status) => {
    const isGone = seat !== undefined && seats.forgetIfGone(seat, status);
    // A remembered ticket may have outlived its room. It is forgotten by now, so ask anew.
    if (isGone && status.room === null && mayRetry) {
      match.close();
      if (network.ariaPressed === 'true') network.click();
      enterRoom(site, entry, false).catch(site.fail);
    } else if (status.closed?.reason !== 'reload' || !reloadOnce(rules.game.rulesId)) {
      show();
    }
  });
  // A browser may keep a page that was left, and bring it back with its connection closed.
  window.onpageshow = ({ persisted }) => persisted && location.reload();
}

/** The room to connect to, with a seat unless it is to be watched. A full one is only offered. */
async function addressOf<G extends GameTypes>(
  site: Site<G>,
  seats: Seats<G>,
  entry: Entry,
): Promise<Seat | { id: string } | undefined> {
  if (entry.kind === 'watch') return { id: entry.id };
  if (entry.kind === 'bot') return botSeat(site, seats);
  try {
    return await seats.join(entry.code, site.options.options);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 409)) throw error;
    const { id } = await site.api.getInvitation(entry.code);
    const watch = link('Watch', `/watch/${id}`);
    site.page.show(notice('The room is full', 'Every seat is taken.', watch));
    return undefined;
  }
}

/** The room's code lives in the history entry, so a reload finds it and a new visit does not. */
async function botSeat<G extends GameTypes>(site: Site<G>, seats: Seats<G>): Promise<Seat> {
  const known = seats.recall(String(history.state?.code));
  if (known !== undefined) return known;
  const [{ settings, options }, bots] = [site.options, botsOf(site)];
  const { dropIn, maxSeats } = site.rules.game;
  const seat = await seats.create({
    settings,
    options,
    bots,
    seats: dropIn ? maxSeats : bots.length + 1,
  });
  history.replaceState({ ...history.state, code: seat.code }, '');
  return seat;
}

/** Loads the server's newer page, unless doing so has already led back to these rules. */
function reloadOnce(rulesId: string): boolean {
  if (history.state?.reloadedFrom === rulesId) return false;
  history.replaceState({ ...history.state, reloadedFrom: rulesId }, '');
  location.reload();
  return true;
}

/** The function that brings the page up to the match's status. */
function statusView<G extends GameTypes>(
  { api, page }: Site<G>,
  match: OnlineMatch<G>,
  actions: RoomActions,
): () => void {
  let endedAtMs: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let hasAskedRating = false;
  let ranked: StoredPlayer | null = null;
  return function show(): void {
    const { status } = match;
    const { room, link } = status;
    endedAtMs = room?.result ? (endedAtMs ?? performance.now()) : undefined;
    const waitMs = endedAtMs === undefined ? 0 : endedAtMs + RESULT_DELAY_MS - performance.now();
    clearTimeout(timer);
    if (waitMs > 0) timer = setTimeout(show, waitMs);

    if (room?.result?.stored && !hasAskedRating) {
      hasAskedRating = true;
      // The result stands without it, and the account page has it too.
      rankedResult(api, room)
        .then((record) => (ranked = record))
        .then(show, () => {});
    }

    page.root.dataset.phase = room?.phase ?? 'connecting';
    page.show(waitMs > 0 ? null : cardOf(status, actions, ranked));
    page.announce(bannerOf(status));
    page.countDown(room?.phase === 'countdown' && link === 'open' ? room.countdownSeconds : 0);
  };
}

function shareMenu(id: string, { invitation }: RoomActions): HTMLElement {
  const links = part('div', 'share-menu', shareField('Link to watch', `/watch/${id}`));
  if (invitation !== undefined) links.prepend(shareField('Link to play', invitation));
  return element('details', {}, part('summary', 'button', 'Share'), links);
}

function networkButton<G extends GameTypes>(
  parent: HTMLElement,
  match: OnlineMatch<G>,
): HTMLElement {
  let remove: (() => void) | undefined;
  const toggle = button('Network', () => {
    remove?.();
    remove = remove === undefined ? mountNetworkOverlay(parent, match) : undefined;
    toggle.ariaPressed = String(remove !== undefined);
  });
  toggle.ariaPressed = 'false';
  // Lag that came with the address is shown, so that nobody suffers it unawares.
  if (match.lag.delayMs + match.lag.jitterMs > 0) toggle.click();
  return toggle;
}

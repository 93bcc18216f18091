import { hasCode, isRoomFull } from '../api-error.ts';
import { button, element, part, shareField } from '../elements.ts';
import {
  enterRoom,
  type GameTypes,
  mountNetworkOverlay,
  networkSettings,
  type OnlineMatch,
  type RoomEntry,
  type RoomHandle,
  type RoomState,
} from '../index.ts';
import { pause } from '../pause.ts';
import { devicesOf } from './devices.ts';
import type { Card } from './page.ts';
import { followParty } from './party.ts';
import { type ResultRecord, watchRecord } from './result-record.ts';
import {
  bannerOf,
  cardOf,
  isCalledOff,
  isLive,
  leavingCard,
  type RoomActions,
} from './room-cards.ts';
import { RoomChat } from './room-chat.ts';
import { botsOf, gameOf, onLeave, queuePath, type Site, shareLink } from './site.ts';
import { elsewhereCard, offerCard } from './ways-back.ts';

/** The last moment of a match is left in view for this long. */
const RESULT_DELAY_MS = 900;
/** The news that a ranked match is off is left in view for this long. */
const CALLED_OFF_MS = 4000;

type Entered<G extends GameTypes> = Extract<RoomState<G>, { kind: 'entered' }>;

/** What the page shows of one connection to a room. */
interface MatchView {
  /** Brings the page up to the match's status. */
  update(): void;
  /** Removes what would outlast the connection. */
  remove(): void;
}

/** The entry for a match against the computer, or alone in a game for one. */
export function botEntry<G extends GameTypes>(site: Site<G>): RoomEntry<G> {
  const { settings, options } = site.options;
  const { dropIn, maxSeats } = gameOf(site);
  const bots = botsOf(site);
  const seats = dropIn ? maxSeats : bots.length + 1;
  return { kind: 'create', room: { settings, options, bots, seats }, historyKey: 'code' };
}

/** Shows a room from entering to leaving, for a player or a spectator. */
export function showRoom<G extends GameTypes>(site: Site<G>, entry: RoomEntry<G>): void {
  const { page, rules } = site;
  const room = enterRoom(rules, site.seats, entry, networkSettings());
  let view: MatchView | undefined;

  function offerElsewhere(code: string): void {
    page.tools.replaceChildren();
    page.footer.replaceChildren();
    elsewhereCard(site, code).then((card) => site.signal.aborted || page.show(card), site.fail);
  }

  function show(state: RoomState<G>): void {
    if (state.kind === 'entering') {
      view?.remove();
      view = undefined;
      Object.assign(page.root.dataset, { page: 'room', phase: 'connecting' });
      page.show({ title: 'Connecting…' });
    } else if (state.kind === 'offering') {
      page.show(offerCard(site, state.held, state.decline));
    } else if (state.kind === 'failed') {
      const isShutOut = isRoomFull(state.error) || hasCode(state.error, 'no_such_room');
      if (entry.kind === 'join' && isShutOut) offerElsewhere(entry.code);
      else site.fail(state.error);
    } else if (state.status.room === null && state.status.closed?.reason === 'no-such-room') {
      offerElsewhere(state.id);
    } else {
      view ??= mountMatch(site, entry, room, state);
      const isReloading =
        state.status.closed?.reason === 'reload' && reloadOnce(rules.game.rulesId);
      if (!isReloading) view.update();
    }
  }

  show(room.state);
  room.subscribe((state) => {
    try {
      show(state);
    } catch (error) {
      room.close();
      site.fail(error);
    }
  });
  onLeave(site, () => {
    room.close();
    view?.remove();
  });
  // A browser may keep a page that was left, and bring it back with its connection closed.
  window.addEventListener('pageshow', ({ persisted }) => persisted && site.router.restart(), {
    signal: site.signal,
  });
}

/** Starts to draw a match, and gives it the player's devices and the toolbar. */
function mountMatch<G extends GameTypes>(
  site: Site<G>,
  entry: RoomEntry<G>,
  room: RoomHandle<G>,
  { id, seat, match }: Entered<G>,
): MatchView {
  const { page, options } = site;
  if (seat !== null) {
    for (const device of devicesOf(site)) match.attach(device);
  }
  site.stage.run(match);

  const canInvite = seat !== null && (entry.kind === 'join' || gameOf(site).dropIn);
  let isAskingToLeave = false;
  function setAskingToLeave(isAsking: boolean): void {
    isAskingToLeave = isAsking;
    update();
  }
  function leave(): void {
    room.leave();
    site.router.go('/');
  }
  function question(): Card | null {
    isAskingToLeave &&= isLive(match.status);
    return isAskingToLeave ? leavingCard(match.status, () => setAskingToLeave(false), leave) : null;
  }

  const actions: RoomActions = {
    invitation: undefined,
    retry: () => site.router.restart(),
    rematch: () => match.rematch(),
    leave: () => (isLive(match.status) ? setAskingToLeave(true) : leave()),
  };
  const cards = statusView(site, match, actions, question);
  const chat = new RoomChat(site, id);
  let isReturning = false;
  function update(): void {
    cards.update();
    chat.update(match.status.room);
    if (isReturning || seat === null || !isCalledOff(match.status)) return;
    isReturning = true;
    void returnToQueue(site);
  }
  page.home.onclick = (event) => {
    if (!isLive(match.status)) return;
    event.preventDefault();
    setAskingToLeave(true);
  };
  const network = networkButton(page.stage, match);
  page.tools.replaceChildren(network, chat.button, button('Leave', actions.leave));
  const invitation = canInvite ? shareLink(site, `/room/${seat.code}`) : undefined;
  void Promise.all([invitation, shareLink(site, `/watch/${id}`)]).then(([toPlay, toWatch]) => {
    if (!network.isConnected) return;
    actions.invitation = toPlay;
    network.before(shareMenu(toPlay, toWatch));
    update();
  });
  page.footer.textContent = seat === null ? 'You are watching.' : (options.help ?? '');

  return {
    update,
    remove() {
      cards.remove();
      chat.remove();
      if (network.ariaPressed === 'true') network.click();
    },
  };
}

/** Loads the server's newer page, unless doing so has already led back to these rules. */
function reloadOnce(rulesId: string): boolean {
  if (history.state?.reloadedFrom === rulesId) return false;
  history.replaceState({ ...history.state, reloadedFrom: rulesId }, '');
  location.reload();
  return true;
}

/** Keeps the page's card and banner in step with a match's status. A `question` covers any other card. */
function statusView<G extends GameTypes>(
  site: Site<G>,
  match: OnlineMatch<G>,
  actions: RoomActions,
  question: () => Card | null,
): MatchView {
  const { page, signal } = site;
  let endedAtMs: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let record: ResultRecord = {};
  let stopWatching: (() => void) | undefined;
  let stopFollowing: (() => void) | undefined;

  function update(): void {
    if (signal.aborted) return;
    const { status } = match;
    const { room, link } = status;
    if (room?.result) endedAtMs ??= performance.now();
    else endedAtMs = undefined;
    const waitMs = endedAtMs === undefined ? 0 : endedAtMs + RESULT_DELAY_MS - performance.now();
    clearTimeout(timer);
    if (waitMs > 0) timer = setTimeout(update, waitMs);

    if (room?.result?.stored) {
      if (room.seat !== null) stopFollowing ??= followParty(site);
      stopWatching ??= watchRecord(site, room, (next) => {
        record = next;
        update();
      });
    } else {
      forgetResult();
    }

    page.root.dataset.phase = room?.phase ?? 'connecting';
    page.show(question() ?? (waitMs > 0 ? null : cardOf(status, actions, record)));
    page.announce(bannerOf(status));
    page.countDown(room?.phase === 'countdown' && link === 'open' ? room.countdownSeconds : 0);
  }

  function forgetResult(): void {
    stopWatching?.();
    stopWatching = undefined;
    stopFollowing?.();
    stopFollowing = undefined;
    record = {};
  }

  return { update, remove: forgetResult };
}

/** Goes back to the queue that has kept the player's place, after their match was called off. */
async function returnToQueue<G extends GameTypes>(site: Site<G>): Promise<void> {
  await pause(CALLED_OFF_MS, site.signal);
  if (site.signal.aborted) return;
  // Someone who has no place, or is not let back in, stays with the card that says why.
  const ticket = await site.api.getQueueTicket().catch(() => null);
  if (ticket?.seat === null && !site.signal.aborted) site.router.replace(queuePath(ticket.queue));
}

function shareMenu(toPlay: string | undefined, toWatch: string | undefined): HTMLElement {
  const links = part('div', 'share-menu');
  if (toPlay !== undefined) links.append(shareField('Link to play', toPlay));
  if (toWatch !== undefined) links.append(shareField('Link to watch', toWatch));
  const summary = part('summary', 'button', 'Share');
  return element('details', { hidden: !links.hasChildNodes() }, summary, links);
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

import type { Api, HeldSeat, Schemas, Seat } from '../api.ts';
import { hasCode } from '../api-error.ts';
import type { GameTypes } from '../bridge.ts';
import { button, element, link, part } from '../elements.ts';
import { findMatch } from '../ranked.ts';
import { formatList, label } from '../result-text.ts';
import { Seats } from '../seats.ts';
import { guestButton } from './guest-button.ts';
import { errorAlert, note, openScreen, primary, statList } from './screen.ts';

/** What the queue asks for, and what happens when the wait ends. */
export interface QuickMatchOptions<G extends GameTypes = GameTypes> {
  /** The queue's name. The default is the unnamed queue. */
  queue?: string | undefined;
  /** The game's options for the seat. */
  options?: Partial<G['options']> | undefined;
  /**
   * Called when a match has been made, even if the player was just then cancelling, or when they
   * choose to return to one that is under way.
   */
  onSeat(seat: Seat): void;
  /** Called when the player has left the queue. */
  onCancel(): void;
  /**
   * Called when the player has left the queue to play the computer. Left out, that is not offered.
   */
  onBot?: (() => void) | undefined;
}

/**
 * Joins the queue and shows the wait. Returns the function that leaves it and removes the screen.
 *
 * @example
 * const remove = mountQuickMatch(document.body, api, {
 *   onSeat: (seat) => location.replace(pageHref(`/room/${seats.remember(seat).code}`)),
 *   onCancel: () => location.replace(pageHref('/')),
 * });
 */
export function mountQuickMatch<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
  { queue, options, onSeat, onCancel, onBot }: QuickMatchOptions<NoInfer<G>>,
): () => void {
  const root = openScreen(parent, 'quick-match');
  const mounted = new AbortController();
  let waiting = new AbortController();
  let wasParty = false;
  let lastFollowed: number | undefined;
  const seats = new Seats(api);
  let stopFollowing: (() => void) | undefined;

  async function offerOrSearch(): Promise<void> {
    const held = await seats.findUnfinished({ kind: 'create' });
    // A party's match may be made before a member's page has got here.
    const isNew = held?.ranked && held.phase === 'waiting';
    const ticket = isNew ? await api.getQueueTicket().catch(() => null) : null;
    if (mounted.signal.aborted) return;
    if (ticket?.seat && ticket.party_size > 1) onSeat(ticket.seat);
    else if (held === undefined) search();
    else offerReturn(held);
  }

  function offerReturn(held: HeldSeat): void {
    const back = button('Return to your match', () => {
      back.disabled = true;
      seats.resume(held).then((seat) => mounted.signal.aborted || onSeat(seat), showFailure);
    });
    const choices = part('div', 'row', primary(back), button('Go on anyway', search));
    show('You are in a match', element('p', {}, 'Your seat is being kept for you.'), choices);
  }

  function search(): void {
    waiting = new AbortController();
    let onLeft = onCancel;
    const leaveFor = (then: () => void) => (): void => {
      onLeft = then;
      waiting.abort();
    };
    const progress = part('div', 'stack', note('Joining the queue…'));
    const offer = Object.assign(part('div', 'stack'), { ariaLive: 'polite' });
    const cancel = button('Cancel', leaveFor(onCancel));
    cancel.toggleAttribute('data-back', true);
    const warning = note('Leaving a ranked match is a loss.');
    const actions = part('div', 'row', cancel);
    show('Finding a match', progress, warning, offer, actions);

    function onWait(ticket: Schemas['QueueTicket']): void {
      wasParty = ticket.party_size > 1;
      progress.replaceChildren(...progressOf(ticket));
      if (!ticket.offer_bot || onBot === undefined || offer.hasChildNodes()) return;
      const message = 'Nobody has come yet. Keep waiting, or play a match that is not ranked.';
      offer.append(element('p', {}, message));
      actions.append(primary(button('Play the computer', leaveFor(onBot))));
    }

    const { signal } = waiting;
    findMatch(api, { queue, options, onWait, signal }).then((seat) => {
      if (mounted.signal.aborted) return;
      if (seat !== null) onSeat(seat);
      else if (signal.reason !== 'hidden') onLeft();
    }, showFailure);
  }

  function showFailure(error: unknown): void {
    const back = button('Back', onCancel);
    back.toggleAttribute('data-back', true);
    const choices = (...first: HTMLElement[]): HTMLElement => part('div', 'row', ...first, back);
    if (hasCode(error, 'signed_out')) {
      const asGuest = guestButton(api.session, searchIfMounted, showFailure);
      const signIn = primary(link('Sign in', '/account'));
      show('You are signed out', errorAlert(error), choices(signIn, asGuest));
    } else if (hasCode(error, 'not_leader')) {
      const why = element('p', {}, 'The search starts when the leader of your party starts it.');
      show('Waiting for your leader', why, choices(button('Search again', search)));
      followLeader();
    } else if (hasCode(error, 'queue_cancelled')) {
      const why = wasParty
        ? 'Someone in your party left the queue, or the party has changed.'
        : 'You left the queue in another tab or browser.';
      const again = primary(button('Search again', search));
      show('Search cancelled', element('p', {}, why), choices(again));
      followLeader();
    } else if (hasCode(error, 'missed_match')) {
      show('A short wait', errorAlert(error), choices(primary(button('Try again', search))));
      followLeader();
    } else if (hasCode(error, 'match_made')) {
      show('Match found', element('p', {}, 'It is being played in your other browser.'), choices());
    } else {
      show('No match was found', errorAlert(error), choices(primary(button('Try again', search))));
      followLeader();
    }
  }

  /** Joins each new search of the leader's, if the player is in another's party. */
  function followLeader(): void {
    if (mounted.signal.aborted) return;
    stopFollowing = api.party.watch((party) => {
      if (party === null || party.queued_at === null || party.queued_at === lastFollowed) return;
      if (party.leader === api.session.player?.id) return;
      lastFollowed = party.queued_at;
      search();
    });
  }

  function searchIfMounted(): void {
    if (!mounted.signal.aborted) search();
  }

  /**
   * Shows a step. The screen takes the focus itself, so that a key that is still held presses
   * nothing.
   */
  function show(title: string, ...body: Node[]): void {
    stopFollowing?.();
    root.replaceChildren(element('h1', {}, title), ...body);
    Object.assign(root, { tabIndex: -1 }).focus({ preventScroll: true });
  }

  // A ticket that was left to lapse could still be matched, and lose.
  const { signal } = mounted;
  window.addEventListener('pagehide', () => waiting.abort('hidden'), { signal });
  window.addEventListener(
    'pageshow',
    ({ persisted }) => {
      if (persisted) void offerOrSearch();
    },
    { signal },
  );
  show('Finding a match');
  void offerOrSearch();
  return () => {
    mounted.abort();
    waiting.abort();
    stopFollowing?.();
    root.remove();
  };
}

function progressOf(ticket: Schemas['QueueTicket']): HTMLElement[] {
  const { queue, party_size, waiting_for = [], waited_seconds, rating, range } = ticket;
  const facts = [queue ? label(queue) : '', party_size > 1 ? `A party of ${party_size}` : ''];
  const what = facts.filter((fact) => fact !== '').join(' · ');
  const figures = statList({
    Waited: `${Math.floor(waited_seconds / 60)}:${String(waited_seconds % 60).padStart(2, '0')}`,
    'Your rating': rating,
    Range: `±${range}`,
  });
  const missing = waiting_for.length > 0 ? `Waiting for ${formatList(waiting_for)}.` : '';
  const lines = [what, missing].filter((line) => line !== '');
  return [...lines.map((line) => element('p', {}, line)), figures];
}

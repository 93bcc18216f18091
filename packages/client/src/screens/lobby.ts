import type { Api, Seat } from '../api.ts';
import { hasCode, sentence } from '../api-error.ts';
import type { GameTypes } from '../bridge.ts';
import { button, element, link, part } from '../elements.ts';
import { isFirstTab } from '../first-tab.ts';
import type { Lobby } from '../groups.ts';
import { mountChat } from './chat.ts';
import { guestButton } from './guest-button.ts';
import { lobbyRoster } from './lobby-roster.ts';
import {
  errorAlert,
  invitationField,
  note,
  openScreen,
  primary,
  redraw,
  requestButtons,
  type ShareLink,
  section,
} from './screen.ts';
import { type Choices, ValueEditor } from './value-editor.ts';

/**
 * The values that a lobby offers for fields of the game's settings and options, such as
 * `{ settings: { mode: ['ball', 'hunt'] } }`. An empty list hides a field. Any other number, flag or
 * text gets a plain input.
 */
export interface LobbyChoices {
  /** For the fields of the settings, which the host changes. */
  settings?: Choices | undefined;
  /** For the fields of a player's options. */
  options?: Choices | undefined;
}

/** Which lobby to show, and what happens when the player goes from it. */
export interface LobbyOptions<G extends GameTypes = GameTypes> {
  /** The invitation's code. The player joins that lobby, unless they are in it. */
  code: string;
  /** The game's options that a newcomer starts with. */
  options?: Partial<G['options']> | undefined;
  /** What to offer for the settings and the options. */
  choices?: LobbyChoices | undefined;
  /** Gives the link to pass on for `/lobby/CODE`, or none. The default is that path of this page. */
  shareLink?: ShareLink | undefined;
  /** Called with the player's seat when the host has started the match. */
  onSeat(seat: Seat): void;
  /** Called when the player has left the lobby, or turns back from one that they are not in. */
  onLeave(): void;
}

/**
 * Shows a lobby: its teams, bots, settings and chat. Returns the function that removes it, which
 * leaves the player in the lobby.
 *
 * @example
 * const remove = mountLobby(document.body, api, {
 *   code: (await api.lobby.create()).code,
 *   onSeat: (seat) => location.assign(pageHref(`/room/${seats.remember(seat).code}`)),
 *   onLeave: () => location.replace(pageHref('/')),
 * });
 */
export function mountLobby<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
  options: LobbyOptions<NoInfer<G>>,
): () => void {
  const root = openScreen(parent, 'lobby');
  let isMounted = true;
  let close: (() => void) | undefined;
  // It outlasts the lobby, so that someone who is removed can still report what was said.
  const chat = part('div', 'stack');
  let removeChat: (() => void) | undefined;

  function enter(): void {
    api.lobby.join(options.code, options.options).then((lobby) => {
      if (!isMounted) return;
      close = showLobby(root, api, lobby, options, shutOut);
      root.append(chat);
      removeChat?.();
      removeChat = mountChat(chat, api, { channels: ['lobby'] });
    }, shutOut);
  }

  function shutOut(error: unknown): void {
    close?.();
    close = undefined;
    const back = button('Back', options.onLeave);
    back.toggleAttribute('data-back', true);
    const ways = part('div', 'row', back);
    if (hasCode(error, 'signed_out')) {
      ways.prepend(primary(link('Sign in', '/account')), guestButton(api.session, enter, shutOut));
    } else if (!hasCode(error, 'not_found', 'forbidden')) {
      ways.prepend(button('Try to join', enter));
    }
    root.replaceChildren(
      element('h1', {}, 'You are not in this lobby'),
      errorAlert(error),
      ways,
      chat,
    );
  }

  enter();
  return () => {
    isMounted = false;
    close?.();
    removeChat?.();
    root.remove();
  };
}

/** Shows a lobby that the player is in, until the returned function is called. */
function showLobby(
  root: HTMLElement,
  api: Api,
  first: Lobby,
  { choices = {}, shareLink, onSeat, onLeave }: LobbyOptions,
  shutOut: (why: string) => void,
): () => void {
  const outcome = part('div', 'stack');
  const action = requestButtons(outcome);
  const roster = part('div', 'sides');
  const readiness = part('div', 'row');
  const wayBack = part('div', 'stack');
  const settings = new ValueEditor(choices.settings ?? {}, (value) =>
    report(api.lobby.change({ settings: value as object })),
  );
  const options = new ValueEditor(choices.options ?? {}, (value) =>
    report(api.lobby.choose({ options: value as object })),
  );
  let lastRoom = first.room;
  let isOver = false;

  function report(request: Promise<void>): void {
    outcome.replaceChildren();
    request.catch((error: unknown) => outcome.replaceChildren(errorAlert(error)));
  }

  async function takeSeat(room: string): Promise<void> {
    const seat = await api.resumeSeat(room);
    if (!isOver) onSeat(seat);
  }

  async function takeSeatInFirstTab(room: string): Promise<void> {
    if (await isFirstTab('lobby', room)) await takeSeat(room);
  }

  function offerSeat(room: string): void {
    wayBack.replaceChildren(primary(action('Go to the match', () => takeSeat(room))));
  }

  async function leave(): Promise<void> {
    isOver = true;
    await api.lobby.leave().finally(() => (isOver = false));
    stop();
    onLeave();
  }

  function show(lobby: Lobby | null): void {
    if (isOver) return;
    if (lobby?.code !== first.code) {
      shutOut('The host has removed you, or you have left it elsewhere.');
      return;
    }
    const own = lobby.members.find(({ id }) => id === api.session.player?.id);
    const isHost = own?.id === lobby.host;
    redraw(roster, ...lobbyRoster(api, lobby, action));
    settings.show(lobby.settings, isHost);
    options.show(lobby.options, true);
    const ready = !own?.ready;
    const go = isHost
      ? action('Start the match', () => api.lobby.start(), 'go')
      : action(ready ? 'Ready' : 'Not ready', () => api.lobby.choose({ ready }), 'go');
    const waitsForHost = isHost ? '' : 'Waiting for the host to start.';
    const status = note(lobby.obstacle === null ? waitsForHost : sentence(lobby.obstacle));
    redraw(readiness, isHost || ready ? primary(go) : go, status);
    if (lobby.room === null || lobby.room === lastRoom) return;
    lastRoom = lobby.room;
    offerSeat(lobby.room);
    report(takeSeatInFirstTab(lobby.room));
  }

  // The match may have been started while this page was away.
  api.listSeats().then(
    (held) => {
      const seat = held.find(({ id, phase }) => id === first.room && phase !== 'ended');
      if (seat !== undefined) offerSeat(seat.id);
    },
    () => {},
  );
  root.replaceChildren(
    element('header', {}, element('h1', {}, 'Lobby'), action('Leave the lobby', leave)),
    wayBack,
    invitationField(`/lobby/${first.code}`, shareLink),
    roster,
    section('Settings', settings.root),
    section('Your options', options.root),
    outcome,
    readiness,
  );
  const stop = api.lobby.watch(show);
  show(first);
  return () => {
    isOver = true;
    stop();
  };
}

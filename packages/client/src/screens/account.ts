import { serverUrl } from '../addresses.ts';
import type { Api, Schemas } from '../api.ts';
import type { GameTypes } from '../bridge.ts';
import { element, link, part, serverLink } from '../elements.ts';
import { laddersOf, matchHistory, ratingSummary } from './match-history.ts';
import {
  errorAlert,
  fill,
  note,
  openScreen,
  playerName,
  requestButtons,
  section,
} from './screen.ts';
import {
  deletionSection,
  emailSection,
  emailState,
  passwordSection,
  showSignIns,
} from './security.ts';
import { identifyForm, signInForms } from './sign-in.ts';
import { signOutControls } from './sign-out.ts';

const WHY_REGISTER =
  'You can play without one. With one, your name and rating follow you to any device.';

type Me = Schemas['Me'];

/**
 * Shows the ways to sign in and register, or to someone who has, their account and history. It
 * follows the session, in whichever tab that changes. Returns the function that removes it.
 *
 * @example
 * const remove = mountAccount(document.body, api);
 */
export function mountAccount<G extends GameTypes>(parent: HTMLElement, api: Api<G>): () => void {
  const root = openScreen(parent, 'account');
  const { session } = api;
  const email = element('p');
  const numbers = part('div', 'stack');
  let ladders: readonly Schemas['Ladder'][] = [];
  /** Says why nobody is signed in, where there is something to say. */
  const news = part('div', 'stack');
  let methods: Schemas['Methods'] | undefined;
  let shown: string | undefined;

  /**
   * Gives the nodes to show, or null if the same player is shown, whose forms are then left as they
   * are.
   */
  function update(): Node[] | null {
    const { player, signOutNotice } = session;
    news.replaceChildren(...(signOutNotice === null ? [] : [errorAlert(signOutNotice)]));
    if (player !== null) {
      email.replaceChildren(...emailState(player));
      showRatings();
    }
    const who = `${player?.id} ${player?.kind}`;
    if (methods === undefined || who === shown) return null;
    shown = who;
    if (player !== null) void loadLadders(player);
    if (player !== null) return account(api, player, methods, { email, numbers }, showDeleted);
    return [
      element('h1', {}, 'Your account'),
      news,
      ...(methods.passwords
        ? [note(WHY_REGISTER), signInForms(api, 'Sign in')]
        : [identifyForm(api)]),
    ];
  }

  function showRatings(): void {
    const { player } = session;
    if (player !== null) numbers.replaceChildren(...laddersOf(player, ladders).map(ratingSummary));
  }

  /** The page stands without them, and the profile has them too. */
  async function loadLadders({ id }: Me): Promise<void> {
    ladders = [];
    showRatings();
    const profile = await api.getProfile(id).catch(() => undefined);
    if (session.player?.id === id) ladders = profile?.ladders ?? [];
    showRatings();
  }

  function showDeleted(): void {
    news.replaceChildren(element('p', { role: 'status' }, 'Your account has been deleted.'));
    news.scrollIntoView({ block: 'nearest' });
  }

  const unsubscribe = session.subscribe(() => {
    const page = update();
    if (page === null) return;
    const hadFocus = root.matches(':focus-within');
    root.replaceChildren(...page);
    if (hadFocus) Object.assign(root, { tabIndex: -1 }).focus();
  });
  // The address is confirmed in another tab, and the player then comes back to this one.
  function catchUp(): void {
    if (session.player !== null) session.reload().catch(() => {});
  }
  window.addEventListener('focus', catchUp);
  void fill(root, async () => {
    [methods] = await Promise.all([api.getSignInMethods(), session.reload()]);
    return update() ?? [...root.childNodes];
  });

  return () => {
    unsubscribe();
    window.removeEventListener('focus', catchUp);
    root.remove();
  };
}

function account(
  api: Api,
  player: Me,
  { passwords }: Schemas['Methods'],
  live: Record<'email' | 'numbers', HTMLElement>,
  onDeleted: () => void,
): Node[] {
  const signIns = part('div', 'stack');
  const listSignIns = (): void => void showSignIns(signIns, api);
  listSignIns();

  const { signOut, outcome } = signOutControls(api, player);
  const actions = part('div', 'row', link('Public profile', `/players/${player.id}`), signOut);
  if (player.admin) actions.append(serverLink('Management', serverUrl('/admin', api.server)));

  const parts: Node[] = [];
  if (player.kind === 'guest' && passwords) {
    const offer =
      'Only this browser knows you, and signing out is for good. Register to keep your matches and join the leaderboard.';
    parts.push(section('You are a guest', note(offer), signInForms(api, 'Register')));
  } else if (player.kind === 'registered') {
    parts.push(
      section('Security', live.email, emailSection(api), passwordSection(api, listSignIns)),
    );
  }
  return [
    element('header', {}, element('h1', {}, playerName(player.name)), actions),
    outcome,
    live.numbers,
    ...parts,
    section(
      'Your matches',
      matchHistory(player.id, (query) => api.listMyMatches(query)),
    ),
    mutedPlayers(api),
    section('Sign-ins', signIns),
    deletionSection(api, player, onDeleted),
  ];
}

/** The players whose messages are muted, if there are any. */
function mutedPlayers(api: Api): HTMLElement {
  const place = part('div', 'stack');
  const outcome = part('div', 'stack');
  const action = requestButtons(outcome);
  async function show(): Promise<void> {
    const rows = (await api.chat.listMuted()).map(({ id, name }) => {
      const unmute = action('Unmute', () => api.chat.setMuted(id, false).then(show));
      return element('li', {}, element('span', {}, playerName(name, id)), unmute);
    });
    const list = section('Muted in chat', part('ul', 'rows', ...rows), outcome);
    place.replaceChildren(...(rows.length > 0 ? [list] : []));
  }
  // The rest of the page says if the server is away.
  show().catch(() => {});
  return place;
}

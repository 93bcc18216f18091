import type { Api, Schemas } from '../api.ts';
import type { GameTypes } from '../bridge.ts';
import { button, element, link, part } from '../elements.ts';
import { entrance, oneClick } from './entrance.ts';
import { history, standing } from './record.ts';
import { fill, note, openScreen, playerName, problem, section } from './screen.ts';
import { deletionFold, emailFold, emailState, passwordFold, showSignIns } from './security.ts';

type Me = Schemas['Me'];

/**
 * Shows the ways to sign in and register, or to someone who has, their account and history. It
 * follows the session, in whichever tab that changes. Returns the function that removes it.
 */
export function mountAccount<G extends GameTypes>(parent: HTMLElement, api: Api<G>): () => void {
  const root = openScreen(parent, 'account');
  const { session } = api;
  const email = element('p');
  const numbers = element('div');
  let methods: Schemas['Methods'] | undefined;
  let shown: string | undefined;

  /** Null if the same player is shown, whose forms are then left as they are. */
  function update(): Node[] | null {
    const { player } = session;
    if (player !== null) {
      email.replaceChildren(...emailState(player));
      numbers.replaceChildren(standing(player));
    }
    const who = `${player?.id} ${player?.kind}`;
    if (methods === undefined || who === shown) return null;
    shown = who;
    if (player !== null) return account(api, player, methods, { email, numbers });
    return [
      element('h1', {}, 'Your account'),
      note('You can play without one. With one, your name and rating follow you to any device.'),
      methods.passwords ? entrance(api, 'Sign in') : oneClick(api),
    ];
  }

  const unsubscribe = session.subscribe(() => {
    const page = update();
    if (page === null) return;
    const hadFocus = root.matches(':focus-within');
    root.replaceChildren(...page);
    if (hadFocus) Object.assign(root, { tabIndex: -1 }).focus();
  });
  // The address is confirmed in another tab, and the player then comes back to this one.
  const catchUp = (): void => void (session.player && session.reload().catch(() => {}));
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
): Node[] {
  const signIns = part('div', 'stack');
  const listSignIns = (): void => void showSignIns(signIns, api);
  listSignIns();

  const trouble = part('div', 'stack');
  const signOut = button('Sign out', () => {
    api.session.logout().catch((error: unknown) => trouble.replaceChildren(problem(error)));
  });
  const actions = part('div', 'row', link('Public profile', `/players/${player.id}`), signOut);
  if (player.admin) actions.append(link('Management', '/admin'));

  const parts: Node[] = [];
  if (player.kind === 'guest' && passwords) {
    const offer =
      'Only this browser knows you, and signing out is for good. Register to keep your matches and join the leaderboard.';
    parts.push(section('You are a guest', note(offer), entrance(api, 'Register')));
  } else if (player.kind === 'registered') {
    parts.push(section('Security', live.email, emailFold(api), passwordFold(api, listSignIns)));
  }
  return [
    element('header', {}, element('h1', {}, playerName(player.name)), actions),
    trouble,
    live.numbers,
    ...parts,
    section(
      'Your matches',
      history(player.id, (query) => api.listMyMatches(query)),
    ),
    section('Sign-ins', signIns),
    deletionFold(api, player),
  ];
}

import { pageAddress, pageHref, type Schemas } from '@tickwright/client';
import { box, button, element, errorLine, link, paragraph, quoted } from './dom.ts';
import { describeError } from './format.ts';
import { showCard } from './forms.ts';
import { header, navigate, type Screen } from './screen.ts';
import { assets } from './screens/assets.ts';
import { nodes } from './screens/nodes.ts';
import { players } from './screens/players.ts';
import { desyncs, log, outbox, reports } from './screens/records.ts';
import { rooms } from './screens/rooms.ts';
import { gameName, get, session } from './server.ts';
import { type Site, showSignInOrRefusal } from './sign-in.ts';

const SCREENS: { path: string; title: string; screen: Screen }[] = [
  { path: 'nodes', title: 'Nodes', screen: nodes },
  { path: 'rooms', title: 'Rooms', screen: rooms },
  { path: 'players', title: 'Players', screen: players },
  { path: 'reports', title: 'Reports', screen: reports },
  { path: 'desyncs', title: 'Desyncs', screen: desyncs },
  { path: 'outbox', title: 'Outbox', screen: outbox },
  { path: 'assets', title: 'Assets', screen: assets },
  { path: 'log', title: 'Log', screen: log },
];

/** Shows whatever the address and the sign-in call for, from now on. */
export async function openConsole(): Promise<void> {
  let site: Site;
  try {
    const [game, { passwords }] = await Promise.all([
      gameName(),
      get<Schemas['Methods']>('/api/auth/methods'),
      session.restore(),
    ]);
    site = { game, passwords };
  } catch (error) {
    const retry = button('Try again', openConsole, 'primary');
    return showCard('The console did not open', paragraph(describeError(error)), retry);
  }

  const identity = (): string => `${session.player?.id} ${session.player?.admin}`;
  let visit = new AbortController();
  let shownFor = identity();
  function show(): void {
    visit.abort();
    visit = new AbortController();
    shownFor = identity();
    if (session.player?.admin) showScreen(site, session.player, visit.signal);
    else showSignInOrRefusal(site, session.player);
  }
  session.subscribe(() => {
    if (identity() !== shownFor) show();
  });
  addEventListener('popstate', show);
  addEventListener('click', followLink);
  addEventListener('click', ignoreSecondClick, { capture: true });
  show();
}

function showScreen({ game }: Site, { name }: Schemas['Me'], signal: AbortSignal): void {
  const [, , part, id = ''] = pageAddress().path.split('/');
  const current = SCREENS.find(({ path }) => path === (part || 'nodes'));
  const tabs = SCREENS.map((it) =>
    element(
      'a',
      { href: pageHref(`/admin/${it.path}`), ariaCurrent: it === current ? 'page' : null },
      it.title,
    ),
  );
  const signOutError = errorLine();
  const signOut = button('Sign out', () =>
    session.logout().catch((error) => signOutError.replaceChildren(describeError(error))),
  );
  const bar = box(
    'bar',
    link('/', game, 'brand'),
    element('nav', { ariaLabel: 'Screens' }, ...tabs),
    box('who', quoted(name), signOut),
  );
  const content = current?.screen({ id, query: new URLSearchParams(location.search), signal }) ?? [
    header('No such screen', 'Choose one from the menu.'),
  ];
  const main = element('main', {}, signOutError, ...content);
  document.title = `${current?.title ?? 'No such screen'} · ${game}`;
  document.body.replaceChildren(box('console', bar, main));
  main.querySelector('h1')?.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** A double click is one press, even if the first click has put another button in its place. */
function ignoreSecondClick(event: MouseEvent): void {
  const isOnButton = event.target instanceof Element && event.target.closest('button') !== null;
  if (event.detail < 2 || !isOnButton) return;
  event.preventDefault();
  event.stopPropagation();
}

function followLink(event: MouseEvent): void {
  const anchor = event.target instanceof Element ? event.target.closest('a') : null;
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  if (!isPlain || !anchor?.pathname.startsWith(pageHref('/admin'))) return;
  event.preventDefault();
  navigate(anchor.href);
}

import type { Feed } from '@tickwright/client';

/** How a page gets into a room. */
export type Entry =
  { kind: 'bot' } | { kind: 'room'; code: string } | { kind: 'watch'; id: string };

export type Route =
  | { page: 'home' }
  | { page: 'computer' | 'friend' | 'together' | 'training' | 'ranked' | 'queue' }
  | { page: 'account' | 'leaderboard' }
  | { page: 'profile'; id: string }
  | { page: 'match'; entry: Entry }
  | { page: 'replay'; id: string | null }
  | { page: 'not-found' };

const ALONE = ['training', 'account', 'leaderboard'] as const;
const WAYS_TO_PLAY = ['computer', 'friend', 'together', 'ranked', 'queue'] as const;

export function parseRoute(path: string): Route {
  if (path === '/') return { page: 'home' };
  if (path === '/replay') return { page: 'replay', id: null };
  const alone = ALONE.find((page) => path === `/${page}` || path === `/${page}/`);
  if (alone !== undefined) return { page: alone };
  const [, section, name] = /^\/(\w+)\/([\w-]+)\/?$/.exec(path) ?? [];
  if (section === 'play' && name === 'bot') return { page: 'match', entry: { kind: 'bot' } };
  const way = WAYS_TO_PLAY.find((page) => page === name);
  if (section === 'play' && way !== undefined) return { page: way };
  if (section === 'players' && name) return { page: 'profile', id: name };
  if (section === 'room' && name) return { page: 'match', entry: { kind: 'room', code: name } };
  if (section === 'watch' && name) return { page: 'match', entry: { kind: 'watch', id: name } };
  if (section === 'replay' && name) return { page: 'replay', id: name };
  return { page: 'not-found' };
}

/** The feed that `?feed=` asks for, if it names one. */
export function parseFeed(search: string): Feed | undefined {
  const feed = new URLSearchParams(search).get('feed');
  return feed === 'snapshots' || feed === 'inputs' ? feed : undefined;
}

/** The tick that `?tick=` asks for, if it is a whole number. */
export function parseTick(search: string): number | undefined {
  const tick = new URLSearchParams(search).get('tick') ?? '';
  return /^\d+$/.test(tick) ? Number(tick) : undefined;
}

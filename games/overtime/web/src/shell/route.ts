import type { Feed } from '@tickwright/client';

/** How a page gets into a room. */
export type Entry =
  { kind: 'bot' } | { kind: 'room'; code: string } | { kind: 'watch'; id: string };

export type Route =
  | { page: 'home' }
  | { page: 'computer' | 'friend' | 'together' | 'training' }
  | { page: 'match'; entry: Entry }
  | { page: 'replay'; id: string | null }
  | { page: 'not-found' };

export function parseRoute(path: string): Route {
  if (path === '/') return { page: 'home' };
  if (path === '/replay') return { page: 'replay', id: null };
  if (path === '/training' || path === '/training/') return { page: 'training' };
  const [, section, name] = /^\/(\w+)\/([\w-]+)\/?$/.exec(path) ?? [];
  if (section === 'play' && name === 'bot') return { page: 'match', entry: { kind: 'bot' } };
  if (section === 'play' && (name === 'computer' || name === 'friend' || name === 'together')) {
    return { page: name };
  }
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

import { Api, type Seat, Seats } from '@tickwright/client';
import type { Entry } from '../route.ts';

/** The gentlest, since this is a newcomer's first match. */
const BOT_LEVEL = 0;

export const api: Api = new Api();
export const seats: Seats = new Seats(api);

/** The seat that a player's page leads to: the one it had before a reload, or a new one. */
export function takeSeat(entry: Exclude<Entry, { kind: 'watch' }>): Promise<Seat> {
  return entry.kind === 'room' ? seats.join(entry.code) : takeBotSeat();
}

/** The room's code lives in the history entry, so a reload finds it and a new visit does not. */
async function takeBotSeat(): Promise<Seat> {
  const code: unknown = history.state?.botRoom;
  const known = typeof code === 'string' ? seats.recall(code) : undefined;
  if (known !== undefined) return known;

  const { pathname } = location;
  const seat = await seats.create({ bot: BOT_LEVEL });
  if (location.pathname === pathname) history.replaceState({ botRoom: seat.code }, '');
  return seat;
}

import { Api, type Seat, Seats } from '@tickwright/client';
import type { Overtime, Tables } from '../../generated/overtime.ts';
import type { Entry } from '../route.ts';
import { type Picks, recallPicks } from '../select/picks.ts';

export const api: Api<Overtime> = new Api<Overtime>();
export const seats: Seats<Overtime> = new Seats<Overtime>(api);

/**
 * The seat that a player's page leads to: the one it had before a reload, or a new one with the
 * picks that were made last.
 */
export function takeSeat(entry: Exclude<Entry, { kind: 'watch' }>, tables: Tables): Promise<Seat> {
  const picks = recallPicks(tables);
  if (entry.kind === 'bot') return takeBotSeat(picks);
  return seats.join(entry.code, { fighter: picks.fighter });
}

/** The room's code lives in the history entry, so a reload finds it and a new visit does not. */
async function takeBotSeat({ fighter, opponent, level, stage }: Picks): Promise<Seat> {
  const code: unknown = history.state?.botRoom;
  const known = typeof code === 'string' ? seats.recall(code) : undefined;
  if (known !== undefined) return known;

  const { pathname } = location;
  const seat = await seats.create({
    options: { fighter },
    settings: { stage },
    bots: [{ level, options: { fighter: opponent } }],
  });
  if (location.pathname === pathname) history.replaceState({ botRoom: seat.code }, '');
  return seat;
}

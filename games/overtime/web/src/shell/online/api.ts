import { Api, Seats } from '@tickwright/client';
import type { Overtime } from '../../generated/overtime.ts';

/** The server's API, which every page shares so that they share one sign-in. */
export const api: Api<Overtime> = new Api<Overtime>({ confirmGuest: true });

/** The seats that this tab holds. */
export const seats: Seats<Overtime> = new Seats<Overtime>(api);

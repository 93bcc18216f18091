import { pageAddress } from './addresses.ts';
import type { Transport } from './generated/engine.ts';
import { type Lag, MAX_LAG } from './lag.ts';

const INPUT_DELAY_KEY = 'tickwright.inputDelay';
const TRANSPORTS: readonly Transport[] = ['auto', 'websocket', 'webtransport'];

/** What the player has asked of the connection, as options for `connect`. */
export interface NetworkSettings {
  /** The delay and jitter that the address asks for. */
  lag: Lag;
  /** The ticks of input delay last chosen, unless it is to follow the latency. */
  inputDelay: number | undefined;
  /** The transport that the address asks for, if it names one. */
  transport?: Transport | undefined;
}

/**
 * Reads the lag and the transport in a query such as `?delay=150&jitter=20&transport=webtransport`,
 * and the input delay last chosen in the network overlay. A figure past its limit counts as the
 * limit, and one that is no number as 0.
 *
 * @example
 * const room = enterRoom(rules, seats, { kind: 'watch', id }, networkSettings());
 */
export function networkSettings(search: string = pageAddress().search): NetworkSettings {
  const query = new URLSearchParams(search);
  const read = (name: string, max: number): number =>
    Math.min(Math.max(Math.round(Number(query.get(name))) || 0, 0), max);
  return {
    lag: { delayMs: read('delay', MAX_LAG.delayMs), jitterMs: read('jitter', MAX_LAG.jitterMs) },
    inputDelay: recallInputDelay(),
    transport: TRANSPORTS.find((name) => name === query.get('transport')),
  };
}

export function rememberInputDelay(ticks: number | undefined): void {
  try {
    if (ticks === undefined) localStorage.removeItem(INPUT_DELAY_KEY);
    else localStorage.setItem(INPUT_DELAY_KEY, String(ticks));
  } catch {
    // Where the browser refuses storage, the choice lasts for this match only.
  }
}

function recallInputDelay(): number | undefined {
  try {
    const stored = localStorage.getItem(INPUT_DELAY_KEY) ?? '';
    return /^\d{1,2}$/.test(stored) ? Number(stored) : undefined;
  } catch {
    return undefined;
  }
}

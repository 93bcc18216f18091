import type { Stats } from './generated/engine.ts';

/** Rates are averaged over this long. */
const WINDOW_MS = 2000;
const UNKNOWN = '–';

type Counter = 'bytesDown' | 'bytesUp' | 'messagesDown' | 'messagesUp';

/** Turns a connection's running totals into the lines of the network overlay. */
export class NetworkReadings {
  #samples: { atMs: number; stats: Stats }[] = [];

  /** Each figure's name and its value in words, always in the same order. */
  read(stats: Stats, nowMs: number): [string, string][] {
    const [oldest] = this.#samples;
    this.#samples = this.#samples.filter(({ atMs }) => nowMs - atMs < WINDOW_MS);
    this.#samples.push({ atMs: nowMs, stats });

    function traffic(bytes: Counter, messages: Counter): string {
      if (oldest === undefined || oldest.atMs === nowMs) return UNKNOWN;
      const rate = (counter: Counter): number =>
        ((stats[counter] - oldest.stats[counter]) * 1000) / (nowMs - oldest.atMs);
      return `${rate(bytes).toFixed(0)} B/s, ${rate(messages).toFixed(1)} msg/s`;
    }

    return [
      ['Feed', stats.feed],
      ['Transport', stats.transport === 'webtransport' ? 'WebTransport' : 'WebSocket'],
      ['Loss', stats.lossPct === null ? UNKNOWN : `${stats.lossPct.toFixed(1)}%`],
      ['Ping', stats.pingMs === null ? UNKNOWN : `${stats.pingMs.toFixed(0)} ms`],
      ['Lead', stats.leadTicks === null ? UNKNOWN : `${stats.leadTicks.toFixed(1)} ticks`],
      ['Input delay', ticks(stats.inputDelayTicks)],
      ['Rollbacks', String(stats.rollbacks)],
      ['Last depth', stats.rollbacks === 0 ? UNKNOWN : ticks(stats.rollbackTicks)],
      ['Starvations', String(stats.starvations)],
      ['Late inputs', String(stats.lateInputs)],
      ['Dropped taps', String(stats.droppedTaps)],
      ['Down', traffic('bytesDown', 'messagesDown')],
      ['Up', traffic('bytesUp', 'messagesUp')],
      ['Desyncs', String(stats.desyncs)],
    ];
  }
}

export function ticks(count: number): string {
  return count === 1 ? '1 tick' : `${count} ticks`;
}

import { expect, onTestFinished, test, vi } from 'vitest';
import { networkSettings } from '../src/index.ts';
import { DelayLine } from '../src/lag.ts';
import { NetworkReadings } from '../src/network-readings.ts';
import { ToyWorld } from './toy-world.ts';

test('a message that is held up holds up those behind it, even once the lag is gone', () => {
  new ToyWorld();
  vi.spyOn(Math, 'random').mockReturnValueOnce(0.25).mockReturnValueOnce(0.75).mockReturnValue(0);
  const [line, start, arrivals] = [new DelayLine(), performance.now(), []];
  const send = (name, delayMs, jitterMs) =>
    line.push({ delayMs, jitterMs }, () => arrivals.push([name, performance.now() - start]));

  send('a', 100, 40);
  send('b', 100, 40);
  send('c', 100, 40);
  send('d', 0, 0);
  vi.advanceTimersByTime(200);
  send('e', 0, 0);

  expect(Object.fromEntries(arrivals)).toEqual({ a: 30, b: 70, c: 70, d: 70, e: 200 });
  expect(arrivals.map(([name]) => name).join('')).toBe('abcde');
});

test('added delay shows in the ping, and goes when it is taken away', () => {
  const world = new ToyWorld();
  const { match } = world.join({ lag: { delayMs: 150, jitterMs: 0 } });
  world.run(5000, () => match.frame());
  expect(Math.abs(match.stats().pingMs - 170)).toBeLessThan(20);

  match.setLag({ delayMs: 0, jitterMs: 0 });
  world.run(20_000, () => match.frame());
  expect(match.stats().pingMs).toBeLessThan(40);
  expect(match.stats().desyncs).toBe(0);
});

test('a farewell is not lost in the added delay, and closing leaves no timer', () => {
  const world = new ToyWorld();
  const { match } = world.join({ lag: { delayMs: 400, jitterMs: 0 } });
  world.run(1000);
  const send = vi.spyOn(world.sockets[0], 'send');
  match.leave();
  match.close();
  expect(send).toHaveBeenCalled();
  vi.advanceTimersByTime(30);
  expect(vi.getTimerCount()).toBe(0);
});

test.each([
  [{ delayMs: -1, jitterMs: 0 }, 'delayMs must be from 0 to 1000, not -1'],
  [{ delayMs: 0, jitterMs: Number.NaN }, 'jitterMs must be from 0 to 200, not NaN'],
])('a lag of %j is refused', (lag, message) => {
  const world = new ToyWorld();
  expect(() => world.join({ lag })).toThrow(message);
  expect(world.sockets).toEqual([]);
  expect(() => world.join().match.setLag(lag)).toThrow(message);
});

test.each([
  ['?delay=150&jitter=20', '2', 150, 20, 2],
  ['?delay=1e9&jitter=-4', '-2', 1000, 0, undefined],
  ['?delay=slow', null, 0, 0, undefined],
])('the settings for %s, with %s stored', (search, stored, delayMs, jitterMs, inputDelay) => {
  vi.stubGlobal('localStorage', { getItem: () => stored });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect(networkSettings(search)).toEqual({ lag: { delayMs, jitterMs }, inputDelay });
});

test('traffic is unknown at first, and then the rate of the last two seconds', () => {
  const stats = new ToyWorld().join().match.stats();
  const readings = new NetworkReadings();
  const down = (nowMs, bytesDown) =>
    new Map(readings.read({ ...stats, bytesDown, messagesDown: bytesDown / 20 }, nowMs)).get(
      'Down',
    );

  expect(down(0, 1000)).toBe('–');
  expect(down(1000, 1200)).toBe('200 B/s, 10.0 msg/s');
  expect(down(2000, 1200)).toBe('100 B/s, 5.0 msg/s');
  expect(down(3000, 1200)).toBe('0 B/s, 0.0 msg/s');
});

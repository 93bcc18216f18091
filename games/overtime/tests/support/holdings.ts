/**
 * Runs in a page before its scripts, and adds `holdings()`: the timers, frame requests, sockets and
 * resize observers that are alive.
 */
export function trackHoldings() {
  const held = new Map();

  for (const [start, stop, repeats] of [
    ['setInterval', 'clearInterval', true],
    ['setTimeout', 'clearTimeout', false],
    ['requestAnimationFrame', 'cancelAnimationFrame', false],
  ]) {
    const [realStart, realStop] = [window[start], window[stop]];
    window[start] = (callback, ...rest) => {
      const run = (...args) => {
        if (!repeats) held.delete(start + id);
        callback(...args);
      };
      const id = realStart(run, ...rest);
      held.set(start + id, start);
      return id;
    };
    window[stop] = (id) => {
      held.delete(start + id);
      realStop(id);
    };
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      held.set(this, 'WebSocket');
      this.addEventListener('close', () => held.delete(this));
    }
  };

  window.ResizeObserver = class extends ResizeObserver {
    observe(target) {
      held.set(this, 'ResizeObserver');
      super.observe(target);
    }
    disconnect() {
      held.delete(this);
      super.disconnect();
    }
  };

  window.holdings = () => [...held.values()];
}

/** All that a page holds on to, its global listeners and WASM clients included, as sorted names. */
export async function holdings(page) {
  const devtools = await page.context().newCDPSession(page);
  const expression = `[window, document, screen.orientation].flatMap(
    (target) => Object.values(getEventListeners(target)).flat().map(({ type }) => 'on ' + type))`;
  const { result } = await devtools.send('Runtime.evaluate', {
    expression,
    includeCommandLineAPI: true,
    returnByValue: true,
  });
  await devtools.detach();
  const rest = await page.evaluate(() => [
    ...window.holdings(),
    ...Array.from(window.probe?.clients ?? [], () => 'OnlineClient'),
    ...Array.from(document.querySelectorAll('canvas'), () => 'canvas'),
  ]);
  return [...result.value, ...rest].sort();
}

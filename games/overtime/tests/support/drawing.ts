// With no graphics card, drawing a fight at full rate takes a whole processor for each page.

/**
 * A `launchOptions` fixture. No page needs WebGL, and emulating it is far slower than doing
 * without.
 */
export const WITHOUT_GPU = [
  ({ launchOptions }, use) =>
    use({ ...launchOptions, args: [...launchOptions.args, '--disable-gpu'] }),
  { scope: 'worker' },
];

/**
 * Runs in a page before its scripts, and gives it about 20 frames a second. A match keeps its speed
 * at any frame rate.
 */
export function limitFrameRate() {
  // The wait for the browser's next frame makes this up to 50 ms.
  const PAUSE_MS = 40;
  const { requestAnimationFrame, setTimeout } = window;
  const waiting = new Map();
  let lastId = 0;
  let lastFrameMs = -Infinity;
  let isScheduled = false;

  function runFrame(nowMs) {
    lastFrameMs = nowMs;
    isScheduled = false;
    for (const id of [...waiting.keys()]) {
      const callback = waiting.get(id);
      waiting.delete(id);
      try {
        callback?.(nowMs);
      } catch (error) {
        reportError(error);
      }
    }
  }

  window.requestAnimationFrame = (callback) => {
    if (!isScheduled) {
      isScheduled = true;
      setTimeout(() => requestAnimationFrame(runFrame), lastFrameMs + PAUSE_MS - performance.now());
    }
    lastId++;
    waiting.set(lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => void waiting.delete(id);
}

/**
 * Runs in a page before its scripts, and clips away whatever is drawn on a canvas after a `save`.
 * Every drawing call still runs, and still throws on a bad argument, but no pixel is painted.
 */
export function skipPainting() {
  const { save } = CanvasRenderingContext2D.prototype;
  const nowhere = new Path2D();
  CanvasRenderingContext2D.prototype.save = function () {
    save.call(this);
    this.clip(nowhere);
  };
}

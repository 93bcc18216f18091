import { expect } from '@playwright/test';

const LOCKED = /tickwright-menus-locked/;

/** Waits until a result that interrupted play takes input. */
export function menusUnlocked(page) {
  return expect(page.locator('html')).not.toHaveClass(LOCKED);
}

/**
 * Makes each of `presses` in turn until `control` appears. It then expects each of them, and a tap
 * on `control`, to start the lock's wait again, and at last lets the wait run out.
 */
export async function mashUntil(page, control, presses) {
  await page.evaluate(holdLockTimer);
  while (!(await control.isVisible())) {
    for (const press of presses) await press();
  }
  await control.focus();
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  for (const press of [...presses, tap]) {
    const restarts = await page.evaluate(() => window.lockTimers.started);
    await press();
    expect(await page.evaluate(() => window.lockTimers.started)).toBeGreaterThan(restarts);
    await expect(page.locator('html')).toHaveClass(LOCKED);
  }
  await page.evaluate(() => window.lockTimers.runOut());
  await menusUnlocked(page);
}

/** Runs in the page. The lock's timer then waits for `runOut`, however slow the machine is. */
function holdLockTimer() {
  const IDLE_MS = 750;
  const { setTimeout } = window;
  window.lockTimers = { started: 0 };
  window.setTimeout = (callback, delayMs, ...rest) => {
    if (delayMs !== IDLE_MS) return setTimeout(callback, delayMs, ...rest);
    lockTimers.started++;
    lockTimers.runOut = callback;
    return 0;
  };
}

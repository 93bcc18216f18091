import { frames } from './play.ts';

/** The standard layout's buttons, by what is printed on the commonest pad. */
const BUTTONS = 'A B X Y LB RB LT RT Select Start L3 R3 Up Down Left Right'.split(' ');

/** Plugs a simulated gamepad into the browser's slot `index`. */
export async function plugIn(page, index = 0) {
  await page.evaluate((index) => {
    window.pads ??= [null, null, null, null];
    navigator.getGamepads = () => pads;
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const axes = [0, 0, 0, 0];
    pads[index] = { index, id: 'Simulated', mapping: 'standard', connected: true, buttons, axes };
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pads[index] }));
  }, index);
  await frames(page, 2);

  /** Changes the pad, and waits until the page has had a look at it. */
  async function set(part, at, value) {
    await page.evaluate(
      ([index, part, at, value]) => {
        pads[index][part][at] = value;
      },
      [index, part, at, value],
    );
    await frames(page, 1);
  }
  const hold = (name, pressed) =>
    set('buttons', BUTTONS.indexOf(name), { pressed, value: Number(pressed) });

  return {
    down: (name) => hold(name, true),
    up: (name) => hold(name, false),
    lean: (x) => set('axes', 0, x),
    /** Each press lasts for one frame, so that however slow those are it never repeats. */
    async press(...names) {
      for (const name of names) {
        await page.evaluate(
          async ([index, at]) => {
            for (const pressed of [true, false]) {
              pads[index].buttons[at] = { pressed, value: Number(pressed) };
              await new Promise(requestAnimationFrame);
            }
            await new Promise(requestAnimationFrame);
          },
          [index, BUTTONS.indexOf(name)],
        );
      }
    },
    unplug: () =>
      page.evaluate((index) => {
        const gamepad = Object.assign(pads[index], { connected: false });
        pads[index] = null;
        dispatchEvent(Object.assign(new Event('gamepaddisconnected'), { gamepad }));
      }, index),
  };
}

import type { KeyBindings, PadBindings, PadInput, TouchLayout } from '../index.ts';

const WASD = { left: 'KeyA', right: 'KeyD', up: 'KeyW', down: 'KeyS' };
const ARROWS = { left: 'ArrowLeft', right: 'ArrowRight', up: 'ArrowUp', down: 'ArrowDown' };
const WAYS = ['left', 'right', 'up', 'down'] as const;
const BUTTONS: readonly PadInput[] = ['south', 'east', 'west', 'north', 'r1', 'l1', 'r2', 'l2'];

type StickControls = { [Way in (typeof WAYS)[number]]?: string };

/**
 * A gamepad and a touch screen laid out after a keyboard. WASD and the arrows make one stick if they
 * share a control, and otherwise one each. The other controls are buttons.
 */
export function layoutsFromKeys(keys: KeyBindings): { gamepad: PadBindings; touch: TouchLayout } {
  const controls = Object.keys(keys);
  const wasd = stickOn(WASD, keys);
  const arrows = stickOn(ARROWS, keys);
  const isOneStick = Object.values(arrows).some((control) => Object.values(wasd).includes(control));
  const sticks = (isOneStick ? [{ ...arrows, ...wasd }] : [wasd, arrows]).filter(
    (stick) => Object.keys(stick).length > 0,
  );
  const stickControls = sticks.flatMap((stick) => Object.values(stick));
  const buttons = controls.filter((control) => !stickControls.includes(control));

  const gamepad: Record<string, PadInput[]> = {};
  for (const [index, stick] of sticks.entries()) {
    for (const way of WAYS) {
      const control = stick[way];
      if (control === undefined) continue;
      gamepad[control] =
        index === 0 ? [`left-stick-${way}`, `dpad-${way}`] : [`right-stick-${way}`];
    }
  }
  for (const [index, control] of buttons.entries())
    gamepad[control] = BUTTONS.slice(index, index + 1);
  return { gamepad, touch: { sticks, buttons: buttons.map((it) => ({ control: it, label: it })) } };
}

/** The controls that a cluster of four keys works. */
function stickOn(cluster: Required<StickControls>, keys: KeyBindings): StickControls {
  const stick: StickControls = {};
  for (const way of WAYS) {
    const control = Object.keys(keys).find((name) => keys[name]?.includes(cluster[way]));
    if (control !== undefined) stick[way] = control;
  }
  return stick;
}

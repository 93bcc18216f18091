import {
  type GameTypes,
  gamepad,
  type InputDevice,
  keyboard,
  type PadBindings,
  pointer,
  type TouchLayout,
  touch,
} from '../index.ts';
import { layoutsFromKeys } from './layouts.ts';
import type { Site } from './site.ts';

/** Every device that the player has. */
export function devicesOf<G extends GameTypes>({
  page,
  stage,
  options,
}: Site<G>): InputDevice<G>[] {
  const { controls } = options;
  const guessed = layoutsFromKeys(controls.keyboard ?? {});
  const devices = [
    keyboard<G>(controls.keyboard ?? {}),
    gamepad<G>(controls.gamepad ?? (guessed.gamepad as PadBindings<G>)),
    touch<G>(page.stage, controls.touch ?? (guessed.touch as TouchLayout<G>)),
    ...(controls.devices ?? []),
  ];
  const mouse = controls.pointer;
  if (mouse === undefined) return devices;

  function origin(): [number, number] | undefined {
    if (stage.latest === undefined) return undefined;
    const { picture, view } = stage.latest;
    const at = mouse?.origin?.(picture, view);
    return at && [at[0] / view.width, at[1] / view.height];
  }
  return [...devices, pointer<G>(stage.canvas, mouse, mouse.origin ? { origin } : {})];
}

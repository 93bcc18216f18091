import type { Frame, GameTypes, NetBridge } from './bridge.ts';
import { DeviceGroup, type InputDevice } from './device.ts';
import { type Cast, OfflineBridge } from './offline-bridge.ts';
import type { Rules } from './rules.ts';
import type { LocalMatch as WasmMatch } from './rules-module.ts';

/** A match on this machine alone. Its time passes only while frames are drawn. */
export interface LocalMatch<G extends GameTypes> extends NetBridge<G> {
  /**
   * Plays the local seat from a device too, and returns the function that detaches it. Throws if
   * the device names a button or axis that the game does not have.
   */
  attach(device: InputDevice): () => void;
  setPaused(paused: boolean): void;
  /**
   * Lets go of the devices, listeners and WASM memory. After this the link is `closed`, `frame`
   * gives null, and the rest does nothing.
   */
  close(): void;
}

export class LocalBridge<G extends GameTypes>
  extends OfflineBridge<G, WasmMatch>
  implements LocalMatch<G>
{
  readonly #seat: number;
  readonly #devices = new DeviceGroup((frame) =>
    this.wasm?.sample(this.#seat, JSON.stringify(frame)),
  );

  constructor(rules: Rules<G>, wasm: WasmMatch, cast: Cast & { seat: number }) {
    super(rules, wasm, cast);
    this.#seat = cast.seat;
  }

  override frame(): Frame<G> | null {
    this.#devices.poll();
    const frame = super.frame();
    this.setResult(JSON.parse(this.wasm?.result() ?? 'null'));
    return frame;
  }

  command(command: G['command']): void {
    this.wasm?.command(this.#seat, JSON.stringify(command));
  }

  attach(device: InputDevice): () => void {
    return this.wasm === null ? () => {} : this.#devices.attach(device);
  }

  setPaused(paused: boolean): void {
    this.wasm?.setPaused(paused);
  }

  override close(): void {
    this.#devices.clear();
    super.close();
  }
}

import { PageFocus } from './focus.ts';
import { type PadInput, PadReader } from './pads.ts';
import { DIRECTIONS, type Direction } from './stick.ts';

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 120;

/** One press of a pad's button, or one push of a stick. */
export interface PadPress {
  /** What was pressed. */
  input: PadInput;
  /** The `player` number of the pad. */
  player: number;
  /** Whether it is a direction that is still held, repeating as a key does. */
  repeat: boolean;
}

/** Which press `capturePadInput` waits for. */
export interface CaptureOptions {
  /** Whose pad to wait for. Left out, any will do. */
  player?: number | undefined;
  /** Ends the wait, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

type PressListener = (press: PadPress) => void;

const listeners = new Set<PressListener>();
const captures = new Set<PressListener>();
let watching: AbortController | undefined;

/**
 * Hears each press on any pad, for menus. What is held already when the page begins to listen, or
 * when its pad appears, is no press. Returns the function that removes the listener.
 *
 * @example
 * const stop = onPadPress(({ input }) => show(input));
 */
export function onPadPress(listener: (press: PadPress) => void): () => void {
  return subscribe(listeners, (press) => listener(press));
}

/**
 * Waits for the next input to be pressed, for rebinding. Meanwhile `onPadPress` hears nothing.
 *
 * @throws The reason of `signal`, if it aborts first.
 * @example
 * const input = await capturePadInput({ signal: AbortSignal.timeout(5000) });
 * match.attach(gamepad({ serve: [input] }));
 */
export function capturePadInput({ player, signal }: CaptureOptions = {}): Promise<PadInput> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = subscribe(captures, (press) => {
      const isOtherPad = player !== undefined && press.player !== player;
      if (press.repeat || isOtherPad) return;
      finish();
      resolve(press.input);
    });
    function abort(): void {
      finish();
      reject(signal?.reason);
    }
    function finish(): void {
      stop();
      signal?.removeEventListener('abort', abort);
    }
    signal?.addEventListener('abort', abort);
  });
}

/** Hears each press in place of `onPadPress`. Returns the function that removes the listener. */
export function interceptPadPresses(listener: (press: PadPress) => void): () => void {
  return subscribe(captures, listener);
}

/** The way that an input of the d-pad or the left stick points. */
export function directionOf(input: PadInput): Direction | undefined {
  return DIRECTIONS.find((way) => input === `dpad-${way}` || input === `left-stick-${way}`);
}

/**
 * Adds a listener. Pads are read once a frame for as long as anyone listens and any is plugged in.
 */
function subscribe(group: Set<PressListener>, listener: PressListener): () => void {
  group.add(listener);
  watching ??= watch();
  return () => {
    group.delete(listener);
    if (listeners.size + captures.size > 0) return;
    watching?.abort();
    watching = undefined;
  };
}

function watch(): AbortController {
  const polling = new AbortController();
  const reader = new PadReader(0);
  const focus = new PageFocus(polling.signal);
  /** For each player, when each input that is held repeats next. */
  let held = new Map<number, Map<PadInput, number>>();

  function poll(nowMs: number): void {
    cancelAnimationFrame(request);
    const heldBefore = held;
    const presses: PadPress[] = [];
    held = new Map();
    for (const [player, readings] of reader.read()) {
      const wasHeld = heldBefore.get(player);
      const isHeld = new Map<PadInput, number>();
      held.set(player, isHeld);
      for (const [input, { down }] of readings) {
        if (!down) continue;
        // What a pad holds when it first appears is never due.
        const dueMs = wasHeld === undefined ? Infinity : (wasHeld.get(input) ?? nowMs);
        isHeld.set(input, dueMs);
        if (dueMs > nowMs) continue;
        const repeat = wasHeld?.has(input) === true;
        const canRepeat = captures.size === 0 && directionOf(input) !== undefined;
        const waitMs = repeat ? REPEAT_MS : FIRST_REPEAT_MS;
        isHeld.set(input, canRepeat ? nowMs + waitMs : Infinity);
        presses.push({ input, player, repeat });
      }
    }
    if (held.size > 0) request = requestAnimationFrame(poll);
    if (focus.isFocused) dispatch(presses);
  }

  let request = 0;
  poll(performance.now());
  window.addEventListener('gamepadconnected', () => poll(performance.now()), {
    signal: polling.signal,
  });
  polling.signal.addEventListener('abort', () => cancelAnimationFrame(request));
  return polling;
}

function dispatch(presses: readonly PadPress[]): void {
  // Chosen once, so that what is pressed along with a captured input works no menu.
  const group = captures.size > 0 ? captures : listeners;
  for (const press of presses) {
    for (const listener of [...group]) if (group.has(listener)) listener(press);
  }
}

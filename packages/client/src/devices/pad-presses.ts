import { PageFocus } from './focus.ts';
import { type PadInput, PadReader } from './pads.ts';
import { DIRECTIONS, type Direction } from './stick.ts';

const FIRST_REPEAT_MS = 400;
const REPEAT_MS = 120;

export interface PadPress {
  input: PadInput;
  player: number;
  /** Whether it is a direction that is still held, repeating as a key does. */
  repeat: boolean;
}

export interface CaptureOptions {
  /** Whose pad to wait for. Left out, any will do. */
  player?: number | undefined;
  /** Ends the wait, which then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

type Hear = (press: PadPress) => void;

const listeners = new Set<Hear>();
const captures = new Set<Hear>();
let watching: AbortController | undefined;

/**
 * Hears each press on any pad, for menus. What is held already when the page begins to listen, or
 * when its pad appears, is no press. Returns the function that removes the listener.
 */
export function onPadPress(listener: (press: PadPress) => void): () => void {
  return subscribe(listeners, (press) => listener(press));
}

/** The next input to be pressed, for rebinding. Meanwhile `onPadPress` hears nothing. */
export function capturePadInput({ player, signal }: CaptureOptions = {}): Promise<PadInput> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const stop = subscribe(captures, (press) => {
      if (press.repeat || press.player !== (player ?? press.player)) return;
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

/** The way that an input of the d-pad or the left stick points. */
export function directionOf(input: PadInput): Direction | undefined {
  return DIRECTIONS.find((way) => input === `dpad-${way}` || input === `left-stick-${way}`);
}

/** Pads are read once a frame for as long as anyone listens and any is plugged in. */
function subscribe(audience: Set<Hear>, hear: Hear): () => void {
  audience.add(hear);
  watching ??= watch();
  return () => {
    audience.delete(hear);
    if (listeners.size + captures.size > 0) return;
    watching?.abort();
    watching = undefined;
  };
}

function watch(): AbortController {
  const life = new AbortController();
  const [reader, focus] = [new PadReader(0), new PageFocus(life.signal)];
  /** For each player, when each input that is held repeats next. */
  let held = new Map<number, Map<PadInput, number>>();

  function look(nowMs: number): void {
    cancelAnimationFrame(request);
    const [before, presses]: [typeof held, PadPress[]] = [held, []];
    held = new Map();
    for (const [player, readings] of reader.read()) {
      const [was, is] = [before.get(player), new Map<PadInput, number>()];
      held.set(player, is);
      for (const [input, { down }] of readings) {
        if (!down) continue;
        const dueMs = was === undefined ? Infinity : (was.get(input) ?? nowMs);
        is.set(input, dueMs);
        if (dueMs > nowMs) continue;
        const repeat = was?.has(input) === true;
        const repeats = captures.size === 0 && directionOf(input) !== undefined;
        is.set(input, repeats ? nowMs + (repeat ? REPEAT_MS : FIRST_REPEAT_MS) : Infinity);
        presses.push({ input, player, repeat });
      }
    }
    if (held.size > 0) request = requestAnimationFrame(look);
    if (focus.has) announce(presses);
  }

  let request = 0;
  look(performance.now());
  window.addEventListener('gamepadconnected', () => look(performance.now()), {
    signal: life.signal,
  });
  life.signal.addEventListener('abort', () => cancelAnimationFrame(request));
  return life;
}

function announce(presses: readonly PadPress[]): void {
  // Chosen once, so that what is pressed along with a captured input works no menu.
  const audience = captures.size > 0 ? captures : listeners;
  for (const press of presses) {
    for (const hear of [...audience]) if (audience.has(hear)) hear(press);
  }
}

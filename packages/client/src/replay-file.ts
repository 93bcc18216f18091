import type { ReplayInfo } from './generated/engine.ts';
import { MODULE, type Rules } from './rules.ts';

const MAX_BYTES = 160 << 20;

/** A replay that cannot be played. The message is fit to show to a player. */
export class ReplayError extends Error {
  override readonly name = 'ReplayError';
}

/** A file's bytes. One over 160 MiB is refused without being read. */
export async function readReplayFile(file: Blob): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size > MAX_BYTES) throw replayError('it is larger than the limit of 160 MiB');
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    throw replayError('the browser could not read it', cause);
  }
}

/** What a replay says of itself, under any rules and unchecked. Throws a `ReplayError`. */
export function describeReplay(rules: Rules, bytes: Uint8Array): ReplayInfo {
  return JSON.parse(catchReplayError(() => rules[MODULE].readReplay(bytes)));
}

/** Turns what the WASM module throws about a replay into a `ReplayError`. */
export function catchReplayError<T>(read: () => T): T {
  try {
    return read();
  } catch (cause) {
    // WASM can only trap on a panic, which the replay of a crashed match reproduces.
    const crashed = cause instanceof WebAssembly.RuntimeError;
    throw replayError(crashed ? 'the rules crash on it' : (cause as Error).message, cause);
  }
}

function replayError(reason: string, cause?: unknown): ReplayError {
  return new ReplayError(`The file cannot be played: ${reason}.`, { cause });
}

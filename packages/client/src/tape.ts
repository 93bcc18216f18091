import type { GameTypes } from './bridge.ts';
import { MODULE, type Rules } from './rules.ts';

/** What may come before a tape's JSON: a byte order mark, UTF-16's zeros and white space. */
const LEADING_BYTES = [0xef, 0xbb, 0xbf, 0xfe, 0xff, 0x00, 0x09, 0x0a, 0x0d, 0x20];
const OPENING_BRACE = 0x7b;

/** An input tape: its JSON text, or the bytes of its file. */
export type Tape = string | Uint8Array;

/** What checking a tape has shown. */
export interface TapeInfo {
  /** How many ticks the tape lasts. */
  ticks: number;
}

/** A tape that is malformed or is for another game. The message is fit to show to a player. */
export class TapeError extends Error {
  override readonly name = 'TapeError';
}

/**
 * Checks a tape against the game without playing it.
 *
 * @throws {TapeError} If the tape is malformed or is for another game.
 * @example
 * const seconds = describeTape(rules, bytes).ticks / rules.game.tickRate;
 */
export function describeTape<G extends GameTypes>(rules: Rules<G>, tape: Tape): TapeInfo {
  return { ticks: withTapeFile(tape, (file) => rules[MODULE].tapeTicks(file)) };
}

/** Hands a tape to the WASM module, and turns its refusal into a `TapeError`. */
export function withTapeFile<T>(tape: Tape, read: (file: Uint8Array) => T): T {
  const file = typeof tape === 'string' ? new TextEncoder().encode(tape) : tape;
  try {
    return read(file);
  } catch (cause) {
    if (!beginsLikeTape(file)) throw new TapeError('This is not a tape.', { cause });
    throw new TapeError(`The tape cannot be played: ${(cause as Error).message}.`, { cause });
  }
}

/** Whether a file opens a JSON object, as even a damaged tape does and a photo does not. */
function beginsLikeTape(file: Uint8Array): boolean {
  return file.find((byte) => !LEADING_BYTES.includes(byte)) === OPENING_BRACE;
}

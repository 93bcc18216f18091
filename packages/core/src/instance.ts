import type { Address, Exports, Kind } from './exports.ts';

/** An instance that holds this much takes no new objects. */
const FULL_BYTES = 4 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

const newest = new Map<string, Instance>();

/**
 * One instance of a WASM module, shared by the objects that were made in it.
 *
 * A finaliser frees each object, but finalisers run only between tasks. So that a long synchronous
 * loop cannot pile objects up, a full instance is let go, and the garbage collector takes all of
 * it with the last object that refers to it.
 */
export class Instance {
  readonly wasm: Exports;
  readonly #module: WebAssembly.Module;
  readonly #finalisers: Partial<Record<Kind, FinalizationRegistry<Address>>> = {};

  /** The instance in which to make the next object, of one of `modules.js`. */
  static current(base64: string): Instance {
    const last = newest.get(base64);
    if (last && last.wasm.heap_used() <= FULL_BYTES) return last;
    const next = new Instance(last ? last.#module : new WebAssembly.Module(decodeBase64(base64)));
    newest.set(base64, next);
    return next;
  }

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.wasm = new WebAssembly.Instance(module).exports as unknown as Exports;
  }

  /** Returns what a call returned, or throws Rust's reason if that is a refusal. */
  check(result: number): number {
    if (result === 0) throw new Error(this.#text());
    return result;
  }

  /** Checks what a constructor returned, and frees the object once `owner` is gone. */
  adopt(owner: object, kind: Kind, made: Address): Address {
    this.#finalisers[kind] ??= new FinalizationRegistry(this.wasm[`${kind}_free`]);
    this.#finalisers[kind].register(owner, this.check(made));
    return made;
  }

  /** Leaves a text for the next call. */
  send(text: string | Uint8Array): void {
    const bytes = typeof text === 'string' ? encoder.encode(text) : text;
    this.#bytes(this.check(this.wasm.mailbox_reserve(bytes.length)), bytes.length).set(bytes);
  }

  /** The JSON that the last call left. */
  receive<T>(): T {
    return JSON.parse(this.#text());
  }

  #text(): string {
    return decoder.decode(this.#bytes(this.wasm.mailbox_start(), this.wasm.mailbox_length()));
  }

  #bytes(start: Address, length: number): Uint8Array {
    // WASM returns an address past 2 GiB as a negative number.
    return new Uint8Array(this.wasm.memory.buffer, start >>> 0, length);
  }
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

import { useSyncExternalStore } from 'react';

/** A value that components can follow. It is replaced, never changed. */
export interface Source<T> {
  readonly value: T;
  subscribe(listener: () => void): () => void;
}

export function useValue<T>(source: Source<T>): T {
  return useSyncExternalStore(source.subscribe, () => source.value);
}

/** A source kept in memory. */
export class Store<T> implements Source<T> {
  #value: T;
  readonly #listeners = new Set<() => void>();

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set(value: T): void {
    if (value === this.#value) return;
    this.#value = value;
    for (const listener of [...this.#listeners]) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };
}

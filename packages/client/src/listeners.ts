/** Listeners by kind, where `Events` maps each kind to the value they are called with. */
export class Listeners<Events> {
  #byKind: { [K in keyof Events]?: Set<(value: Events[K]) => void> } = {};

  /** Adds a listener, and returns the function that removes it. */
  on<K extends keyof Events>(kind: K, listener: (value: Events[K]) => void): () => void {
    const listeners = this.#byKind[kind] ?? new Set();
    this.#byKind[kind] = listeners;
    // Wrapped, so that a function added twice is two listeners, each with its own remover.
    const entry = (value: Events[K]): void => listener(value);
    listeners.add(entry);
    return () => void listeners.delete(entry);
  }

  /** Calls the listeners of one kind. One that another adds or removes meanwhile is not called. */
  emit<K extends keyof Events>(kind: K, value: Events[K]): void {
    for (const listener of [...(this.#byKind[kind] ?? [])]) {
      if (this.#byKind[kind]?.has(listener)) listener(value);
    }
  }

  clear(): void {
    this.#byKind = {};
  }
}

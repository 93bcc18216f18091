/** What storage held under one key. Any field may be missing or of any type. */
export type Fields = Readonly<Record<string, unknown>>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function oneOf<T>(choices: readonly T[], value: unknown): T | undefined {
  return choices.find((choice) => choice === value);
}

/** One versioned JSON object in `localStorage`, or in memory where the browser refuses that. */
export class StoredRecord {
  readonly key: string;
  readonly #version: number;
  /** What storage last refused, which stands in for it until it takes a write. */
  #unsaved: Fields | null = null;

  constructor(key: string, version: number) {
    this.key = key;
    this.#version = version;
  }

  /** Damaged text and any other version read as no fields, and are left as they are. */
  read(): Fields {
    if (this.#unsaved !== null) return this.#unsaved;
    try {
      const fields = fieldsOf(JSON.parse(localStorage.getItem(this.key) ?? '{}'));
      return fields.version === this.#version ? fields : {};
    } catch {
      return {};
    }
  }

  /** Changes these fields and keeps the others. */
  write(change: object): void {
    const fields = { version: this.#version, ...this.read(), ...change };
    try {
      localStorage.setItem(this.key, JSON.stringify(fields));
      this.#unsaved = null;
    } catch {
      this.#unsaved = fields;
    }
  }
}

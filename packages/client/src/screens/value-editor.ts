import { element, part } from '../elements.ts';
import { label } from '../result-text.ts';

type Scalar = string | number | boolean | null;

/** The values to offer for each field, by its name. An empty list hides the field. */
export type Choices = Readonly<Partial<Record<string, readonly Scalar[]>>>;

interface Field {
  readonly row: HTMLElement;
  readonly control: HTMLInputElement | HTMLSelectElement;
  read(): Scalar;
  write(value: unknown): void;
}

/**
 * A form for a game's settings or options, with a field for each number, flag and text in them. A
 * value that is no object has one field, whose choices are under `value`.
 */
export class ValueEditor {
  readonly root: HTMLElement = part('div', 'fields');
  readonly #choices: Choices;
  readonly #onChange: (value: unknown) => void;
  readonly #fields = new Map<string, Field>();
  #value: unknown = null;

  constructor(choices: Choices, onChange: (value: unknown) => void) {
    this.#choices = choices;
    this.#onChange = onChange;
  }

  /** Shows `value`, but for a field that is being typed in. */
  show(value: unknown, isEditable: boolean): void {
    this.#value = value;
    const entries = isRecord(value) ? Object.entries(value) : [['value', value] as const];
    for (const [name, { row }] of this.#fields) row.hidden = !entries.some(([it]) => it === name);
    for (const [name, current] of entries) {
      const field = this.#fields.get(name) ?? this.#addField(name, current);
      if (field === undefined) continue;
      field.control.disabled = !isEditable;
      if (!field.control.matches(':focus:read-write')) field.write(current);
    }
  }

  #addField(name: string, value: unknown): Field | undefined {
    const choices = this.#choices[name];
    const field = choices ? selectField(name, choices) : inputField(name, value);
    if (field === undefined) return undefined;
    field.control.onchange = (): void => {
      // Another field may be changed before the server has answered this one.
      this.#value = isRecord(this.#value) ? { ...this.#value, [name]: field.read() } : field.read();
      this.#onChange(this.#value);
    };
    this.#fields.set(name, field);
    this.root.append(field.row);
    return field;
  }
}

function selectField(name: string, choices: readonly Scalar[]): Field | undefined {
  if (choices.length === 0) return undefined;
  const options = choices.map((choice) => element('option', {}, label(String(choice ?? 'none'))));
  const control = element('select', {}, ...options);
  return {
    row: part('label', 'field', label(name), control),
    control,
    read: () => choices[control.selectedIndex] ?? null,
    write: (value) => (control.selectedIndex = (choices as readonly unknown[]).indexOf(value)),
  };
}

function inputField(name: string, initial: unknown): Field | undefined {
  const control = element('input');
  const row = part('label', 'field', label(name), control);
  function write(value: unknown): void {
    control.value = String(value);
  }
  switch (typeof initial) {
    case 'boolean':
      control.type = 'checkbox';
      return { row, control, read: () => control.checked, write: (it) => (control.checked = !!it) };
    case 'number':
      Object.assign(control, { type: 'number', step: 'any' });
      return { row, control, read: () => control.valueAsNumber, write };
    case 'string':
      return { row, control, read: () => control.value, write };
    default:
      return undefined;
  }
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

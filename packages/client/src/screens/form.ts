import { element, part } from '../elements.ts';
import { note, problem } from './screen.ts';

interface FormOptions {
  /** Fields and text. */
  body: readonly Node[];
  submit: string;
  /** Marks what cannot be undone. */
  isGrave?: boolean;
  /** May give a line that says how it went. */
  act(): Promise<string | undefined>;
}

export interface Field {
  readonly label: HTMLElement;
  readonly input: HTMLInputElement;
}

export function field(text: string, properties: Partial<HTMLInputElement>): Field {
  const input = element('input', { required: true, spellcheck: false, ...properties });
  return { label: part('label', 'field', text, input), input };
}

export function nameField(text: string): Field {
  return field(text, {
    name: 'username',
    autocomplete: 'username',
    autocapitalize: 'none',
    dir: 'auto',
  });
}

export function passwordField(text: string, age: 'current' | 'new'): Field {
  const placeholder = age === 'new' ? '8 characters or more' : '';
  return field(text, { type: 'password', autocomplete: `${age}-password`, placeholder });
}

/** A form that is sent once at a time, and says what came of it. The server checks the values. */
export function form({ body, submit, isGrave, act }: FormOptions): HTMLFormElement {
  const outcome = part('div', 'stack');
  const send = element(
    'button',
    { className: `tickwright-${isGrave ? 'grave' : 'primary'}` },
    submit,
  );
  const made = element('form', { method: 'post' }, ...body, outcome, part('div', 'row', send));
  made.onsubmit = async (event): Promise<void> => {
    event.preventDefault();
    if (send.ariaDisabled === 'true') return;
    // Not `disabled`, which would drop the focus.
    send.ariaDisabled = 'true';
    outcome.replaceChildren();
    try {
      const news = await act();
      made.reset();
      if (news !== undefined) outcome.append(Object.assign(note(news), { role: 'status' }));
    } catch (error) {
      outcome.append(problem(error));
    }
    send.ariaDisabled = null;
  };
  return made;
}

/** A part of a screen that is closed until it is wanted. */
export function fold(title: string, ...children: Node[]): HTMLElement {
  return element('details', {}, element('summary', {}, title), part('div', 'stack', ...children));
}

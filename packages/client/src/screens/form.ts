import { element, part } from '../elements.ts';
import { errorAlert, note } from './screen.ts';

interface FormOptions {
  /** The form's fields and text. */
  body: readonly Node[];
  /** The text on the button. */
  submit: string;
  /** Whether the button is marked as doing what cannot be undone. */
  isDestructive?: boolean;
  /** The button that backs out, which comes first. */
  cancel?: HTMLElement;
  /** Does what the form is for, and may give a line that says how it went. */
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
export function form({ body, submit, isDestructive, cancel, act }: FormOptions): HTMLFormElement {
  const outcome = part('div', 'stack');
  const send = element(
    'button',
    { className: `tickwright-${isDestructive ? 'grave' : 'primary'}` },
    submit,
  );
  const buttons = part('div', 'row', ...(cancel ? [cancel] : []), send);
  const made = element('form', { method: 'post' }, ...body, outcome, buttons);
  made.onsubmit = async (event): Promise<void> => {
    event.preventDefault();
    if (send.ariaDisabled === 'true') return;
    // Not `disabled`, which would drop the focus.
    send.ariaDisabled = 'true';
    outcome.replaceChildren();
    try {
      const message = await act();
      made.reset();
      if (message !== undefined) outcome.append(Object.assign(note(message), { role: 'status' }));
    } catch (error) {
      outcome.append(errorAlert(error));
    }
    send.ariaDisabled = null;
  };
  return made;
}

/** A part of a screen that is closed until it is wanted. */
export function collapsible(title: string, ...children: Node[]): HTMLDetailsElement {
  return element('details', {}, element('summary', {}, title), part('div', 'stack', ...children));
}

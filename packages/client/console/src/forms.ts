import { box, button, type Child, element, errorLine } from './dom.ts';
import { describeError } from './format.ts';

export function input(properties: Partial<HTMLInputElement> = {}): HTMLInputElement {
  return element('input', { required: true, ...properties });
}

export function field(label: string, control: HTMLElement): HTMLElement {
  return element('label', {}, element('span', {}, label), control);
}

interface FormOptions {
  /** The words on its button. */
  verb: string;
  isDestructive?: boolean;
  /** What it rejects with is shown in the form. */
  submit(): Promise<unknown>;
  cancel?(): void;
}

/** A form that is sent once at a time. */
export function form(options: FormOptions, ...children: Child[]): HTMLFormElement {
  const { verb, isDestructive, submit, cancel } = options;
  const refusal = errorLine();
  const go = element('button', { className: isDestructive ? 'danger' : 'primary' }, verb);
  const actions = box('actions', cancel ? button('Cancel', cancel) : null, go);
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    // Unlike a disabled button, this one keeps the focus.
    if (go.ariaDisabled) return;
    go.ariaDisabled = 'true';
    refusal.textContent = '';
    await submit().catch((error) => {
      refusal.textContent = describeError(error);
    });
    go.ariaDisabled = null;
  };
  return element('form', { onsubmit }, ...children, refusal, actions);
}

/** Asks before doing something that is hard to undo. It stays open if the server refuses. */
export function confirm(
  { title, verb, submit }: { title: string } & Pick<FormOptions, 'verb' | 'submit'>,
  ...children: Child[]
): void {
  const dialog = element('dialog', { ariaLabel: title, onclose: () => dialog.remove() });
  const cancel = (): void => dialog.close();
  const options = { verb, isDestructive: true, cancel, submit: () => submit().then(cancel) };
  dialog.append(form(options, element('h2', {}, title), ...children));
  document.querySelector('main')?.append(dialog);
  dialog.showModal();
}

/** Makes the whole page one small card. */
export function showCard(title: string, ...children: Child[]): void {
  document.title = title;
  const heading = element('h1', { tabIndex: -1 }, title);
  const card = element('main', { className: 'card alone' }, heading, ...children);
  document.body.replaceChildren(card);
  (card.querySelector('input') ?? heading).focus();
}

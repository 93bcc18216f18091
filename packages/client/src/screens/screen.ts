import { pageUrl } from '../addresses.ts';
import type { Page, PageQuery } from '../api.ts';
import { sentence } from '../api-error.ts';
import { addDefaultStyles, button, element, part, shareField, textLink } from '../elements.ts';
import { STYLE } from './style.ts';

const PAGE_ROWS = 20;

/** Adds the root of a screen, which fills in as its answers come. */
export function openScreen(parent: HTMLElement, name: string): HTMLElement {
  const root = part('div', 'screen', note('Loading…'));
  root.dataset.screen = name;
  parent.append(root);
  addDefaultStyles(parent, STYLE);
  return root;
}

/** Shows what `load` gives, or else its error and a way to try again. */
export async function fill(place: HTMLElement, load: () => Promise<Node[]>): Promise<void> {
  try {
    place.replaceChildren(...(await load()));
  } catch (error) {
    const again = button('Try again', () => fill(place, load));
    place.replaceChildren(errorAlert(error), part('div', 'row', again));
  }
}

/** Replaces what `place` holds. A control that had the focus passes it to its like, by `name`. */
export function redraw(place: HTMLElement, ...children: (Node | string)[]): void {
  const name = place.querySelector(':focus')?.getAttribute('name');
  place.replaceChildren(...children);
  if (name) place.querySelector<HTMLElement>(`[name="${CSS.escape(name)}"]`)?.focus();
}

/**
 * Gives a way to make buttons that each send a request, one at a time, and say in `outcome` why it
 * failed. `name` tells a button from the others across a `redraw`.
 */
export function requestButtons(
  outcome: HTMLElement,
): (text: string, act: () => Promise<unknown>, name?: string) => HTMLButtonElement {
  let isBusy = false;
  async function send(act: () => Promise<unknown>): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    outcome.replaceChildren();
    await act().catch((error: unknown) => outcome.replaceChildren(errorAlert(error)));
    isBusy = false;
  }
  return (text, act, name = text) =>
    Object.assign(
      button(text, () => send(act)),
      { name },
    );
}

export function primary<Control extends HTMLElement>(control: Control): Control {
  control.classList.add('tickwright-primary');
  return control;
}

/** Gives the link that a player passes on to invite someone to `path`, or none. */
export type ShareLink = (path: string) => string | undefined | Promise<string | undefined>;

/** The field with an invitation's link, which appears once that is known. */
export function invitationField(path: string, shareLink: ShareLink | undefined): HTMLElement {
  const place = part('div', 'stack');
  const link = shareLink ? shareLink(path) : pageUrl(path);
  void Promise.resolve(link).then((url) => url && place.append(shareField('Invitation link', url)));
  return place;
}

export function section(title: string, ...children: Node[]): HTMLElement {
  return part('section', 'section', element('h2', {}, title), ...children);
}

export function note(...children: (Node | string)[]): HTMLElement {
  return part('p', 'note', ...children);
}

export function errorAlert(error: unknown): HTMLElement {
  return Object.assign(part('p', 'problem', sentence(error)), { role: 'alert' });
}

/** A name in any script, kept from reordering the text around it, and linked if it has a profile. */
export function playerName(name: string, id: string | null = null): HTMLElement {
  const text = element('bdi', {}, name);
  return id === null ? text : textLink(text, `/players/${encodeURIComponent(id)}`);
}

export function timestamp(ms: number): HTMLElement {
  const date = new Date(ms);
  const text = date.toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
  return element('time', { dateTime: date.toISOString() }, text);
}

export function signed(change: number): string {
  return change < 0 ? `−${-change}` : `+${change}`;
}

/** Large numbers, each under its label. */
export function statList(values: Record<string, number | string>): HTMLElement {
  const figure = ([label, value]: [string, number | string]): HTMLElement =>
    element('div', {}, element('dt', {}, label), element('dd', {}, String(value)));
  return part('dl', 'figures', ...Object.entries(values).map(figure));
}

interface PagedListOptions<Item> {
  /** What holds `rows`, if they need more than themselves, as a table's body does. */
  frame?: HTMLElement;
  rows: HTMLElement;
  row(item: Item): HTMLElement;
  load(query: PageQuery): Promise<Page<Item>>;
  empty: string;
}

/** One of the server's lists, a page at a time. */
export function pagedList<Item>({
  rows,
  frame = rows,
  row,
  load,
  empty,
}: PagedListOptions<Item>): HTMLElement {
  const end = part('div', 'stack', note('Loading…'));
  const list = part('div', 'stack', end);

  async function loadPage(after?: string): Promise<Node[]> {
    const { items, next } = await load({ after, limit: PAGE_ROWS });
    const added = items.map(row);
    rows.append(...added);
    if (!rows.hasChildNodes()) return [note(empty)];
    if (frame.parentNode === null) list.prepend(frame);
    // The button that had the focus is about to go.
    if (after !== undefined) added[0]?.querySelector('a')?.focus();
    if (next === null) return [];
    const more = button('Show more', () => {
      more.disabled = true;
      void fill(end, () => loadPage(next));
    });
    return [part('div', 'row', more)];
  }

  void fill(end, loadPage);
  return list;
}

import { pageHref } from './addresses.ts';

const sheets = new Map<string, CSSStyleSheet>();

/** Makes an element. A string among the children is always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** An element of the class `tickwright-{name}`. */
export function part(
  tag: keyof HTMLElementTagNameMap,
  name: string,
  ...children: (Node | string)[]
): HTMLElement {
  return element(tag, { className: `tickwright-${name}` }, ...children);
}

export function button(label: string, act: () => void): HTMLButtonElement {
  return element('button', { type: 'button', onclick: () => act() }, label);
}

/** A link to a path of the game's site. */
export function textLink(label: Node | string, path: string): HTMLAnchorElement {
  const anchor = element('a', { href: pageHref(path) }, label);
  anchor.dataset.path = path;
  return anchor;
}

/** A link to a path of the game's site, which looks like a button. */
export function link(label: string, path: string): HTMLAnchorElement {
  return Object.assign(textLink(label, path), { className: 'tickwright-button' });
}

/** A link that looks like a button, to a page that the server must give. */
export function serverLink(label: string, href: string): HTMLAnchorElement {
  return element('a', { href, className: 'tickwright-button' }, label);
}

/** A link, ready to be copied. */
export function shareField(label: string, value: string): HTMLElement {
  const field = element('input', { value, readOnly: true, onfocus: () => field.select() });
  const copy = button('Copy', async () => {
    try {
      await navigator.clipboard.writeText(value);
      copy.textContent = 'Copied';
    } catch {
      // A page on plain HTTP or in a frame may have no clipboard, so the player copies the selection.
      field.focus();
    }
  });
  return part('div', 'share', element('label', {}, label, field), copy);
}

/** Whether the player is typing, so that nothing must take the focus or the keys from them. */
export function isTyping(): boolean {
  return document.activeElement?.matches(':read-write') ?? false;
}

/** Unlike a `<style>` element, this needs nothing of the page's content security policy. */
export function styleSheet(css: string): CSSStyleSheet {
  let sheet = sheets.get(css);
  if (sheet === undefined) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    sheets.set(css, sheet);
  }
  return sheet;
}

/** Gives the tree that `node` is in default styles, in a layer so that any of the page's own win. */
export function addDefaultStyles(node: Node, css: string): void {
  const root = node.getRootNode();
  const tree = root instanceof ShadowRoot ? root : document;
  const sheet = styleSheet(`@layer tickwright { ${css} }`);
  if (!tree.adoptedStyleSheets.includes(sheet)) tree.adoptedStyleSheets.push(sheet);
}

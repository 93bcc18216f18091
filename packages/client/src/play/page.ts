import { addDefaultStyles, element, isTyping, part, textLink } from '../elements.ts';
import { lockMenusUntilIdle, navigateByPad } from '../index.ts';
import { STYLE } from './style.ts';

/** A message over the game, and what can be done about it. */
export interface Card {
  title: string;
  /** What the card says. A string is a paragraph. */
  body?: readonly (Node | string)[];
  /** The buttons and links, with the likeliest first. */
  actions?: readonly HTMLElement[];
  /** Whether the player asked for it. It is then no surprise, and can be answered at once. */
  isAskedFor?: boolean;
}

/** The frame around the canvas: a bar above, a footer below, and at most one card on top. */
export class Page {
  readonly root: HTMLElement = part('div', 'page');
  readonly title: string;
  /** The link in the bar that leads home. */
  readonly home: HTMLElement;
  readonly tools: HTMLElement = part('div', 'tools');
  readonly stage: HTMLElement = part('main', 'stage');
  readonly footer: HTMLElement = part('footer', 'footer');
  readonly #banner = part('p', 'banner');
  readonly #countdown = part('p', 'countdown');
  readonly #cards = part('div', 'cards');
  readonly #card = part('section', 'card');
  #isHalted = false;
  #stopNavigating: (() => void) | undefined;
  #unlockMenus: (() => void) | undefined;

  constructor(title: string, canvas: HTMLCanvasElement) {
    this.title = title;
    this.#banner.role = 'status';
    this.#countdown.role = 'timer';
    this.#cards.ariaLive = 'polite';
    this.#card.tabIndex = -1;
    this.home = Object.assign(textLink(title || 'Home', '/'), { className: 'tickwright-home' });
    const bar = part('header', 'bar', this.home, this.tools);
    this.root.append(bar, this.stage, this.footer);
    this.stage.append(canvas, this.#countdown, this.#banner, this.#cards);

    this.root.addEventListener('click', ({ target, detail }) => {
      // A control that kept the focus after a click would take Space and Enter from the game.
      if (detail > 0 && target instanceof HTMLElement && target.matches('button, summary')) {
        target.blur();
      }
    });
    this.root.addEventListener('pointerdown', ({ pointerType }) => {
      if (pointerType === 'touch') this.root.toggleAttribute('data-touched', true);
    });
    addDefaultStyles(document, STYLE);
    document.body.prepend(this.root);
  }

  /** Takes away all that the last address showed. */
  reset(): void {
    this.#isHalted = false;
    this.show(null);
    this.announce('');
    this.countDown(0);
    this.tools.replaceChildren();
    this.footer.replaceChildren();
    this.home.onclick = null;
    for (const name of ['page', 'phase', 'demo']) delete this.root.dataset[name];
  }

  /** Shows a card in place of the last, or with null none. A gamepad can work it. */
  show(card: Card | null): void {
    if (this.#isHalted) return;
    const focused = this.#controls().findIndex((control) => control.matches(':focus'));
    const hadCard = this.#cards.hasChildNodes();
    if (card === null) {
      this.#card.remove();
      this.#card.replaceChildren();
      this.#stopNavigating?.();
      this.#unlockMenus?.();
      return;
    }
    const body = (card.body ?? []).map((it) =>
      typeof it === 'string' ? element('p', {}, it) : it,
    );
    const actions = card.actions?.length ? [part('div', 'actions', ...card.actions)] : [];
    update(this.#card, [element('h2', {}, card.title), ...body, ...actions]);
    if (!hadCard) {
      this.#cards.append(this.#card);
      this.#stopNavigating = navigateByPad(this.#cards);
      const interruptsPlay = this.root.matches('[data-phase=playing], [data-phase=ended]');
      if (interruptsPlay && !card.isAskedFor && !isTyping())
        this.#unlockMenus = lockMenusUntilIdle();
    }
    // A new card takes the focus itself, so that a key still held from play presses nothing.
    if ((!hadCard && !isTyping()) || focused >= 0)
      (this.#controls()[focused] ?? this.#card).focus();
  }

  /** Shows a card that stays, unless a later halt `replaces` it. */
  halt(card: Card, { replaces = false } = {}): void {
    if (replaces) this.#isHalted = false;
    this.show(card);
    this.#isHalted = true;
  }

  /** Says something in passing, over the game. An empty text says nothing. */
  announce(text: string): void {
    if (this.#banner.textContent !== text) this.#banner.textContent = text;
  }

  /** Shows the seconds until play, unless they are 0. */
  countDown(seconds: number): void {
    this.#countdown.textContent = seconds > 0 ? String(seconds) : '';
  }

  #controls(): HTMLElement[] {
    return [...this.#cards.querySelectorAll<HTMLElement>('section, a, button, input')];
  }
}

/** Replaces only the children that differ, so that a click or a selection outlasts an update. */
function update(parent: HTMLElement, children: readonly Node[]): void {
  const old = [...parent.childNodes];
  const next = children.map((child) => old.find((it) => it.isEqualNode(child)) ?? child);
  for (const child of old) if (!next.includes(child)) child.remove();
  for (const [index, child] of next.entries()) {
    const there = parent.childNodes[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}

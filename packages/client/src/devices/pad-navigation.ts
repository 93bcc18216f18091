import { directionOf, onPadPress } from './pad-presses.ts';
import type { Direction } from './stick.ts';

const FOCUSABLE = 'a[href], button, input, select, textarea, summary, [tabindex]';
/** A step aside counts this many times a step ahead, so that a move keeps to its row or column. */
const ASIDE_COST = 3;

/** What `navigateByPad` does besides moving the focus and clicking. */
export interface PadNavigationOptions {
  /** Hears the east button. */
  onBack?: (() => void) | undefined;
}

/** Every navigation under way. The last one has the pads. */
const menus: object[] = [];

/**
 * Lets any pad work the controls inside `root`: the d-pad and left stick move the focus by
 * position, left and right set a slider or a list, and the south button clicks. An open modal
 * dialog takes the place of `root`. Only the newest navigation acts. Returns the function that
 * stops this one.
 *
 * @example
 * const stop = navigateByPad(document.body, { onBack: () => history.back() });
 */
export function navigateByPad(
  root: HTMLElement,
  { onBack }: PadNavigationOptions = {},
): () => void {
  const menu = {};
  menus.push(menu);
  // The newest menu listens last, so none below it hears the press that closes it.
  const stop = onPadPress(({ input }) => {
    if (menus.at(-1) !== menu) return;
    const direction = directionOf(input);
    const current = controlsIn(root).find(hasFocus);
    if (input === 'east') onBack?.();
    else if (input !== 'south' && direction === undefined) return;
    else if (current === undefined) focus(controlsIn(root)[0]);
    else if (direction === undefined) current.click();
    else if (!adjust(current, direction)) moveFocus(root, direction);
  });
  return () => {
    stop();
    if (menus.includes(menu)) menus.splice(menus.indexOf(menu), 1);
  };
}

/**
 * Moves the focus to the nearest control that way inside `root`, as `navigateByPad` does, so that
 * arrow keys can do the same. If none of them has the focus, the first gets it.
 *
 * @example
 * addEventListener('keydown', ({ key }) => {
 *   if (key === 'ArrowDown') moveFocus(document.body, 'down');
 * });
 */
export function moveFocus(root: HTMLElement, direction: Direction): void {
  const controls = controlsIn(root);
  const current = controls.find(hasFocus);
  focus(current === undefined ? controls[0] : nearest(current, direction, controls));
}

function controlsIn(root: HTMLElement): HTMLElement[] {
  // Only the topmost modal dialog can have the focus.
  const modals = [...document.querySelectorAll('dialog:modal')];
  const scope = document.activeElement?.closest('dialog:modal') ?? modals.at(-1) ?? root;
  return [...scope.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (control) =>
      control.tabIndex >= 0 &&
      !control.matches(':disabled, [inert], [inert] *') &&
      control.checkVisibility({ visibilityProperty: true }),
  );
}

function hasFocus(control: HTMLElement): boolean {
  return control.matches(':focus');
}

function focus(control: HTMLElement | undefined): void {
  // A browser does not count a pad among the devices that need a focus ring.
  control?.focus({ focusVisible: true } as FocusOptions);
}

/** Sets a slider or a list as the arrow keys would, and says whether the control is one. */
function adjust(control: HTMLElement, direction: Direction): boolean {
  if (direction === 'up' || direction === 'down') return false;
  const by = direction === 'right' ? 1 : -1;
  if (control instanceof HTMLSelectElement) {
    const index = control.selectedIndex + by;
    if (control.options[index] === undefined) return false;
    control.selectedIndex = index;
  } else if (control instanceof HTMLInputElement && control.type === 'range') {
    control.stepUp(by);
  } else {
    return false;
  }
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

function nearest(
  current: HTMLElement,
  direction: Direction,
  controls: readonly HTMLElement[],
): HTMLElement | undefined {
  const from = spanOf(current, direction);
  let best: { control: HTMLElement; cost: number } | undefined;
  for (const control of controls) {
    const to = spanOf(control, direction);
    if ((to.near + to.far) / 2 <= from.far) continue;
    const ahead = Math.max(to.near - from.far, 0);
    const aside = Math.max(to.start - from.end, from.start - to.end, 0);
    // Among those in line, the one most nearly centred.
    const offCentre = Math.abs(to.start + to.end - from.start - from.end) / 100;
    const cost = ahead + ASIDE_COST * aside + offCentre;
    if (best === undefined || cost < best.cost) best = { control, cost };
  }
  return best?.control;
}

/** A box as it lies along a direction, from `near` to `far`, and across it. */
function spanOf(
  control: HTMLElement,
  direction: Direction,
): Record<'near' | 'far' | 'start' | 'end', number> {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return {
    right: { near: left, far: right, start: top, end: bottom },
    left: { near: -right, far: -left, start: top, end: bottom },
    down: { near: top, far: bottom, start: left, end: right },
    up: { near: -bottom, far: -top, start: left, end: right },
  }[direction];
}

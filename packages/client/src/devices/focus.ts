/** Whether the page is the one being played. A device lets go of everything when it is not. */
export class PageFocus {
  #isFocused = document.hasFocus();

  /** Follows the focus until `signal` aborts, and calls `onLoss` whenever it goes. */
  constructor(signal: AbortSignal, onLoss: () => void = () => {}) {
    const set = (isFocused: boolean): void => {
      this.#isFocused = isFocused;
      if (!isFocused) onLoss();
    };
    window.addEventListener('focus', () => set(true), { signal });
    window.addEventListener('blur', () => set(false), { signal });
    const isShown = (): boolean => !document.hidden && document.hasFocus();
    document.addEventListener('visibilitychange', () => set(isShown()), { signal });
  }

  /** Whether the page has the focus and is in view. */
  get isFocused(): boolean {
    return this.#isFocused;
  }
}

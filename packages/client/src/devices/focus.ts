/** Whether the page is the one being played. A device lets go of everything when it is not. */
export class PageFocus {
  #has = document.hasFocus();

  /** Follows the focus until `signal` aborts, and calls `onLoss` whenever it goes. */
  constructor(signal: AbortSignal, onLoss: () => void = () => {}) {
    const set = (has: boolean): void => {
      this.#has = has;
      if (!has) onLoss();
    };
    window.addEventListener('focus', () => set(true), { signal });
    window.addEventListener('blur', () => set(false), { signal });
    const isShown = (): boolean => !document.hidden && document.hasFocus();
    document.addEventListener('visibilitychange', () => set(isShown()), { signal });
  }

  get has(): boolean {
    return this.#has;
  }
}

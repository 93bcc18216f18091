import { onTestFinished, vi } from 'vitest';

/** Gives one test a page that has the focus, and a way to take it away. */
export function stubPage() {
  vi.stubGlobal('window', new EventTarget());
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hasFocus: () => true }));
  onTestFinished(() => void vi.unstubAllGlobals());
  return { loseFocus: () => window.dispatchEvent(new Event('blur')) };
}

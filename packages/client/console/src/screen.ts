import { type Child, element, errorLine } from './dom.ts';
import { describeError } from './format.ts';

/** One visit to one address. */
export interface Visit {
  /** What follows the screen's own part of the path. */
  id: string;
  query: URLSearchParams;
  /** Aborted when the visitor moves on. */
  signal: AbortSignal;
}

export type Screen = (visit: Visit) => Child[];

/** Goes to another of the console's addresses, without loading the page again. */
export function navigate(url: string): void {
  history.pushState(null, '', url);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function header(title: string, ...summary: Child[]): HTMLElement {
  return element(
    'header',
    {},
    element('h1', { tabIndex: -1 }, title),
    element('p', {}, ...summary),
  );
}

/** What a screen has from the server. */
export interface LiveData {
  /** The elements that say why the last load, and the last action, failed. */
  errorLines: HTMLElement[];
  refresh(): Promise<void>;
  /** Does something, shows its error if it has one, and reads again. */
  act(action: () => Promise<unknown>): Promise<void>;
}

interface LiveDataOptions<T> {
  load(): Promise<T>;
  show(data: T): void;
  /** Reads again after this long, while the tab can be seen. */
  everyMs?: number | undefined;
}

export function follow<T>(
  { signal }: Visit,
  { load, show, everyMs }: LiveDataOptions<T>,
): LiveData {
  const loadError = errorLine();
  const actionError = errorLine();
  let latest = 0;
  let timer = 0;

  async function refresh(): Promise<void> {
    clearTimeout(timer);
    if (signal.aborted) return;
    const turn = ++latest;
    let errorText = '';
    try {
      const data = await load();
      if (turn === latest) show(data);
    } catch (error) {
      errorText = describeError(error);
    }
    if (turn !== latest) return;
    // Setting it again would have it read out again.
    if (loadError.textContent !== errorText) loadError.textContent = errorText;
    wait();
  }

  function wait(): void {
    if (everyMs === undefined || signal.aborted) return;
    timer = setTimeout(() => (document.hidden ? wait() : refresh()), everyMs);
  }

  async function act(action: () => Promise<unknown>): Promise<void> {
    actionError.textContent = await action().then(() => '', describeError);
    await refresh();
  }

  void refresh();
  return { errorLines: [loadError, actionError], refresh, act };
}

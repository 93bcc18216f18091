import { alarm, type Child, element } from './dom.ts';
import { explain } from './words.ts';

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
export interface Feed {
  /** Say why the last reading, and the last action, failed. */
  alarms: HTMLElement[];
  refresh(): Promise<void>;
  /** Does something, shows its error if it has one, and reads again. */
  act(action: () => Promise<unknown>): Promise<void>;
}

interface FeedOptions<T> {
  load(): Promise<T>;
  show(data: T): void;
  /** Reads again after this long, while the tab can be seen. */
  everyMs?: number | undefined;
}

export function follow<T>({ signal }: Visit, { load, show, everyMs }: FeedOptions<T>): Feed {
  const [reading, acting] = [alarm(), alarm()];
  let [latest, timer] = [0, 0];

  async function refresh(): Promise<void> {
    clearTimeout(timer);
    if (signal.aborted) return;
    const turn = ++latest;
    let trouble = '';
    try {
      const data = await load();
      if (turn === latest) show(data);
    } catch (error) {
      trouble = explain(error);
    }
    if (turn !== latest) return;
    // Setting it again would have it read out again.
    if (reading.textContent !== trouble) reading.textContent = trouble;
    wait();
  }

  function wait(): void {
    if (everyMs === undefined || signal.aborted) return;
    timer = setTimeout(() => (document.hidden ? wait() : refresh()), everyMs);
  }

  async function act(action: () => Promise<unknown>): Promise<void> {
    acting.textContent = await action().then(() => '', explain);
    await refresh();
  }

  void refresh();
  return { alarms: [reading, acting], refresh, act };
}

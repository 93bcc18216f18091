import { isExported, pageAddress, pageHref, pageUrl } from '../addresses.ts';
import { staysLoaded } from '../embedding.ts';

const OWN_PATH = /^\/(?!\/)[\w/-]*$/;

/**
 * Takes the page from one address to another. On the game's own site each is a page load. Elsewhere
 * the page stays loaded, as a load would lose a portal's SDK, or with no storage the player.
 */
export class Router {
  readonly #staysLoaded = staysLoaded();
  readonly #show: (path: string, signal: AbortSignal) => void;
  #visit = new AbortController();
  #shownPath = '';

  /** `show` is called for each visit to an address, with a signal that aborts when that is over. */
  constructor(show: (path: string, signal: AbortSignal) => void) {
    this.#show = show;
  }

  /** Shows the page's address, or `start` in place of home, and follows the links in `root`. */
  start(root: HTMLElement, start: string | undefined): void {
    const isReturning = cameFromOwnPage() && !this.#staysLoaded;
    // Anyone can write the invitation that `start` comes from.
    const isOwnPath = start !== undefined && OWN_PATH.test(start);
    if (isOwnPath && pageAddress().path === '/' && !isReturning) {
      history.replaceState(null, '', hrefKeepingQuery(start));
    }
    if (this.#staysLoaded) {
      root.addEventListener('click', (event) => this.#followLink(event));
      window.addEventListener('popstate', () => this.#followHistory());
    }
    this.#beginVisit();
  }

  go(path: string): void {
    if (this.#staysLoaded) {
      history.pushState(null, '', hrefKeepingQuery(path));
      this.#beginVisit();
    } else {
      location.assign(pageHref(path));
    }
  }

  /** Goes to `path` in place of this address, so that Back does not return here. */
  replace(path: string): void {
    if (this.#staysLoaded) {
      history.replaceState(null, '', hrefKeepingQuery(path));
      this.#beginVisit();
    } else {
      location.replace(pageHref(path));
    }
  }

  /** Shows this address afresh. */
  restart(): void {
    if (this.#staysLoaded) this.#beginVisit();
    else location.reload();
  }

  #beginVisit(): void {
    this.#visit.abort();
    this.#visit = new AbortController();
    this.#shownPath = pageAddress().path;
    this.#show(this.#shownPath, this.#visit.signal);
  }

  /** An advert or a portal's SDK may change the `#` for its own ends, which must not end a match. */
  #followHistory(): void {
    const isForeign = isExported() && /^#[^/]/.test(location.hash);
    if (!isForeign && pageAddress().path !== this.#shownPath) this.#beginVisit();
  }

  #followLink(event: MouseEvent): void {
    const anchor = event.target instanceof Element ? event.target.closest('a') : null;
    const path = anchor?.dataset.path;
    // With a modifier the click asks for a new tab or window.
    const isModified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (path === undefined || isModified || event.defaultPrevented) return;
    event.preventDefault();
    this.go(path);
    window.scrollTo(0, 0);
  }
}

/** A platform's SDK may read the query that it gave the page. After a `#`, that stays by itself. */
function hrefKeepingQuery(path: string): string {
  return pageHref(path) + (isExported() || path.includes('?') ? '' : location.search);
}

function cameFromOwnPage(): boolean {
  return document.referrer.startsWith(pageUrl('/'));
}

// Where the page and its server are. A page that is not at the root of its server is told by
// `<meta>` tags, which the server and `export-page` write.

/** A place in the game's site, as it would be written at the root of its server. */
export interface PageAddress {
  /** The path, such as `/room/abc`. */
  path: string;
  /** The query, with its `?`, or else empty. */
  search: string;
}

/** The content of the page's `<meta name="tickwright-{name}">`, if it has one. */
export function pageSetting(
  name: 'server' | 'rules' | 'rules-id' | 'public-url' | 'routing' | 'passwords',
): string | undefined {
  const meta = globalThis.document?.querySelector?.(`meta[name="tickwright-${name}"]`);
  return meta?.getAttribute('content') || undefined;
}

/** Whether the page is a file on a host with no routing, so that its addresses follow a `#`. */
export function isExported(): boolean {
  return pageSetting('routing') === 'hash';
}

/**
 * The whole address of a route or a file of the server. `server` may have a path. By default it is
 * the content of `<meta name="tickwright-server">`, or else the page's origin.
 *
 * @example
 * void new Audio(serverUrl('/bounce.wav')).play();
 */
export function serverUrl(path: string, server: string = pageServer()): string {
  const isFromRoot = path.startsWith('/') && !path.startsWith('//');
  const folder = server.endsWith('/') ? server : `${server}/`;
  return new URL(isFromRoot ? `.${path}` : path, folder).href;
}

/**
 * The `href` that leads to a path of the game's site, wherever the page is published.
 *
 * @example
 * location.assign(pageHref(`/room/${code}`));
 */
export function pageHref(path: string): string {
  return isExported() ? `#${path}` : rootPath() + path;
}

/**
 * Where in the game's site the page is now. It undoes `pageHref`.
 *
 * @example
 * if (pageAddress().path === '/') show('the lobby');
 */
export function pageAddress(): PageAddress {
  const { pathname, search, hash } = location;
  if (isExported()) {
    const [, path = '/', query = ''] = /^#(\/[^?]*)(\?.*)?$/.exec(hash) ?? [];
    return { path, search: query || search };
  }
  const root = rootPath();
  const path = pathname.startsWith(root) ? pathname.slice(root.length) : pathname;
  return { path: path === '' || path === '/index.html' ? '/' : path, search };
}

/**
 * The address to dial for a node of a cluster. One that is a path of the public address is reached
 * through the host that gave the page, as a platform's proxy may allow no other.
 */
export function nodeAddress(node: string, server: string): string {
  const publicUrl = pageSetting('public-url');
  if (publicUrl === undefined || !node.startsWith(publicUrl)) return node;
  return serverUrl(node.slice(publicUrl.length), server);
}

function pageServer(): string {
  return new URL(pageSetting('server') ?? '/', location.origin).href;
}

/** The path under which the server gives the page. It is empty at the root. */
function rootPath(): string {
  const server = new URL(pageServer());
  return server.origin === location.origin ? server.pathname.replace(/\/$/, '') : '';
}

/** The whole address of one of this page's paths. */
export function pageUrl(path: string): string {
  return new URL(pageHref(path), location.href).href;
}

const TIMEOUT_MS = 15_000;

export interface ApiOptions {
  /** The server's origin. The default is the page's. */
  server?: string | undefined;
  /**
   * Gives headers to add to each request, such as the token of a game's own accounts for its
   * `identify` hook. A signed-in player's requests use `authorization` themselves.
   */
  headers?: (() => HeadersInit | Promise<HeadersInit>) | undefined;
}

/** A request that failed. The message is fit to show to a player. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** The HTTP status, or null if no answer came within 15 s (2 minutes for a file). */
  readonly status: number | null;

  constructor(status: number | null, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
  }
}

/** Whether it is an `ApiError` with one of these statuses. */
export function hasStatus(error: unknown, ...statuses: (number | null)[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Gives only a successful response. */
export async function send(
  { server = location.origin, headers: extra }: ApiOptions,
  path: string,
  init: RequestInit = {},
  token?: string,
): Promise<Response> {
  const headers = new Headers(await extra?.());
  for (const [name, value] of new Headers(init.headers)) headers.set(name, value);
  if (token !== undefined) headers.set('authorization', `Bearer ${token}`);
  const url = new URL(path, server);
  if (url.origin !== new URL(server).origin) throw new TypeError(`${path} is not on ${server}`);
  let response: Response;
  try {
    response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init, headers });
  } catch (cause) {
    throw new ApiError(null, 'The server could not be reached.', { cause });
  }
  if (response.ok) return response;
  const problem = describeProblem(await response.json().catch(() => undefined));
  throw problem === undefined ? unreadable(response) : new ApiError(response.status, problem);
}

export async function read<T>(answer: Promise<Response>): Promise<T> {
  const response = await answer;
  return response.json().catch(() => Promise.reject(unreadable(response)));
}

export function json(method: 'POST' | 'PUT' | 'DELETE', body: object): RequestInit {
  return { method, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

/** A proxy in front of the server may answer with anything. */
function unreadable({ status }: Response): ApiError {
  return new ApiError(status, `The server's answer (${status}) is unreadable.`);
}

/** The most specific text in an `application/problem+json` body. */
function describeProblem(body: unknown): string | undefined {
  const { detail, title } = (body ?? {}) as Record<string, unknown>;
  return [detail, title].find((text) => typeof text === 'string');
}

/** The codes that a server puts in its `application/problem+json` answers. */
const SERVER_CODES = [
  'invalid_request',
  'unauthorized',
  'wrong_credentials',
  'signed_out',
  'token_expired',
  'forbidden',
  'refused',
  'banned',
  'wrong_password',
  'wrong_origin',
  'not_leader',
  'chat_off',
  'not_found',
  'no_such_room',
  'no_such_match',
  'not_in_queue',
  'not_in_party',
  'not_in_lobby',
  'queue_cancelled',
  'method_not_allowed',
  'request_timeout',
  'conflict',
  'room_full',
  'name_taken',
  'match_made',
  'gone',
  'link_expired',
  'replay_removed',
  'too_large',
  'unsupported_media_type',
  'rate_limited',
  'missed_match',
  'internal',
  'unavailable',
  'server_full',
] as const;

/** The codes that an error can be given, as against those that follow from its status. */
const GIVEN_CODES = [...SERVER_CODES, 'out_of_date'] as const;

/**
 * Why a request failed. Four codes never come from the server: `unreachable` is no answer at all,
 * `bad_gateway` is a proxy that could not reach the server, `unreadable` is a success whose body
 * makes no sense, and `out_of_date` is an exported page whose rules the server no longer runs. Later
 * releases may add codes, so give a `switch` on one a default.
 */
export type ApiErrorCode =
  (typeof GIVEN_CODES)[number] | 'unreachable' | 'bad_gateway' | 'unreadable';

/** The general code of each status. */
const CODE_BY_STATUS: Readonly<Record<number, ApiErrorCode>> = {
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not_found',
  405: 'method_not_allowed',
  408: 'request_timeout',
  409: 'conflict',
  410: 'gone',
  413: 'too_large',
  415: 'unsupported_media_type',
  429: 'rate_limited',
  502: 'bad_gateway',
  503: 'unavailable',
  504: 'bad_gateway',
};

/**
 * A request that failed. The message is fit to show to a player, and `code` is for acting on.
 *
 * @example
 * try {
 *   await api.session.register('Ada', 'correct horse');
 * } catch (error) {
 *   if (error instanceof ApiError && error.code === 'name_taken') show('Choose another name.');
 *   else throw error;
 * }
 */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  /** The HTTP status, or null if no answer came within 15 s (2 minutes for a file). */
  readonly status: number | null;
  /**
   * Why the request failed. An answer that has no code, or one that this release does not know, gets
   * the general code of its status: a full room is then `conflict` in place of `room_full`.
   */
  readonly code: ApiErrorCode;

  constructor(
    status: number | null,
    message: string,
    options?: ErrorOptions & { code?: string | undefined },
  ) {
    super(message, options);
    this.status = status;
    this.code = GIVEN_CODES.find((known) => known === options?.code) ?? generalCode(status);
  }
}

/** Whether `error` is an `ApiError` with one of these codes. */
export function hasCode(error: unknown, ...codes: ApiErrorCode[]): boolean {
  return error instanceof ApiError && codes.includes(error.code);
}

/** Whether a request failed because its access token or refresh cookie was missing or refused. */
export function isUnauthorized(error: unknown): boolean {
  return hasCode(error, 'unauthorized', 'signed_out', 'token_expired');
}

/** Whether the server answered that it cannot take the request just now. */
export function isServerBusy(error: unknown): boolean {
  return hasCode(error, 'rate_limited', 'unavailable', 'server_full');
}

/** Whether the same request may well work in a moment. */
export function isTransient(error: unknown): boolean {
  return isServerBusy(error) || hasCode(error, 'unreachable', 'bad_gateway');
}

/** Whether a request to join a room failed because no seat is free. */
export function isRoomFull(error: unknown): boolean {
  return hasCode(error, 'room_full', 'conflict');
}

/** Makes a sentence of an error, as the server's messages are clauses. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? '' : '.');
}

function generalCode(status: number | null): ApiErrorCode {
  if (status === null) return 'unreachable';
  const listed = CODE_BY_STATUS[status];
  if (listed !== undefined) return listed;
  if (status >= 500) return 'internal';
  return status >= 400 ? 'invalid_request' : 'unreadable';
}

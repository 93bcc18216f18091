/** Scripts cannot see the refresh cookie, so this key says that there is one. */
const SIGNED_IN_KEY = 'tickwright.signed-in';
const SIGNED_OUT_KEY = 'tickwright.signed-out';

/** A sign-in that ended without the player asking. */
export interface SignOut {
  /** What the player is told. */
  notice: string;
  /** Whether making a guest has been refused with the notice yet. */
  isReported: boolean;
}

/** What a browser remembers of its sign-in from one page to the next. It never holds a token. */
export class SignInStore {
  /** The sign-out that storage last refused, which stands in for it until it takes a write. */
  #unsaved: SignOut | null | undefined;

  /** Whether there should be a refresh cookie, or undefined where storage is refused. */
  hasCookie(): boolean | undefined {
    try {
      return localStorage.getItem(SIGNED_IN_KEY) !== null;
    } catch {
      return undefined;
    }
  }

  setHasCookie(hasCookie: boolean): void {
    write(SIGNED_IN_KEY, hasCookie ? '1' : null);
  }

  signOut(): SignOut | null {
    if (this.#unsaved !== undefined) return this.#unsaved;
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(SIGNED_OUT_KEY) ?? 'null');
      const { notice, isReported } = (stored ?? {}) as Record<string, unknown>;
      return typeof notice === 'string' ? { notice, isReported: isReported === true } : null;
    } catch {
      return null;
    }
  }

  setSignOut(signOut: SignOut | null): void {
    const isSaved = write(SIGNED_OUT_KEY, signOut === null ? null : JSON.stringify(signOut));
    this.#unsaved = isSaved ? undefined : signOut;
  }
}

/** Sets a key, or with null removes it. Gives false if storage is refused. */
function write(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

import type { Schemas } from '@tickwright/client';
import { useEffect, useSyncExternalStore } from 'react';
import { api } from '../online/api.ts';

const { session } = api;
const subscribe = (onChange: () => void): (() => void) => session.subscribe(onChange);

/** Who is signed in. They are fetched afresh when the component mounts. */
export function usePlayer(): Schemas['Me'] | null {
  // A failure is reported by the next thing that needs a sign-in.
  useEffect(() => void session.reload().catch(() => {}), []);
  return useSyncExternalStore(subscribe, () => session.player);
}

/** Why the player has been signed out, if they did not ask to be. */
export function useSignOutNotice(): string | null {
  return useSyncExternalStore(subscribe, () => session.signOutNotice);
}

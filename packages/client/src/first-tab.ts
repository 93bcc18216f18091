import { pause } from './pause.ts';

/** How long a hidden tab leaves something to one that is in view. */
const HIDDEN_DELAY_MS = 1500;

/**
 * Whether this tab is the one to act on the `occasion` of a `subject`, which every tab hears of. Two
 * that both took a seat would take it from each other.
 */
export async function isFirstTab(subject: 'party' | 'lobby', occasion: string): Promise<boolean> {
  if (document.hidden) await pause(HIDDEN_DELAY_MS, undefined);
  const key = `tickwright.followed-${subject}`;
  try {
    if (localStorage.getItem(key) === occasion) return false;
    localStorage.setItem(key, occasion);
  } catch {
    // With no storage, no other tab has this player.
  }
  return true;
}

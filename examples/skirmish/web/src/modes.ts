import type { PlayOptions } from '@tickwright/client';
import type { Mode, Skirmish } from './generated/skirmish.ts';

const HUNT_BOTS = 40;

const MODES: Record<Mode, Pick<PlayOptions<Skirmish>, 'settings' | 'bots' | 'help'>> = {
  ball: {
    settings: { mode: 'ball' },
    help: 'Two against two. Run with WASD or the arrows, and kick the ball or a crate with Space.',
  },
  hunt: {
    settings: { mode: 'hunt' },
    bots: Array.from({ length: HUNT_BOTS }, () => ({ level: 0 })),
    help: 'Up to 64 in a maze. Run with WASD or the arrows, aim with the mouse, and click to fire.',
  },
};

/** The mode of the matches that this page makes. The links on the home page choose it, for the tab. */
export function chosenMode(): (typeof MODES)[Mode] {
  const asked = remember(new URLSearchParams(location.search).get('mode'));
  const mode = asked === 'hunt' ? asked : 'ball';
  document.querySelector(`#modes [href$=${mode}]`)?.setAttribute('aria-current', 'true');
  return MODES[mode];
}

/** Keeps `asked`, or without it gives what was asked before. A frame may be allowed no storage. */
function remember(asked: string | null): string | null {
  try {
    if (asked !== null) sessionStorage.setItem('mode', asked);
    return sessionStorage.getItem('mode');
  } catch {
    return asked;
  }
}

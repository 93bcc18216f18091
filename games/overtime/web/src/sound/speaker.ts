import { RECIPES, type SoundName } from './recipes.ts';
import { Synthesiser } from './synthesiser.ts';

export type { SoundName };

/** A new context takes a moment to start, and keeps what it is given meanwhile. */
const STARTING_MS = 300;

/** A page has one audio context, made for its first sound. */
let output: { context: AudioContext; synthesiser: Synthesiser; openedMs: number } | undefined;

/**
 * Plays a sound now, at a volume from 0 to 1, and from the left (-1) to the right (1). Until the
 * player has pressed or touched something it does nothing, as browsers ask.
 */
export function playSound(name: SoundName, volume: number, pan = 0): void {
  const isAllowed = navigator.userActivation?.hasBeenActive ?? true;
  if (!(volume > 0) || !isAllowed || typeof AudioContext === 'undefined') return;
  output ??= open();
  if (output.context.state !== 'running' && performance.now() - output.openedMs > STARTING_MS) {
    // Sounds given to a stopped context would all come out together when it starts.
    output.context.resume().catch(() => {});
    return;
  }
  // Loudness is heard on a curve, so this makes a volume slider feel even.
  output.synthesiser.play(RECIPES[name], Math.min(1, volume) ** 2, pan);
}

function open(): NonNullable<typeof output> {
  const context = new AudioContext();
  return { context, synthesiser: new Synthesiser(context), openedMs: performance.now() };
}

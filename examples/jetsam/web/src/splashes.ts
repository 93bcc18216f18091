import type { View } from '@tickwright/client';
import type { Jetsam, Splash } from './generated/jetsam.ts';
import { colourOf, disc, FOAM, type Pen, px, ring } from './pen.ts';

const LIFE_TICKS = 14;
const SIZE = { launch: 60, hit: 46, pearl: 20 };
const PITCH = { launch: 330, hit: 140, pearl: 880 };

let splashes: (Splash & { born: number })[] = [];
let audio: AudioContext | undefined;

/** Shows an event, and sounds it if it befell this page's boat. */
export function splash(event: Splash, { tick, seat }: View<Jetsam>): void {
  splashes.push({ ...event, born: tick });
  if (event.seat !== seat || !navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency: PITCH[event.cause] });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.05);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}

export function drawSplashes(pen: Pen, tick: number): void {
  // A replay may be wound back, and a rematch starts again from tick 0.
  splashes = splashes.filter(({ born }) => Math.abs(tick - born) < LIFE_TICKS);
  for (const { cause, seat, at, born } of splashes) {
    const [x, y] = px(at);
    const age = Math.max(tick - born, 0) / LIFE_TICKS;
    const reach = SIZE[cause] * Math.sqrt(age);
    pen.globalAlpha = 1 - age;
    ring(pen, x, y, reach, colourOf(seat));
    for (let drop = 0; drop < (cause === 'hit' ? 9 : 0); drop++) {
      disc(
        pen,
        x + Math.cos(drop * 0.7) * reach * 0.8,
        y + Math.sin(drop * 0.7) * reach * 0.8,
        3,
        FOAM,
      );
    }
  }
  pen.globalAlpha = 1;
}

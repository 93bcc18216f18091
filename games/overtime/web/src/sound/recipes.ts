/** One strand of a sound: a tone or filtered noise that glides from one pitch to another and dies. */
export interface Voice {
  wave: 'sine' | 'triangle' | 'square' | 'sawtooth' | 'noise';
  /** The pitch at the start and at the end. For noise, it is the middle of the band that is let through. */
  hertz: readonly [from: number, to: number];
  ms: number;
  gain: number;
  delayMs?: number;
  /** How long it takes to swell. By default it starts at once, like something struck. */
  attackMs?: number;
}

const thump = (hertz: number, ms: number, gain: number, delayMs = 0): Voice => ({
  wave: 'sine',
  hertz: [hertz, hertz / 4],
  ms,
  gain,
  delayMs,
});

const crack = (hertz: number, ms: number, gain: number, delayMs = 0): Voice => ({
  wave: 'noise',
  hertz: [hertz, hertz / 3],
  ms,
  gain,
  delayMs,
});

const whoosh = (from: number, to: number, ms: number, gain: number): Voice => ({
  wave: 'noise',
  hertz: [from, to],
  ms,
  gain,
  attackMs: ms / 3,
});

const glide = (wave: Voice['wave'], from: number, to: number, ms: number, gain: number): Voice => ({
  wave,
  hertz: [from, to],
  ms,
  gain,
});

/** A desk bell, whose overtones are out of tune as metal's are. */
const bell = (hertz: number, ms: number, gain: number, delayMs = 0): Voice[] =>
  [1, 2.76, 5.4].map((ratio, overtone) => ({
    wave: 'sine',
    hertz: [hertz * ratio, hertz * ratio],
    ms: ms / (overtone + 1),
    gain: gain / (overtone * 1.5 + 1),
    delayMs,
  }));

/** Notes, in semitones from the C above middle C, one every `stepMs`. The last rings on. */
const tune = (wave: Voice['wave'], notes: number[], stepMs: number, gain: number): Voice[] =>
  notes.map((note, index) => {
    const hertz = 523.25 * 2 ** (note / 12);
    const ms = stepMs * (index === notes.length - 1 ? 5 : 2.2);
    return { wave, hertz: [hertz, hertz], ms, gain, delayMs: index * stepMs };
  });

/** Every sound in the game. */
export const RECIPES = {
  // Menus: a keyboard, a rubber stamp and a desk bell.
  move: [crack(4200, 35, 0.5), glide('triangle', 700, 620, 50, 0.2)],
  choose: [crack(3000, 40, 0.4), ...tune('triangle', [7, 12], 55, 0.3)],
  back: tune('triangle', [4, -3], 50, 0.3),
  refuse: tune('square', [-20, -21], 80, 0.12),
  ready: [thump(190, 160, 0.6), crack(1500, 80, 0.5), ...bell(1320, 700, 0.22, 70)],

  swish: [whoosh(1300, 3400, 120, 0.4)],
  swoosh: [whoosh(450, 1700, 230, 0.6)],
  special: [whoosh(500, 3800, 300, 0.55), glide('sawtooth', 170, 640, 260, 0.12)],
  toss: [whoosh(2600, 900, 240, 0.5), glide('triangle', 900, 380, 170, 0.18)],
  jump: [whoosh(500, 1100, 120, 0.25), glide('sine', 190, 400, 130, 0.16)],
  dash: [whoosh(2200, 600, 190, 0.45), glide('sine', 1500, 2100, 60, 0.05)],
  land: [thump(130, 110, 0.35), crack(700, 60, 0.2)],

  tap: [thump(270, 120, 0.6), crack(3200, 90, 0.9)],
  wallop: [thump(190, 280, 0.85), crack(2100, 200, 1), glide('square', 140, 50, 130, 0.16)],
  counter: [thump(170, 340, 0.85), crack(2600, 240, 1), ...bell(1760, 480, 0.22, 20)],
  block: [crack(5200, 50, 0.6), glide('square', 540, 400, 70, 0.13), thump(320, 70, 0.3)],
  clash: [crack(6000, 160, 0.6), ...bell(2100, 260, 0.16)],
  grab: [crack(1100, 90, 0.8), crack(1700, 90, 0.6, 55), thump(150, 120, 0.4)],
  escape: [crack(4200, 70, 0.7), ...tune('square', [7, 14], 45, 0.1)],
  slam: [thump(120, 480, 0.95), crack(900, 340, 0.9), crack(3400, 110, 0.35, 110)],
  fall: [thump(110, 240, 0.65), crack(650, 170, 0.5)],
  super: [
    whoosh(300, 6000, 620, 0.6),
    glide('sawtooth', 80, 330, 600, 0.16),
    ...tune('square', [0, 7, 12, 19, 24], 60, 0.09),
  ],

  // A lift arrives, and the desk bell rings for service.
  round: [...bell(784, 900, 0.28), ...bell(622, 1200, 0.28, 300)],
  fight: [thump(160, 260, 0.55), ...bell(1480, 500, 0.28), ...bell(1480, 900, 0.28, 130)],
  hurry: [glide('square', 1050, 1050, 70, 0.08)],
  knockout: [thump(100, 1100, 0.9), crack(1500, 900, 0.7), ...bell(196, 1900, 0.35, 60)],
  time: [0, 1, 2, 3, 4, 5, 6].flatMap((ring) => bell(1900, 170, 0.2, ring * 65)),
  victory: [
    ...tune('square', [0, 4, 7, 12, 7, 12, 16], 105, 0.09),
    ...tune('triangle', [-12, -12, -5, -5, -8, -5, 0], 105, 0.25),
  ],
} as const satisfies Record<string, readonly Voice[]>;

export type SoundName = keyof typeof RECIPES;

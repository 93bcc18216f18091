import { RED, TEAL } from './look.ts';

/** How one seat's fighter is dressed. The cut differs too, so colour is never the only cue. */
export interface Costume {
  shirt: number;
  shirtShade: number;
  trousers: number;
  trousersShade: number;
  shoes: number;
  skin: number;
  skinShade: number;
  hair: number;
  hairstyle: 'quiff' | 'bun';
  neckwear: 'tie' | 'lanyard';
  glasses: boolean;
}

export const COSTUMES: readonly [Costume, Costume] = [
  {
    shirt: RED,
    shirtShade: 0xc03059,
    trousers: 0xaab0d0,
    trousersShade: 0x858cb3,
    shoes: 0x8a4f32,
    skin: 0xf7c59f,
    skinShade: 0xdfa27c,
    hair: 0xb5592b,
    hairstyle: 'quiff',
    neckwear: 'tie',
    glasses: false,
  },
  {
    shirt: TEAL,
    shirtShade: 0x1d968f,
    trousers: 0xe0c088,
    trousersShade: 0xba9862,
    shoes: 0xf6f1e4,
    skin: 0xbd7f55,
    skinShade: 0x9c633f,
    hair: 0x55305c,
    hairstyle: 'bun',
    neckwear: 'lanyard',
    glasses: true,
  },
];

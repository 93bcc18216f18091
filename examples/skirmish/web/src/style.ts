import { Text } from 'pixi.js';

/** The canvas's size, in the units that everything is drawn in. */
export const WIDTH = 1020;
export const HEIGHT = 600;
/** How many of those units make one of the rules' metres. */
export const METRE = 30;

export const COLOURS = {
  surround: 0x10161d,
  grass: 0x2f7d55,
  mownGrass: 0x35875c,
  wall: 0xdfe7ee,
  wood: 0xc9955b,
  darkWood: 0x7d5630,
  ink: 0x16202b,
  highlight: 0xffd166,
  floor: 0x3d5166,
  fog: 0x151d27,
  hedge: 0x6f8499,
  blood: 0xff5a4d,
};

export function teamColour(team: number): number {
  return team === 0 ? 0xff6b57 : 0x4db5ff;
}

/** Bold, outlined text that is centred on its position. */
export function label(fontSize: number, fill = 0xffffff): Text {
  const stroke = { color: COLOURS.ink, width: fontSize / 5, join: 'round' } as const;
  const font = { fontFamily: 'system-ui, sans-serif', fontWeight: 'bold', fontSize } as const;
  return new Text({ anchor: 0.5, resolution: 2, style: { ...font, fill, stroke } });
}

export function clockText(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** The colours that the shell's style sheets use too. */
export const INK = '#14121f';
export const NIGHT = '#232848';
export const PAPER = '#f6f1e4';
export const YELLOW = '#ffd23f';
export const RED = '#ef476f';
export const TEAL = '#2ec4b6';
export const SLATE = '#6672ad';

export const WHITE = '#ffffff';
export const ORANGE = '#ff8c42';
export const SKY = '#8fd3ff';
export const STEEL = '#aab3cf';
export const COFFEE = '#7a4526';

/** Shadows lean to violet rather than to black. */
const SHADOW = '#3a2466';
const shades = new Map<string, string>();

/** The colour `share` of the way from `a` to `b`, both written `#rrggbb`. */
export function blend(a: string, b: string, share: number): string {
  const channel = (at: number): string => {
    const of = (colour: string): number => Number.parseInt(colour.slice(at, at + 2), 16);
    const mixed = Math.round(of(a) + (of(b) - of(a)) * share);
    return mixed.toString(16).padStart(2, '0');
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}

/** A colour where the light does not reach it. */
export function shade(colour: string): string {
  const shaded = shades.get(colour) ?? blend(colour, SHADOW, 0.24);
  shades.set(colour, shaded);
  return shaded;
}

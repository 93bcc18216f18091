/** The scene is laid out on a 16:9 sheet, with x measured from its middle and y down from its top. */
export const WIDTH = 1280;
export const HEIGHT = 720;
/** Where on the sheet the fighters stand. */
export const FLOOR = 664;

export const INK = 0x14121f;
export const NIGHT = 0x232848;
export const PAPER = 0xf6f1e4;
export const YELLOW = 0xffd23f;
export const RED = 0xef476f;
export const TEAL = 0x2ec4b6;

export const FONT = '"Arial Black", "Helvetica Neue", Arial, system-ui, sans-serif';

export function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

/** One of the rules' milli-pixel lengths, on the sheet. */
export function px(milliPixels: number): number {
  return milliPixels / 1000;
}

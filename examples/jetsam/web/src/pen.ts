import type { Vec2 } from './generated/jetsam.ts';

export type Pen = CanvasRenderingContext2D;

export const NIGHT = '#071a24';
export const FOAM = '#eafaff';

const COLOURS = [
  '#ff6b5e',
  '#ffd24d',
  '#6ee787',
  '#c792ff',
  '#ff9ad5',
  '#5ec8ff',
  '#ff9f43',
  '#d9e2e8',
];

export const colourOf = (seat: number): string => COLOURS[seat] ?? FOAM;
export const px = ({ x, y }: Vec2): [x: number, y: number] => [x / 1000, y / 1000];
export const radians = (angle: number): number => (angle * Math.PI) / 32768;

export function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

export function ring(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2 }).stroke();
}

export function write(
  pen: Pen,
  text: string,
  x: number,
  y: number,
  size: number,
  colour: string,
): void {
  const font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(pen, { font, fillStyle: colour, textAlign: 'center', textBaseline: 'middle' });
  pen.fillText(text, x, y, 96);
}
